import { CHARACTER_STEPS } from "../../assembly/shared/steps.ts";
import { Budget } from "../source/budget.ts";
import { bareDiagnostic, type Problem } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { type Limits, limitExceeded, maxFileNodes } from "../source/limits.ts";
import { childAddress } from "../source/path.ts";
import { looseSlot, type SlotText } from "../source/span.ts";
import { keysOf, kindOf } from "../value/kind.ts";
import type { Shape } from "../value/shape.ts";
import type { Value, ValueObject } from "../value/value.ts";
import { withinStack } from "../value/walk.ts";

/** A caller's string or shape, each string named by its address. */
export function shapeOfSource(source: unknown, limits: Limits): Shape<SlotText> {
  // A shape may hold one object many times over, so its size is counted as it unfolds, as a file's is with aliases.
  let nodesLeft = maxFileNodes(limits);
  // Compiling two million characters may take 1 GB, so a shape holds no more text than a file may.
  let charactersLeft = Math.max(limits.fileLength, limits.sourceLength);
  const budget = new Budget(limits, "compile");

  function visit(part: unknown, address: string, depth: number): Shape<SlotText> {
    const refuse = (problem: Problem): SlotwiseError =>
      new SlotwiseError("compile", [bareDiagnostic(problem, undefined, undefined, address || undefined)]);
    if (--nodesLeft < 0) throw refuse(limitExceeded("fileLength", limits, "the number of values in this shape"));
    if (typeof part === "string") {
      // A longer slot is refused by its parser, which names the limit that it breaks.
      const characters = part.length <= limits.sourceLength ? part.length : 0;
      budget.spend(characters * CHARACTER_STEPS);
      charactersLeft -= characters;
      if (charactersLeft < 0) throw refuse(limitExceeded("fileLength", limits, "the length of this shape's slots"));
      return { kind: "slot", slot: looseSlot(part, address || undefined) };
    }
    const kind = kindOf(part);
    if (kind === undefined) throw refuse(NOT_JSON);
    if (kind !== "array" && kind !== "object") return { kind: "constant", value: part as Value };
    if (depth >= limits.sourceDepth) throw refuse(limitExceeded("sourceDepth", limits, "the nesting of this shape"));
    const below = (step: string | number, member: unknown): Shape<SlotText> =>
      visit(member, childAddress(address, step), depth + 1);
    if (Array.isArray(part))
      return { kind: "array", items: Array.from(part, (item, position) => below(position, item)) };
    const object = part as ValueObject;
    const keys = keysOf(object);
    for (const key of keys) budget.spend(key.length);
    return { kind: "object", entries: keys.map((key) => [key, below(key, object[key])]) };
  }

  return withinStack(() => visit(source, "", 0));
}

const NOT_JSON: Problem = {
  code: "invalid_syntax",
  message: "a slot is a string, and a shape holds only JSON values",
  help: "undefined, functions, NaN and class instances have no JSON form",
};
