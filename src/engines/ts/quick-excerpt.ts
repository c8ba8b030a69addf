// The guard of a read through a union is a small schema, which the validator would take longer to set up than to run.

import type { Guard } from "../../ir/nodes.ts";
import type { Schema } from "../../types/schema.ts";
import { hasOnly } from "../../types/schema-graph.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import { Bit, bitOf, QuickCheck } from "./quick-check.ts";

/** True only for a value that is certain to pass unchanged. Any other is left to the validator. */
type Passes = (value: Value) => boolean;

const NEVER: Passes = () => false;

/** Its work is not counted against the step limit, so a larger schema goes to the validator. */
const MAX_PARTS = 128;

export function quickExcerpt({ schema, hides }: Guard): Passes {
  let parts = 0;
  const build = (part: Schema, isTest: boolean): Passes => {
    if (++parts > MAX_PARTS) return NEVER;
    const { types, enum: choices, properties, required, choice } = part;
    if (choices && hasOnly(part, "enum")) {
      const allowed = new Set(choices);
      return (value) => typeof value !== "object" && allowed.has(value);
    }
    const isOfObject = (properties ?? required ?? choice) !== undefined;
    const own = QuickCheck.of({ schema: isOfObject ? { types } : part, required: false, whole: true });
    if (!isOfObject) return (value) => own.admits(value, bitOf(value));
    if (!hasOnly(part, "types", "partial", "properties", "required", "choice")) return NEVER;
    const members = Array.from(properties ?? [], ([key, member]) => ({
      key,
      passes: build(member, isTest),
      mayBeAbsent: member.default === undefined,
    }));
    const present = [...(required ?? [])];
    const absent = isTest || choice ? [] : [...(hides ?? [])].filter((key) => !properties?.has(key));
    parts += present.length + absent.length;
    const cases = (choice?.flat().every(({ test }) => isDecided(test)) ? choice.flat() : choice?.[0])?.map((one) => ({
      test: build(one.test, true),
      passes: build(one.schema, isTest),
    }));
    return (value) => {
      const bit = bitOf(value);
      if (!own.admits(value, bit) || (bit === Bit.Array && cases)) return false;
      if (bit !== Bit.Object) return true;
      const object = value as ValueObject;
      for (const key of present) if (ownMember(object, key) === undefined) return false;
      for (const key of absent) if (ownMember(object, key) !== undefined) return false;
      for (const { key, passes, mayBeAbsent } of members) {
        const member = ownMember(object, key);
        if (member === undefined ? !mayBeAbsent : !passes(member)) return false;
      }
      if (!cases) return true;
      for (const { test, passes } of cases) if (test(object)) return passes(object);
      return false;
    };
  };
  const passes = build(schema, false);
  return parts > MAX_PARTS ? NEVER : passes;
}

/** Whether failing a test here means failing it for certain, so that the looser cases may be tried. Numbers have many forms. */
function isDecided({ properties }: Schema): boolean {
  return [...(properties?.values() ?? [])].every((tag) => tag.enum?.every((value) => typeof value === "string"));
}

function ownMember(object: ValueObject, key: string): Value | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}
