import { docOf } from "../ir/functions/docs.ts";
import type { FunctionRow, Parameter } from "../ir/functions/row.ts";
import type { Language } from "../ir/functions/table.ts";
import { summary } from "../types/summary.ts";
import { declarationsOf, type Type } from "../types/type.ts";

const SHOWN_DEPTH = 2;

/** Such as `string | null`. */
export function typeText(type: Type): string {
  return summary(type, SHOWN_DEPTH).replaceAll("|", " | ");
}

/** What the schema says of a key of `parent`, whose value has `type`. */
export function descriptionOf(parent: Type, key: string, type: Type): string | undefined {
  return declarationsOf(parent, key).find(({ description }) => description)?.description ?? type.description;
}

/** The ways to call one function, a line each, and what they give. */
export function describeFunction(
  rows: readonly FunctionRow[],
  syntax: Language,
): { type: string; description: string } {
  const lines = (textOf: (row: FunctionRow) => string): string => [...new Set(rows.map(textOf))].join("\n");
  return { type: lines((row) => signatureOf(row, syntax)), description: lines((row) => docOf(syntax, row)) };
}

function signatureOf({ name, parameters, isMethod, gives }: FunctionRow, syntax: Language): string {
  const [first, ...rest] = parameters.map(parameterText);
  const result = typeof gives === "string" ? `: ${gives}` : "";
  if (syntax === "template") return [name, first, ...rest].join(" ").trimEnd() + result;
  return (isMethod ? `${first}.${name}(${rest.join(", ")})` : `${name}(${[first, ...rest].join(", ")})`) + result;
}

function parameterText({ name, isOptional, repeats }: Parameter): string {
  return repeats ? `${name}…` : isOptional ? `${name}?` : name;
}
