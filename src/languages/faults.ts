import type { Fault } from "../source/diagnostic.ts";
import type { Span } from "../source/span.ts";

/** The position alone, so that a tree or a fault does not keep a token alive. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

export function syntax(span: Span, message: string, help?: string): Fault {
  return { code: "invalid_syntax", span: spanOf(span), message, help };
}
