import { BOOLEAN, FAILED, fieldNames, NUMBER, STRING, scalarType, type Type } from "../../types/type.ts";
import { isArray, isObject, keysOf, kindOf } from "../../value/kind.ts";
import type { Value } from "../../value/value.ts";
import * as messages from "./messages/inputs.ts";
import type { Input } from "./model.ts";
import { RUNTIME } from "./tables/types.ts";

const TYPES = { string: STRING, number: NUMBER, boolean: BOOLEAN, runtime: RUNTIME };

export function typeOfInput({ form, choices }: Input): Type {
  if (choices) return scalarType("string", { enum: choices });
  return form === undefined ? FAILED : TYPES[form];
}

/** Why a value will not do for an input. Nothing is converted. */
export function violationOf({ form, choices }: Input, value: Value): messages.InputViolation | undefined {
  if (form === undefined) return undefined;
  if (form === "runtime") return runtimeViolation(value);
  if (kindOf(value) !== form) return messages.wrongType(form, kindOf(value));
  return choices && !choices.some((choice) => choice === value) ? messages.notAChoice(choices) : undefined;
}

function runtimeViolation(value: Value): messages.InputViolation | undefined {
  if (!isObject(value)) return messages.wrongType("runtime object", kindOf(value));
  const known = [...fieldNames(RUNTIME), "acp_options"];
  for (const key of keysOf(value)) {
    if (!known.includes(key)) return messages.runtimeKeyUnknown(key, known);
    const member = value[key];
    if (key === "acp_options") {
      if (!isArray(member) || !member.every(isObject)) return messages.optionsNotObjects();
    } else if (typeof member !== "string") return messages.runtimeKeyNotText(key, kindOf(member));
  }
  return undefined;
}
