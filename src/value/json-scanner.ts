import { JsonFault } from "../../assembly/shared/json-faults.ts";
import { deferredError } from "../source/deferred-error.ts";
import { problemError } from "../source/error.ts";
import { jsonError } from "../source/json-error.ts";
import { type Limits, limitExceeded, maxContextValues } from "../source/limits.ts";
import { SHALLOW_DEPTH, SHALLOW_LENGTH, shallowEnd } from "./shallow-json.ts";

export const enum Char {
  Tab = 0x09,
  LineFeed = 0x0a,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Point = 0x2e,
  Zero = 0x30,
  Nine = 0x39,
  Colon = 0x3a,
  UpperE = 0x45,
  OpenBracket = 0x5b,
  Backslash = 0x5c,
  CloseBracket = 0x5d,
  LowerE = 0x65,
  LowerF = 0x66,
  LowerN = 0x6e,
  LowerT = 0x74,
  OpenBrace = 0x7b,
  CloseBrace = 0x7d,
}

const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;

export function isDigit(char: number): boolean {
  return char >= Char.Zero && char <= Char.Nine;
}

/** A cursor that steps over JSON and checks it, building nothing. */
export class JsonScanner {
  protected at = 0;
  #valuesLeft: number;
  readonly #limits: Limits;

  constructor(
    protected readonly text: string,
    limits: Limits,
  ) {
    this.#limits = limits;
    this.#valuesLeft = maxContextValues(limits);
  }

  protected skipValue(depth: number): void {
    const char = this.startValue();
    if (char === Char.Quote) this.skipString();
    else if (char === Char.OpenBrace || char === Char.OpenBracket) this.#skipContainer(char, depth);
    else if (char === Char.Minus || isDigit(char)) this.skipNumber();
    else this.word(char);
  }

  #skipContainer(first: Char, depth: number): void {
    const start = this.at;
    // `shallowEnd` does not count values, which is safe because a short text cannot hold more than the limit.
    const isWithinLimits = this.text.length <= SHALLOW_LENGTH && depth + SHALLOW_DEPTH <= this.#limits.dataDepth;
    if (isWithinLimits) this.at = shallowEnd(this.text, start);
    if (this.at > start) return;
    if (first === Char.OpenBrace) this.#skipObject(depth + 1);
    else this.#skipArray(depth + 1);
  }

  #skipArray(depth: number): void {
    if (!this.open(depth, Char.CloseBracket)) return;
    do this.skipValue(depth);
    while (this.more(Char.CloseBracket));
  }

  #skipObject(depth: number): void {
    if (!this.open(depth, Char.CloseBrace)) return;
    do {
      this.startKey();
      this.skipString();
      this.skipColon();
      this.skipValue(depth);
    } while (this.more(Char.CloseBrace));
  }

  /** Moves to a value, counts it, and gives its first character. */
  protected startValue(): number {
    if (--this.#valuesLeft < 0) this.#refuse("contextLength", "the size of the context");
    return this.peek();
  }

  protected startKey(): void {
    if (this.peek() !== Char.Quote) this.fail(JsonFault.ExpectedKey);
  }

  protected skipColon(): void {
    if (this.peek() !== Char.Colon) this.fail(JsonFault.ExpectedColon);
    this.at++;
  }

  /** Steps into a container, and tells whether it has a member. */
  protected open(depth: number, close: Char): boolean {
    if (depth > this.#limits.dataDepth) this.#refuse("dataDepth", "the nesting of the data");
    this.at++;
    if (this.peek() !== close) return true;
    this.at++;
    return false;
  }

  /** Steps over the comma or bracket after a member, and tells whether another follows. */
  protected more(close: Char): boolean {
    const char = this.peek();
    if (char !== Char.Comma && char !== close) this.fail(JsonFault.ExpectedCommaOrClose);
    this.at++;
    return char === Char.Comma;
  }

  /** Tells whether the string has an escape. */
  protected skipString(): boolean {
    const { text } = this;
    let hasEscape = false;
    let at = this.at + 1;
    while (at < text.length) {
      const char = text.charCodeAt(at);
      if (char === Char.Quote) {
        this.at = at + 1;
        return hasEscape;
      }
      if (char < Char.Space) break;
      if (char === Char.Backslash) {
        hasEscape = true;
        at = this.#escapeEnd(at);
      } else at++;
    }
    this.fail(JsonFault.UnclosedString, at);
  }

  #escapeEnd(start: number): number {
    ESCAPE.lastIndex = start;
    return ESCAPE.test(this.text) ? ESCAPE.lastIndex : this.fail(JsonFault.BadEscape, start);
  }

  protected skipNumber(): void {
    let at = this.#charAt(this.at) === Char.Minus ? this.at + 1 : this.at;
    at = this.#charAt(at) === Char.Zero ? at + 1 : this.#digitsEnd(at);
    if (this.#charAt(at) === Char.Point) at = this.#digitsEnd(at + 1);
    const marker = this.#charAt(at);
    if (marker === Char.LowerE || marker === Char.UpperE) {
      const sign = this.#charAt(at + 1);
      at = this.#digitsEnd(sign === Char.Plus || sign === Char.Minus ? at + 2 : at + 1);
    }
    this.at = at;
  }

  #digitsEnd(start: number): number {
    let at = start;
    while (isDigit(this.#charAt(at))) at++;
    return at > start ? at : this.fail(JsonFault.BadNumber, at);
  }

  /** `true`, `false` or `null`, which is all that can still be a value. */
  protected word(first: number): boolean | null {
    const word = first === Char.LowerT ? "true" : first === Char.LowerF ? "false" : "null";
    if (!this.holds(word, this.at)) this.fail(JsonFault.ExpectedValue);
    this.at += word.length;
    return word === "null" ? null : word === "true";
  }

  protected holds(word: string, start: number): boolean {
    for (let at = 0; at < word.length; at++) if (this.#charAt(start + at) !== word.charCodeAt(at)) return false;
    return true;
  }

  /** Moves past white space, and gives the character there. */
  protected peek(): number {
    const char = this.#charAt(this.at);
    return char > Char.Space ? char : this.#skipSpace();
  }

  #skipSpace(): number {
    for (; ; this.at++) {
      const char = this.#charAt(this.at);
      if (char !== Char.Space && char !== Char.LineFeed && char !== Char.Return && char !== Char.Tab) return char;
    }
  }

  /** Zero past the end: one read out of bounds would make the runtime slow down every later one. */
  #charAt(at: number): number {
    return at < this.text.length ? this.text.charCodeAt(at) : 0;
  }

  protected fail(fault: JsonFault, at: number = this.at): never {
    const { text } = this;
    throw deferredError(
      () => jsonError(fault, text, at).diagnostics,
      undefined,
      () => "invalid_json",
    );
  }

  #refuse(limit: keyof Limits, what: string): never {
    throw problemError("evaluate", limitExceeded(limit, this.#limits, what));
  }
}
