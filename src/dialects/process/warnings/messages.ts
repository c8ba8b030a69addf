import type { Problem } from "../../../source/diagnostic.ts";
import { quote, shorten, suggestName } from "../../../source/names.ts";
import { summary } from "../../../types/summary.ts";
import type { Type } from "../../../types/type.ts";

export function outsideEnum(written: string, allowed: readonly string[]): Problem {
  return {
    code: "enum_mismatch",
    message: `${quote(written)} is none of the values that the other side can have`,
    ...suggestName(written, allowed, "they are"),
  };
}

export function constantComparison(operator: string, left: Type, right: Type): Problem {
  return {
    code: "comparison_constant",
    message: `this is always ${operator === "!="}: one side is ${summary(left)} and the other ${summary(right)}`,
    help: "nothing is converted, so compare values of one type; a string literal needs its quotes",
  };
}

export function missingMarker(path: string, isWhole: boolean): Problem {
  const shown = shorten(path);
  return {
    code: "marker_missing",
    message: isWhole
      ? `this is the text ${shown}, and reads nothing`
      : "{{ }} means nothing in a process, so this stays text",
    help: isWhole ? `for the value, write $: ${shown}` : `for the value, write \${${shown}}`,
  };
}

export function impossibleCode(pattern: string, known: readonly string[], isAccepted: boolean): Problem {
  return {
    code: "impossible_code",
    message: `this task cannot fail with ${quote(pattern)}`,
    help: isAccepted
      ? "that status is accepted, so it is a result; test self.status in the switch"
      : "it has no action that can fail, so remove the rule",
    ...(!isAccepted && suggestName(pattern, known, "its codes are")),
  };
}

export function shadowedRule(): Problem {
  return {
    code: "shadowed_rule",
    message: "this rule is never tried: earlier ones match all of its codes",
    help: "only the first rule that matches applies, even when its retries are spent; move this one up, or merge the two",
  };
}

export function unknownMethod(method: string, known: readonly string[]): Problem {
  return {
    code: "unknown_method",
    message: `${quote(method)} is not an HTTP method`,
    ...suggestName(method, known, "the methods are"),
  };
}

export function requiredUndeclared(name: string, known: readonly string[]): Problem {
  return {
    code: "required_undeclared",
    message: `${quote(name)} is not in the properties beside it, so genroc does not require it`,
    help: "declare it under properties",
    ...suggestName(name, known, "the properties are"),
  };
}

export function emptiedObject(): Problem {
  return {
    code: "object_emptied",
    message: "this object declares no keys, so all are dropped and a slot passes on {}",
    help: "declare its properties, or keep every key with additionalProperties: {}",
  };
}

export function droppedKey(key: string): Problem {
  return {
    code: "key_dropped",
    message: `${quote(key)} is dropped from data that also matches an earlier branch of anyOf`,
    help: "the first branch that matches is taken: put this one first, or tell them apart by a required key with an enum",
  };
}

export function trailingNewline(): Problem {
  return {
    code: "trailing_newline",
    message: "this value ends in a line break, which is sent with it",
    help: "start the block with >- to drop it",
  };
}
