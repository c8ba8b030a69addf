// Each file of this folder exports operations under the names that the function table gives them.

export * from "./lists.ts";
export * from "./numbers.ts";
export * from "./template.ts";
