// How CompozyOS reads a condition differently.

import type { Fault } from "../../../source/diagnostic.ts";
import { quote, shorten } from "../../../source/names.ts";
import type { Span } from "../../../source/span.ts";
import { unpublishable } from "../rules/shared.ts";

export function dynResult(span: Span): Fault {
  const message = "CompozyOS does not know that this is a bool, since it checks a condition without schemas";
  return { ...unpublishable("condition_not_bool", message, "add == true"), span };
}

export function typesDiffer(span: Span, left: string, right: string): Fault {
  const message = `CompozyOS needs one type on both sides, but finds ${left} and ${right}`;
  const isNumbers = [left, right].every((name) => /^(?:u?int|double)$/.test(name));
  const help = isNumbers ? "write 1.0 beside a double, or convert with double(x) or int(x)" : "put dyn(…) around one";
  return { ...unpublishable("type_mismatch", message, help), span };
}

export function keywordAfterDot(span: Span, key: string): Fault {
  return { ...unpublishable("invalid_syntax", `CompozyOS does not take ${key} after a dot`, `write ['${key}']`), span };
}

export function hiddenRoot({ code, message, span }: Fault, name: string): Fault {
  const reason = `CompozyOS takes the variable ${quote(name)} for the root of that name: ${message}`;
  return { ...unpublishable(code, reason, "rename the variable"), span };
}

export function tooCostly(span: Span, limit: number): Fault {
  const message = `the estimated cost of this condition is over the limit (limits.cost is ${limit})`;
  const help = "nest fewer macros or shorten the literal lists, or raise limits.cost";
  return { ...unpublishable("condition_too_costly", message, help), span };
}

export function numberVaries(span: Span, path: string): Fault {
  return {
    code: "number_type_varies",
    span,
    message: `CompozyOS may hold ${shorten(path)} as an int or as a double, so this may fail, truncate or round there`,
    help: "put double(…) or int(…) around it, and write the other operand to match",
  };
}

export function historyDiffers(span: Span, isTrueInCompozy: boolean): Fault {
  const [there, here] = isTrueInCompozy ? ["can be true", "cannot"] : ["cannot be true", "can"];
  return {
    code: "empty_history_differs",
    span,
    message: `in generation 1 this ${there} in CompozyOS, which fills history with zeros, and ${here} in slotwise`,
    help: "guard it with best.generation > 0 && … or previous.generation > 0 && …",
  };
}
