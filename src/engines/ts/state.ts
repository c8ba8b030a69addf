import { keySteps, sortSteps } from "../../../assembly/shared/steps.ts";
import { deferredFailure, type EvaluationFailure } from "../../ir/failures.ts";
import type { Guard, Node, Site } from "../../ir/nodes.ts";
import { type CostTable, OWN_COSTS } from "../../ir/weight.ts";
import type { Budget } from "../../source/budget.ts";
import { SlotwiseError } from "../../source/error.ts";
import type { Limits } from "../../source/limits.ts";
import { keysOf, kindOf } from "../../value/kind.ts";
import { sortText } from "../../value/text.ts";
import type { Value, ValueObject } from "../../value/value.ts";

/** A node, compiled. It keeps nothing between calls, so a getter in the context may run the same program again. */
export type Closure<Result = Value> = (state: State) => Result;

export type UnaryNode = Extract<Node, { readonly operand: Node; readonly site: Site }>;
export type BinaryNode = Extract<Node, { readonly left: Node }>;

/** How the closure for one node gets those of its operands. */
export interface Compiler {
  readonly limits: Limits;
  readonly costs: CostTable;
  node(node: Node): Closure;
}

/** Listing or sorting keys for fewer steps than this is too cheap to count or to remember. */
const FEW_STEPS = 8;

/** All that changes during one call. */
export class State {
  /** By variable number. CEL keeps values of its own kinds here. */
  readonly variables: unknown[];
  /** CEL cost units spent so far. */
  cost = 0;
  callDepth = 0;
  /** What each guard made of the values that it conformed whole. */
  conformed: Map<Guard, Map<Value, Value>> | undefined;
  /** For a conformed object, the keys that its schema did not declare. */
  undeclared: Map<Value, ReadonlySet<string>> | undefined;
  #keyCounts: Map<ValueObject, number> | undefined;
  #keyLists: Map<ValueObject, readonly string[]> | undefined;

  constructor(
    public context: ValueObject,
    readonly budget: Budget,
    readonly limits: Limits,
    variables: number,
    readonly costs = OWN_COSTS,
  ) {
    this.variables = new Array(variables);
  }

  fail(failure: EvaluationFailure, site?: Site): never {
    throw deferredFailure(failure, site, this.limits);
  }

  wrongKind(site: Site, ...operands: readonly unknown[]): never {
    this.fail({ why: "wrongKind", found: operands.map(kindName) }, site);
  }

  spend(steps: number, site?: Site): void {
    this.budget.steps -= steps;
    if (this.budget.steps < 0) this.fail({ why: "limit", limit: "steps" }, site);
  }

  charge(cost: number, site?: Site): void {
    this.cost += cost;
    if (this.cost > this.limits.cost) this.fail({ why: "limit", limit: "cost" }, site);
  }

  /** Runs work on values, which knows of no source, and reports its failure at `site`. */
  at<Result>(site: Site | undefined, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof SlotwiseError)) throw error;
      const [{ code, message, help, excerpt }] = error.diagnostics;
      if (excerpt !== undefined || help === undefined) throw error;
      this.fail({ why: "other", problem: { code, message, help } }, site);
    }
  }

  /** A large object is counted once a call, so a loop that tests or measures it stays linear. */
  keyCount(object: ValueObject): number {
    const known = this.#keyCounts?.get(object);
    const count = known ?? keysOf(object).length;
    if (known === undefined && count >= FEW_STEPS) {
      this.spend(keySteps(count));
      this.#keyCounts ??= new Map();
      this.#keyCounts.set(object, count);
    }
    return count;
  }

  /** In UTF-8 order. A large object is sorted once a call. */
  sortedKeys(object: ValueObject): readonly string[] {
    const known = this.#keyLists?.get(object);
    if (known !== undefined) return known;
    const keys = keysOf(object);
    const steps = keys.reduce((sum, key) => sum + sortSteps(key.length, keys.length), keySteps(keys.length));
    if (steps >= FEW_STEPS) {
      this.spend(steps);
      this.#keyLists ??= new Map();
      this.#keyLists.set(object, keys);
    }
    return sortText(keys);
  }
}

export function kindName(value: unknown): string {
  return kindOf(value) ?? (value === undefined ? "undefined" : "a value that JSON cannot hold");
}
