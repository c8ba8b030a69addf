import { isCopiedDecimal } from "./decimal.ts";
import { isNumeric } from "./number.ts";
import { sortText } from "./text.ts";
import type { JsonKind, Value, ValueObject } from "./value.ts";

/** Undefined for what JSON cannot hold: NaN, a function, a Date, a Map. */
export function kindOf(value: unknown): JsonKind | undefined {
  if (typeof value === "string") return "string";
  if (typeof value === "number") return Number.isFinite(value) ? "number" : undefined;
  if (typeof value === "boolean") return "boolean";
  if (value === null) return "null";
  if (isArray(value)) return "array";
  if (isObject(value)) return "object";
  return isNumeric(value) ? "number" : undefined;
}

export function isArray(value: unknown): value is readonly Value[] {
  return Array.isArray(value);
}

/** A plain object, or an instance that keeps its data in its own fields. */
export function isObject(value: unknown): value is ValueObject {
  if (typeof value !== "object" || value === null) return false;
  // Reading `constructor` is several times faster than asking for the prototype.
  return value.constructor === Object ? !isCopiedDecimal(value) : showsItsData(value);
}

/** Reading a Date, a Map or an instance with only private fields by its own keys would silently give `{}`. */
function showsItsData(value: object): boolean {
  if (Array.isArray(value) || isNumeric(value) || isCopiedDecimal(value)) return false;
  const prototype: object | null = Object.getPrototypeOf(value);
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return true;
  const isOrdinary = Object.prototype.toString.call(value) === "[object Object]" && !("toJSON" in prototype);
  return isOrdinary && Object.keys(value).length > 0;
}

/** Whether a key that an instance lacks is a getter of its class, which is not run and must not pass for missing. */
export function inheritsGetter(object: ValueObject, key: string): boolean {
  if (!(key in object)) return false;
  // The last prototype is `Object.prototype`, of this realm or another, whose `__proto__` is a getter too.
  for (let at = Object.getPrototypeOf(object); at && Object.getPrototypeOf(at); at = Object.getPrototypeOf(at)) {
    const property = Object.getOwnPropertyDescriptor(at, key);
    if (property) return property.get !== undefined;
  }
  return false;
}

export function getOwn<Member>(object: Readonly<Record<string, Member>>, key: string): Member | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** The runtime's own copy of a property name, which it looks up by identity. */
export function interned(key: string): string {
  return Object.keys({ [key]: null })[0];
}

const LAST_INDEX = 2 ** 32 - 2;

/** Assigns a member, treating `__proto__` as a key like any other. */
export function setOwn<Member>(object: Record<string, Member>, key: string, value: Member): void {
  if (key.length > 1 && key.length < 5 && mayBeIndex(key) && !Object.hasOwn(object, LAST_INDEX)) {
    // V8 gives {"999": 1} room for a thousand members, unless the object has once had a far larger index.
    object[LAST_INDEX] = value;
    delete object[LAST_INDEX];
  }
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}

// A hidden property, because a WeakMap with millions of keys stalls the collector.
const WRITTEN_ORDER = /* @__PURE__ */ Symbol("written order");

/** Whether JavaScript might move this key to the front of an object. */
export function mayBeIndex(key: string): boolean {
  const first = key.charCodeAt(0);
  return first >= 0x30 && first <= 0x39;
}

/** Makes `keysOf` give these keys, all distinct, in this order. The object must not change afterwards, nor reach a caller. */
export function keepOrder(object: ValueObject, keys: readonly string[]): void {
  if (keys.length > 1) Object.defineProperty(object, WRITTEN_ORDER, { value: keys });
}

/** The keys in written order, those that hold `undefined` included. */
export function ownKeys(object: ValueObject & { readonly [WRITTEN_ORDER]?: readonly string[] }): readonly string[] {
  const keys = Object.keys(object);
  return keys.length > 1 && mayBeIndex(keys[0]) ? (object[WRITTEN_ORDER] ?? keys) : keys;
}

/** The keys that hold a value, in written order. */
export function keysOf(object: ValueObject): string[] {
  return ownKeys(object).filter((key) => object[key] !== undefined);
}

/** The keys that hold a value, in the order of their UTF-8 bytes. */
export function sortedKeys(object: ValueObject): string[] {
  return sortText(keysOf(object));
}
