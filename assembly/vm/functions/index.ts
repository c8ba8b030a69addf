// Each file of this folder exports operations under the names that the function table gives them.

export * from "./cel-conversions.ts";
export * from "./cel-numbers.ts";
export * from "./cel-optionals.ts";
export * from "./cel-strings.ts";
export * from "./lambdas.ts";
export * from "./lists.ts";
export * from "./numbers.ts";
export * from "./printf.ts";
export * from "./strings.ts";
export * from "./template.ts";
export * from "./template-logic.ts";
export * from "./template-text.ts";
