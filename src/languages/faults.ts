import type { Fault } from "../source/diagnostic.ts";
import { shorten } from "../source/names.ts";
import type { Span } from "../source/span.ts";

/** The position alone, so that a tree or a fault does not keep a token alive. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

export function syntax(span: Span, message: string, help?: string): Fault {
  return { code: "invalid_syntax", span: spanOf(span), message, help };
}

/** What expressions and CEL write for the operators of other languages. */
export const OPERATOR_MEANT: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ["=", "=="],
  ["===", "=="],
  ["!==", "!="],
  ["&", "&&"],
  ["and", "&&"],
  ["|", "||"],
  ["or", "||"],
]);

/** The fault with a fix that puts `text` in its place, or in that of another span. Without a text it has none. */
export function replacing(fault: Fault, text: string | undefined, span = fault.span): Fault {
  if (text === undefined) return fault;
  return {
    ...fault,
    fix: { title: text === "" ? "Remove it" : `Change to ${shorten(text)}`, span: spanOf(span), text },
  };
}

/** For a string literal of an expression or of CEL: the fault with a fix that puts the string that was meant in its place. */
export function withStringMeant(fault: Fault): Fault {
  const json = fault.meant === undefined ? undefined : JSON.stringify(fault.meant);
  return replacing(fault, json === undefined || /['\\]/.test(json) ? json : `'${fault.meant}'`);
}

/** The faults of a slot's parse and of its check, as one list. */
export function inSourceOrder(parsed: readonly Fault[], checked: readonly Fault[]): readonly Fault[] {
  if (parsed.length === 0) return checked;
  return [...checked, ...parsed].sort((left, right) => left.span.start - right.span.start);
}

/** Ends the parse of a source that is over a limit. A parser reads on after any other fault. */
export class SourceOverLimit {
  readonly fault: Fault;

  constructor(fault: Fault) {
    this.fault = fault;
  }
}
