// The failures that only CEL's wider library has. None quotes the text at fault, which may come from the context.

import type { EvaluationFailure } from "../../../ir/failures.ts";

function mismatch(message: string, help: string): EvaluationFailure {
  return { why: "other", problem: { code: "type_mismatch", message, help } };
}

export function notUtf8(): EvaluationFailure {
  return mismatch("`string` cannot read these bytes", "it takes valid UTF-8");
}

export function noJsonForm(typeName: string): EvaluationFailure {
  return mismatch(
    `the result holds ${typeName}, which JSON cannot`,
    "compare it; bytes of UTF-8 can also be converted with string(x)",
  );
}
