import type { EvaluationProblem } from "./diagnostic.ts";
import { problemError } from "./error.ts";
import { quote, suggest } from "./names.ts";

/** Bounds on what one input may cost. Going past one is the error `limit_exceeded`. */
export interface Limits {
  /** Characters in one slot. */
  readonly sourceLength: number;
  /** Characters in one definition file, which may also hold about one node for every ten of them. */
  readonly fileLength: number;
  /** Nesting in a slot, a shape, a schema or YAML. A chain of operators may be four times as long. */
  readonly sourceDepth: number;
  /** Nesting in data. */
  readonly dataDepth: number;
  /** Bytes of JSON in one context or record, which may also hold about one value for every eight of them. */
  readonly contextLength: number;
  /** Bytes of JSON in one result, or in any one value built on the way. */
  readonly outputLength: number;
  /** Units of work in one call or record. */
  readonly steps: number;
  /** Units of work for one rule of a rule set on one record. All its rules together have `steps`. */
  readonly ruleSteps: number;
  /** Rules in one rule set. */
  readonly rules: number;
  /** CEL cost units for one condition. */
  readonly cost: number;
  /** Diagnostics reported for one file. */
  readonly diagnostics: number;
}

const MIB = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  sourceLength: MIB,
  fileLength: 2 * MIB,
  sourceDepth: 250,
  dataDepth: 1000,
  contextLength: 32 * MIB,
  outputLength: 64 * MIB,
  steps: 50_000_000,
  ruleSteps: 1_000_000,
  rules: 100_000,
  cost: 10_000_000,
  diagnostics: 200,
};

export function resolveLimits(overrides: Partial<Limits> = {}, defaults = DEFAULT_LIMITS): Limits {
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(defaults, name)) {
      const help = suggest(name, Object.keys(defaults), "the limits are");
      throw problemError("compile", { code: "invalid_option", message: `there is no limit ${quote(name)}`, help });
    }
    if (typeof value !== "number" || !(value >= 0)) {
      throw problemError("compile", { code: "invalid_option", message: `limits.${name} must be a number, 0 or more` });
    }
  }
  return { ...defaults, ...Object.fromEntries(given) };
}

// Counts scale with their length limit, and never fall below the default: a short input cannot reach them anyway.

export function maxContextValues(limits: Limits): number {
  return Math.floor(4_000_000 * Math.max(1, limits.contextLength / DEFAULT_LIMITS.contextLength));
}

export function maxFileNodes(limits: Limits): number {
  return Math.floor(200_000 * Math.max(1, limits.fileLength / DEFAULT_LIMITS.fileLength));
}

/** How tall a slot's tree may be, flat chains included. Every later stage recurses over it, at up to 1 KB of stack a level. */
export function maxTreeHeight(limits: Limits): number {
  return limits.sourceDepth * 2;
}

/** `what` completes "… is over the limit", such as "the nesting of this slot". */
export function limitExceeded(name: keyof Limits, limits: Limits, what: string): EvaluationProblem {
  return {
    code: "limit_exceeded",
    message: `${what} is over the limit (limits.${name} is ${limits[name]})`,
    help: `raise limits.${name} if this input is trusted`,
  };
}
