import { JsonFault } from "../../assembly/shared/json-faults.ts";
import { problemError } from "../source/error.ts";
import { jsonError } from "../source/json-error.ts";
import { DEFAULT_LIMITS, type Limits, limitExceeded, maxContextValues } from "../source/limits.ts";
import { Char, charAt, isDigit, numberEnd, spaceEnd, stringEnd, wordEnd } from "./json-scanner.ts";
import { keepOrder, mayBeIndex, setOwn } from "./kind.ts";
import { numberFromText } from "./number.ts";
import type { Value } from "./value.ts";
import { exhaustionAsLimit } from "./walk.ts";

const BYTE_ORDER_MARK = "\ufeff";

/** Keeps the spelling of numbers and the order of keys. Drops a byte-order mark. */
export function readJson(text: string, limits: Limits = DEFAULT_LIMITS): Value {
  return new JsonReader(text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text, limits).read();
}

class JsonReader {
  private at = 0;
  private valuesLeft: number;

  constructor(
    private readonly text: string,
    private readonly limits: Limits,
  ) {
    this.valuesLeft = maxContextValues(limits);
  }

  read(): Value {
    try {
      const value = this.value(0);
      this.peek();
      if (this.at < this.text.length) this.fail(JsonFault.TrailingText);
      return value;
    } catch (error) {
      throw exhaustionAsLimit(error);
    }
  }

  private value(depth: number): Value {
    if (--this.valuesLeft < 0) this.refuse("contextLength", "the number of values in the context");
    const char = this.peek();
    if (char === Char.Quote) return this.string();
    if (char === Char.OpenBrace) return this.object(depth + 1);
    if (char === Char.OpenBracket) return this.array(depth + 1);
    if (char === Char.Minus || isDigit(char)) return this.number();
    const word = char === Char.LowerT ? true : char === Char.LowerF ? false : null;
    this.at = wordEnd(this.text, this.at, String(word));
    return word;
  }

  private string(): string {
    const start = this.at;
    this.at = stringEnd(this.text, start);
    const body = this.text.slice(start + 1, this.at - 1);
    return body.includes("\\") ? JSON.parse(this.text.slice(start, this.at)) : body;
  }

  private number(): Value {
    const start = this.at;
    this.at = numberEnd(this.text, start);
    return numberFromText(this.text.slice(start, this.at));
  }

  private array(depth: number): Value {
    const array: Value[] = [];
    if (this.open(depth, Char.CloseBracket)) {
      do array.push(this.value(depth));
      while (this.more(Char.CloseBracket));
    }
    return array;
  }

  private object(depth: number): Value {
    const object: Record<string, Value> = {};
    if (!this.open(depth, Char.CloseBrace)) return object;
    let order: string[] | undefined;
    do {
      if (this.peek() !== Char.Quote) this.fail(JsonFault.ExpectedKey);
      const key = this.string();
      if (this.peek() !== Char.Colon) this.fail(JsonFault.ExpectedColon);
      this.at++;
      if (mayBeIndex(key)) order ??= Object.keys(object);
      if (order !== undefined && !Object.hasOwn(object, key)) order.push(key);
      setOwn(object, key, this.value(depth));
    } while (this.more(Char.CloseBrace));
    if (order !== undefined) keepOrder(object, order);
    return object;
  }

  /** Steps into a container, and tells whether it has a member. */
  private open(depth: number, close: Char): boolean {
    if (depth > this.limits.dataDepth) this.refuse("dataDepth", "the nesting of the data");
    this.at++;
    if (this.peek() !== close) return true;
    this.at++;
    return false;
  }

  /** Steps over the comma or bracket after a member, and tells whether another follows. */
  private more(close: Char): boolean {
    const char = this.peek();
    if (char !== Char.Comma && char !== close) this.fail(JsonFault.ExpectedCommaOrClose);
    this.at++;
    return char === Char.Comma;
  }

  private peek(): number {
    this.at = spaceEnd(this.text, this.at);
    return charAt(this.text, this.at);
  }

  private fail(fault: JsonFault): never {
    throw jsonError(fault, this.text, this.at);
  }

  private refuse(limit: keyof Limits, what: string): never {
    throw problemError("evaluate", limitExceeded(limit, this.limits, what));
  }
}
