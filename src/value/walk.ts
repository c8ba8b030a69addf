import { SHORT_DIGITS } from "../../assembly/shared/layout.ts";
import { digitSteps, textSteps } from "../../assembly/shared/steps.ts";
import { type Phase, problemError, SlotwiseError } from "../source/error.ts";
import { type Limits, limitExceeded } from "../source/limits.ts";
import { formatPath, type Path } from "../source/path.ts";
import { Decimal } from "./decimal.ts";
import { holdsItself, notJson, stackExhausted } from "./messages.ts";
import { NumberText } from "./number-text.ts";
import type { Numeric } from "./value.ts";

/** What it costs to read, compare or print a number: nothing unless it is long. */
export function numberSteps(number: Numeric): number {
  if (typeof number === "number") return 0;
  const digits =
    number instanceof Decimal ? number.digits : number instanceof NumberText ? number.text : String(number);
  if (digits.length <= SHORT_DIGITS) return 0;
  // Past the number limit nothing is computed, and the digits are handled as text.
  return digitSteps(Math.min(digits.length, 3000)) + textSteps(digits.length);
}

/** Turns a full stack or an overlong string, which only raised limits allow, into `limit_exceeded`. */
export function exhaustionAsLimit(error: unknown, phase: Phase = "evaluate"): unknown {
  const isExhaustion =
    error instanceof Error &&
    (error instanceof RangeError || error.name === "InternalError") &&
    /call stack|recursion|string length|array length|allocation/i.test(error.message);
  return isExhaustion ? problemError(phase, stackExhausted()) : error;
}

/** For the stages that recurse over a source, whose depth a caller may have allowed to be anything. */
export function withinStack<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw exhaustionAsLimit(error, "compile");
  }
}

/** The containers that a walk over a value is inside. It bounds the depth, and explains a failure. */
export class Trail {
  readonly #containers: object[] = [];
  readonly #limits: Limits;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get depth(): number {
    return this.#containers.length;
  }

  enter(container: object): void {
    if (this.#containers.push(container) <= this.#limits.dataDepth) return;
    throw problemError("evaluate", limitExceeded("dataDepth", this.#limits, "the nesting of the data"));
  }

  leave(): void {
    this.#containers.pop();
  }

  /** The error for a member of the innermost container that JSON cannot hold. */
  foreign(value: unknown): SlotwiseError {
    return problemError("evaluate", notJson(value, formatPath(pathThrough([...this.#containers, value]))));
  }

  /** A cyclic value always hits some limit, so cycles are looked for only after that, at no cost to other values. */
  explain(thrown: unknown): unknown {
    const error = exhaustionAsLimit(thrown);
    if (!(error instanceof SlotwiseError) || error.code !== "limit_exceeded") return error;
    const seen = new Set<object>();
    const repeat = this.#containers.findIndex((container) => seen.size === seen.add(container).size);
    return repeat < 0
      ? error
      : problemError("evaluate", holdsItself(pathThrough(this.#containers.slice(0, repeat + 1))));
  }
}

/** The keys that lead from each value to the next. */
function pathThrough(values: readonly unknown[]): Path {
  return values.slice(1).map((member, depth) => {
    const parent = values[depth];
    if (Array.isArray(parent)) return parent.findIndex((element) => Object.is(element, member));
    return Object.entries(parent ?? {}).find(([, other]) => Object.is(other, member))?.[0] ?? "?";
  });
}
