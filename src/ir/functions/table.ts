// The table of functions, which has a file of rows for each language.

import { CEL_FUNCTIONS } from "./cel.ts";
import { CEL_EXTENSIONS } from "./cel-extensions.ts";
import { EXPR_FUNCTIONS } from "./expr.ts";
import type { FunctionRow, Setting } from "./row.ts";
import { TEMPLATE_FUNCTIONS } from "./template.ts";

const TABLE = {
  expr: EXPR_FUNCTIONS,
  template: TEMPLATE_FUNCTIONS,
  cel: [...CEL_FUNCTIONS, ...CEL_EXTENSIONS],
} as const;

export type Language = keyof typeof TABLE;

/** Every operation that a row names. The TS engine must have each, or it does not compile. */
export type Operation = Extract<(typeof TABLE)[Language][number], { operation: string }>["operation"];

export function allRows(): readonly FunctionRow[] {
  return Object.values(TABLE).flat();
}

/** All of a language's rows, or those that one setting allows. */
export function rowsOf(language: Language, setting?: Setting): readonly FunctionRow[] {
  const rows: readonly FunctionRow[] = TABLE[language];
  return setting ? rows.filter((row) => row.allowed.includes(setting)) : rows;
}

export function rowsNamed(language: Language, name: string): readonly FunctionRow[] {
  return rowsOf(language).filter((row) => row.name === name);
}

export function functionNames(language: Language, setting: Setting): string[] {
  return [...new Set(rowsOf(language, setting).map((row) => row.name))];
}
