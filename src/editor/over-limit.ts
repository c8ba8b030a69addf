import { SlotwiseError } from "../source/error.ts";
import { withinStack } from "../value/walk.ts";

/** A question that takes more steps or stack than the limits allow has no answer. */
export function orIfOverLimit<Answer>(nothing: Answer, ask: () => Answer): Answer {
  try {
    return withinStack(ask);
  } catch (error) {
    if (error instanceof SlotwiseError && error.code === "limit_exceeded") return nothing;
    throw error;
  }
}
