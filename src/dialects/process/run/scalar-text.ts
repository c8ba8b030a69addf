import { isNumeric, numberText } from "../../../value/number.ts";
import type { Value } from "../../../value/value.ts";

/** A scalar as a `${ }` block would print it. */
export function scalarText(value: Value | undefined): string {
  return isNumeric(value) ? numberText(value) : String(value);
}
