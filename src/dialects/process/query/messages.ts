import type { Problem } from "../../../source/diagnostic.ts";
import type { Question } from "../../definition.ts";

export function answersOtherQuestion({ code, message, help }: Problem, other: Question): Problem {
  return { code, message: `${message}; "schema ${other}" (${other}At) has this address`, help };
}
