import type { Decimal } from "./decimal.ts";
import type { NumberText } from "./number-text.ts";

/** A JSON value as callers receive it. A number that a double would change is a `Decimal`. */
export type Json = null | boolean | string | number | Decimal | Json[] | JsonObject;

/** An object of `Json` values. */
export interface JsonObject {
  [key: string]: Json;
}

/** A `number` means its shortest round-trip text. A `NumberText` is a number that keeps its spelling. */
export type Numeric = number | bigint | Decimal | NumberText;

/** A JSON value inside slotwise. Objects are plain, read by own key; a key that holds `undefined` is absent. */
export type Value = null | boolean | string | Numeric | readonly Value[] | ValueObject;

export interface ValueObject {
  readonly [key: string]: Value | undefined;
}

export type JsonKind = "null" | "boolean" | "number" | "string" | "array" | "object";

export type Container = ValueObject | readonly Value[];
