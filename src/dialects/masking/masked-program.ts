import type { Program } from "../../program/program.ts";
import { Budget } from "../../source/budget.ts";
import type { Limits } from "../../source/limits.ts";
import { appendKey } from "../../source/path.ts";
import { readJson } from "../../value/json-reader.ts";
import { writeJson } from "../../value/json-writer.ts";
import type { Value } from "../../value/value.ts";
import type { Masker } from "./masker.ts";

/** Evaluates a slot for the command to print. */
export type MaskedProgram = (context: Value) => Value;

/** `maskerFor` knows the secrets of one context. The program runs on JSON text, so that numbers keep their spelling. */
export function maskedProgram(program: Program, limits: Limits, maskerFor: (context: Value) => Masker): MaskedProgram {
  return (context) => {
    const result = readJson(program.evaluateJson(writeJson(context, limits)), limits);
    return maskerFor(context).value(result, { budget: new Budget(limits) });
  };
}

/** Whether a program may read a key of a root, or anything below it. */
export function reads({ references }: Program, root: string, key: string): boolean {
  const own = appendKey(root, key);
  const isBelow = (path: string): boolean => path.startsWith(own) && /^(?:$|[.[])/.test(path.slice(own.length));
  return references.some((path) => path === "" || path === root || path.startsWith(`${root}[*]`) || isBelow(path));
}
