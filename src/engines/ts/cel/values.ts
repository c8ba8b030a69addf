// JSON values are CEL values as they stand, so reading the context converts nothing. A JSON number is an exact decimal.
// CEL's own kinds, its ints and doubles among them, are boxed.

import type { EvaluationFailure } from "../../../ir/failures.ts";
import type { CelKind } from "../../../ir/functions/cel-rows.ts";
import type { Node, Site } from "../../../ir/nodes.ts";
import { isArray } from "../../../value/kind.ts";
import { isNumeric } from "../../../value/number.ts";
import { compareText } from "../../../value/text.ts";
import type { Numeric, ValueObject } from "../../../value/value.ts";
import type { Closure } from "../state.ts";

export type CelValue = null | boolean | string | Numeric | CelList | ValueObject | Boxed;
export type CelList = readonly CelValue[];
export type ValueOrError = CelValue | CelError;
/** How the closure for one node gets those of its operands. */
export type Compile = (node: Node) => Closure<ValueOrError>;

/** A value that JSON has no form for, or none that would keep its type. */
export abstract class Boxed {
  abstract readonly typeName: CelKind;

  /** Keeps a box from passing for a JSON object. */
  get [Symbol.toStringTag](): string {
    return "CEL";
  }
}

export class Int extends Boxed {
  readonly typeName = "int";

  /** A bigint only past the safe integers. */
  constructor(readonly value: number | bigint) {
    super();
  }
}

export class Double extends Boxed {
  readonly typeName = "double";

  constructor(
    readonly value: number,
    /** For a literal, the value of its digits, which it has beside an exact number. */
    readonly written?: Numeric,
  ) {
    super();
  }
}

/** A uint; or a timestamp or duration in nanoseconds. */
export class Count extends Boxed {
  constructor(
    readonly typeName: "uint" | "timestamp" | "duration",
    readonly value: bigint,
  ) {
    super();
  }
}

export class Bytes extends Boxed {
  readonly typeName = "bytes";

  constructor(readonly value: Uint8Array) {
    super();
  }
}

export class TypeValue extends Boxed {
  readonly typeName = "type";

  constructor(readonly name: string) {
    super();
  }
}

export class Optional extends Boxed {
  readonly typeName = "optional";

  constructor(readonly value?: CelValue) {
    super();
  }
}

export const NO_VALUE = /* @__PURE__ */ new Optional();

/** Equal numbers are one key, whatever their types. */
export type MapKey = string | boolean | bigint;

/** A map that a condition builds. Its keys need not be strings. */
export class CelMap extends Boxed {
  readonly typeName = "map";
  readonly entries = new Map<MapKey, { readonly key: CelValue; readonly value: CelValue }>();
  #sortedKeys: CelList | undefined;

  /** Strings, then bools, then numbers. */
  get sortedKeys(): CelList {
    this.#sortedKeys ??= [...this.entries]
      .sort(([left], [right]) => compareKeys(left, right))
      .map(([, { key }]) => key);
    return this.#sortedKeys;
  }
}

function compareKeys(left: MapKey, right: MapKey): number {
  if (typeof left === "string" && typeof right === "string") return compareText(left, right);
  const rank = (key: MapKey): number => ["string", "boolean", "bigint"].indexOf(typeof key);
  return rank(left) - rank(right) || (left < right ? -1 : 1);
}

/** A failure that `&&`, `||` or a macro may still absorb, so it has no stack and no message yet. */
export class CelError {
  readonly site: Site;
  /** Absent for the value of `celUnknown`. */
  readonly #cause: EvaluationFailure | (() => EvaluationFailure) | undefined;

  constructor(site: Site, cause?: EvaluationFailure | (() => EvaluationFailure)) {
    this.site = site;
    this.#cause = cause;
  }

  /** Keeps an error from passing for a JSON object. */
  get [Symbol.toStringTag](): string {
    return "CEL";
  }

  get failure(): EvaluationFailure | undefined {
    return typeof this.#cause === "function" ? this.#cause() : this.#cause;
  }

  get isUnknown(): boolean {
    return this.#cause === undefined;
  }
}

/** Of two errors the earlier wins, unless it is merely unknown. */
export function worse(earlier: CelError | undefined, later: CelError): CelError {
  return earlier === undefined || (earlier.isUnknown && !later.isUnknown) ? later : earlier;
}

export function wrongKind(site: Site, ...operands: readonly CelValue[]): CelError {
  return new CelError(site, { why: "wrongKind", found: operands.map(typeNameOf) });
}

/** The error that a value is, or the one that it makes by standing where a bool must. */
export function notBool(site: Site, result: ValueOrError): CelError {
  return result instanceof CelError ? result : wrongKind(site, result);
}

export function isList(value: ValueOrError): value is CelList {
  return isArray(value);
}

/** For messages, which tell an exact number from a double. */
export function typeNameOf(value: CelValue): CelKind {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  if (value === null) return "null";
  if (value instanceof Boxed) return value.typeName;
  if (isNumeric(value)) return "number";
  return isList(value) ? "list" : "map";
}
