// The failures that only CEL's wider library has. None quotes the text at fault, which may come from the context.

import type { Failure } from "../../../ir/failures.ts";

function mismatch(message: string, help: string): Failure {
  return { why: "other", problem: { code: "type_mismatch", message, help } };
}

export function notUtf8(): Failure {
  return mismatch("`string` cannot read these bytes", "it takes valid UTF-8");
}

export function badPattern(): Failure {
  return mismatch("the argument of `matches` is not an RE2 pattern", "RE2 has no lookaround and no backreferences");
}

export function unknownZone(): Failure {
  return mismatch("there is no such time zone", "write a name such as 'Europe/Paris', or an offset such as '+02:00'");
}

export function timeOutOfRange(): Failure {
  const help = "a timestamp lies in the years 1 to 9999, and a duration is at most 292 years";
  return {
    why: "other",
    problem: { code: "limit_exceeded", message: "the time is outside the range of its type", help },
  };
}

export function noJsonForm(typeName: string): Failure {
  return mismatch(`the result holds ${typeName}, which JSON cannot`, "compare it, or convert it with string(x)");
}
