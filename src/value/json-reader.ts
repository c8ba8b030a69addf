import { JsonFault } from "../../assembly/shared/json-faults.ts";
import { undeferred } from "../source/deferred-error.ts";
import { DEFAULT_LIMITS, type Limits } from "../source/limits.ts";
import { Char, isDigit, JsonScanner } from "./json-scanner.ts";
import { keepOrder, mayBeIndex, setOwn } from "./kind.ts";
import { numberFromText } from "./number.ts";
import { type Projection, WHOLE } from "./projection.ts";
import type { Value } from "./value.ts";
import { exhaustionAsLimit } from "./walk.ts";

const BYTE_ORDER_MARK = "\ufeff";
/** With more wanted keys of one length than this, a lookup is faster than trying each. */
const FEW_KEYS = 6;

/** Keeps the spelling of numbers and the order of keys. Drops a byte-order mark. */
export function readJson(text: string, limits: Limits = DEFAULT_LIMITS): Value {
  try {
    return readProjected(text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text, WHOLE, limits);
  } catch (error) {
    throw undeferred(error);
  }
}

/** Checks the whole text, and builds only the parts that are wanted. Its error is a deferred one. */
export function readProjected(text: string, wanted: Projection, limits: Limits): Value {
  try {
    return new JsonReader(text, limits).read(wanted);
  } catch (error) {
    throw exhaustionAsLimit(error);
  }
}

class JsonReader extends JsonScanner {
  read(wanted: Projection): Value {
    const value = this.#value(wanted, 0);
    this.peek();
    if (this.at < this.text.length) this.fail(JsonFault.TrailingText);
    return value;
  }

  #value(wanted: Projection, depth: number): Value {
    const char = this.startValue();
    const start = this.at;
    if (char === Char.Quote) return this.#decode(start, this.skipString());
    if (char === Char.OpenBrace) return this.#object(wanted, depth + 1);
    if (char === Char.OpenBracket) return this.#array(wanted.others, depth + 1);
    if (char !== Char.Minus && !isDigit(char)) return this.word(char);
    this.skipNumber();
    return numberFromText(this.text.slice(start, this.at));
  }

  /** The string that was just skipped. */
  #decode(start: number, hasEscape: boolean): string {
    return hasEscape ? JSON.parse(this.text.slice(start, this.at)) : this.text.slice(start + 1, this.at - 1);
  }

  #array(elements: Projection | undefined, depth: number): Value {
    const array: Value[] = [];
    if (!this.open(depth, Char.CloseBracket)) return array;
    do {
      if (elements === undefined) this.skipValue(depth);
      else array.push(this.#value(elements, depth));
    } while (this.more(Char.CloseBracket));
    return array;
  }

  #object(wanted: Projection, depth: number): Value {
    const object: Record<string, Value> = {};
    if (!this.open(depth, Char.CloseBrace)) return object;
    let order: string[] | undefined;
    do {
      const key = this.#key(wanted);
      this.skipColon();
      const member = key === undefined ? undefined : (wanted.fields.get(key) ?? wanted.others);
      if (key === undefined || member === undefined) {
        this.skipValue(depth);
        continue;
      }
      if (mayBeIndex(key)) order ??= Object.keys(object);
      if (order !== undefined && !Object.hasOwn(object, key)) order.push(key);
      setOwn(object, key, this.#value(member, depth));
    } while (this.more(Char.CloseBrace));
    if (order !== undefined) keepOrder(object, order);
    return object;
  }

  /** Undefined if the key is plainly not wanted. */
  #key(wanted: Projection): string | undefined {
    this.startKey();
    const start = this.at;
    const hasEscape = this.skipString();
    if (hasEscape || wanted.others !== undefined) return this.#decode(start, hasEscape);
    const length = this.at - start - 2;
    const candidates = length < wanted.keysByLength.length ? wanted.keysByLength[length] : undefined;
    if (candidates === undefined) return undefined;
    if (candidates.length > FEW_KEYS) return this.#decode(start, false);
    for (const candidate of candidates) if (this.holds(candidate, start + 1)) return candidate;
    return undefined;
  }
}
