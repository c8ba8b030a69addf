import { COPIED_CONTAINER_STEPS, keySteps, MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { problemError } from "../source/error.ts";
import { DEFAULT_LIMITS, type Limits } from "../source/limits.ts";
import { invalidOption } from "../source/options.ts";
import { Decimal } from "./decimal.ts";
import { readJson } from "./json-reader.ts";
import { writeJson } from "./json-writer.ts";
import { isArray, isObject, setOwn } from "./kind.ts";
import { notText } from "./messages.ts";
import { isNumeric, numberText, resultNumber } from "./number.ts";
import type { Json, JsonObject, Numeric, Value, ValueObject } from "./value.ts";
import { numberSteps, Trail } from "./walk.ts";

const ANY_SIZE: Limits = { ...DEFAULT_LIMITS, contextLength: Infinity, outputLength: Infinity };

/** `JSON.parse` without rounding: a number that a double would change becomes a `Decimal`. */
export function parseJson(text: string): Json {
  if (typeof text !== "string") throw problemError("evaluate", notText());
  return new Copier(ANY_SIZE).copy(readJson(text, ANY_SIZE));
}

/** `JSON.stringify` that writes a bigint or a `Decimal` as a number, and refuses what JSON cannot hold. */
export function stringifyJson(value: unknown, indent: number | string = 0): string {
  if (typeof indent !== "number" && typeof indent !== "string") {
    throw invalidOption(
      "the indent must be a number or a string",
      "there is no replacer: write stringifyJson(value, 2)",
    );
  }
  const level = typeof indent === "number" ? "".padEnd(Math.min(indent, 10)) : indent;
  // The writer checks every value that it meets.
  return writeJson(value as Value, ANY_SIZE, { indent: level });
}

/** A checked copy in the form that callers receive, which shares no container with `value`. */
export function toJson(value: Value, budget?: Budget): Json {
  const limits = budget?.limits ?? DEFAULT_LIMITS;
  if (scalarSize(value) * MAX_GROWTH <= limits.outputLength) return finishedScalar(value);
  return new Copier(limits, budget).copy(value);
}

/** `toJson` for an object that nothing else holds: it is finished in place, which is much faster than a copy. */
export function ownObjectToJson(object: Record<string, Value>, budget: Budget): Json {
  let size = 1;
  for (const key in object) {
    const member = object[key];
    size += key.length + 1 + scalarSize(member);
    if (size * MAX_GROWTH > budget.limits.outputLength) return new Copier(budget.limits, budget, object).copy(object);
    if (typeof member === "string") continue;
    const finished = finishedScalar(member);
    // Zero may have lost its sign. A key that `Object.prototype` was given is listed too.
    if ((finished !== member || member === 0) && Object.hasOwn(object, key)) object[key] = finished;
  }
  return object as JsonObject;
}

/** Most results are small scalars, which need no walk. Infinite for any other value. */
function scalarSize(value: Value): number {
  if (typeof value === "string") return value.length + 1;
  if (typeof value === "boolean" || value === null) return 1;
  if (typeof value === "number") return Number.isFinite(value) ? DOUBLE_SIZE + 1 : Infinity;
  return value instanceof Decimal && value.digits.length <= SMALL_DIGITS ? sizeOf(value) + 1 : Infinity;
}

function finishedScalar(scalar: Value): Json {
  return typeof scalar === "number" || scalar instanceof Decimal ? resultNumber(scalar) : (scalar as Json);
}

const SMALL_DIGITS = 100;
/** The most bytes that JSON takes for one unit of `size`: an escape, or a quarter of the longest double. */
const MAX_GROWTH = 7;
const DOUBLE_SIZE = 4;

function sizeOf(number: Numeric): number {
  return number instanceof Decimal ? number.digits.length + Math.abs(number.exponent) + 1 : numberText(number).length;
}

class Copier {
  readonly #trail: Trail;
  /** A cheap estimate of the bytes of JSON. */
  #size = 0;
  readonly #limits: Limits;
  readonly #budget?: Budget;
  readonly #owned?: Record<string, Value>;

  constructor(limits: Limits, budget?: Budget, owned?: Record<string, Value>) {
    this.#limits = limits;
    this.#budget = budget;
    this.#owned = owned;
    this.#trail = new Trail(limits);
  }

  copy(value: Value): Json {
    try {
      const copy = this.#value(value);
      // Only a result that may be near the limit is measured exactly, by writing it.
      if (this.#size * MAX_GROWTH > this.#limits.outputLength) writeJson(value, this.#limits);
      return copy;
    } catch (error) {
      throw this.#trail.explain(error);
    }
  }

  #value(value: Value): Json {
    this.#size += typeof value === "string" ? value.length + 1 : 1;
    if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
    if (value === this.#owned) return this.#finish(this.#owned);
    if (isNumeric(value)) return this.#number(value);
    if (isArray(value)) return this.#array(value);
    if (isObject(value)) return this.#object(value);
    throw this.#trail.foreign(value);
  }

  #number(number: Numeric): Json {
    this.#budget?.spend(numberSteps(number));
    this.#size += typeof number === "number" ? DOUBLE_SIZE : sizeOf(number);
    return resultNumber(number);
  }

  #array(array: readonly Value[]): Json[] {
    this.#trail.enter(array);
    this.#budget?.spend(COPIED_CONTAINER_STEPS + array.length * MEMBER_STEPS);
    // Sized at once: a list that grows by `push` starts with room for seventeen elements.
    const copy = new Array<Json>(array.length);
    for (let at = 0; at < array.length; at++) copy[at] = this.#value(array[at] ?? null);
    this.#trail.leave();
    return copy;
  }

  #finish(object: Record<string, Value>): JsonObject {
    this.#trail.enter(object);
    for (const key in object) {
      // biome-ignore lint/suspicious/noPrototypeBuiltins: within for-in, runtimes make this form of the test free
      if (!Object.prototype.hasOwnProperty.call(object, key)) continue;
      const member = object[key];
      const finished = this.#value(member);
      this.#size += key.length + 1;
      // Zero may have lost its sign.
      if (finished !== member || member === 0) object[key] = finished;
    }
    this.#trail.leave();
    return object as JsonObject;
  }

  #object(object: ValueObject): JsonObject {
    this.#trail.enter(object);
    const keys = Object.keys(object);
    this.#budget?.spend(COPIED_CONTAINER_STEPS + keys.length + keySteps(keys.length));
    const copy: JsonObject = {};
    for (const key of keys) {
      const member = object[key];
      this.#size += key.length + 1;
      if (member !== undefined) setOwn(copy, key, this.#value(member));
    }
    this.#trail.leave();
    return copy;
  }
}
