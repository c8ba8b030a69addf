import { deferredFailure } from "../../ir/failures.ts";
import type { Ir } from "../../ir/nodes.ts";
import { type CostTable, OWN_COSTS } from "../../ir/weight.ts";
import type { Budget } from "../../source/budget.ts";
import { undeferred } from "../../source/deferred-error.ts";
import type { Limits } from "../../source/limits.ts";
import { conformValue } from "../../types/conform.ts";
import type { Schema } from "../../types/schema.ts";
import { isObject } from "../../value/kind.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import { exhaustionAsLimit, withinStack } from "../../value/walk.ts";
import { NodeCompiler } from "./compiler.ts";

import type { InlineCaches } from "./inline-caches.ts";

import { type Closure, kindName, State } from "./state.ts";

/** A program that runs on JS values. */
export interface Closures {
  /** The result keeps the spelling of numbers, and may share parts with the context. Throws a `SlotwiseError`. */
  run(context: unknown, budget: Budget): Value;
  /** As `run`, for a caller that catches the error and may never read it. */
  attempt(context: unknown, budget: Budget): Value;
  /** As `run`, with the CEL cost. */
  runWithCost(context: unknown, budget: Budget): { readonly value: Value; readonly cost: number };
}

export function compileClosures(ir: Ir, limits: Limits, caches?: InlineCaches, costs = OWN_COSTS): Closures {
  return withinStack(() => new CompiledProgram(ir, limits, caches, costs));
}

class CompiledProgram implements Closures {
  readonly #costs: CostTable;
  readonly #root: Closure;
  readonly #variables: number;
  readonly #ir: Ir;
  readonly #limits: Limits;

  constructor(ir: Ir, limits: Limits, caches: InlineCaches | undefined, costs: CostTable) {
    this.#ir = ir;
    this.#limits = limits;
    const compiler = new NodeCompiler(ir, limits, caches, costs);
    this.#costs = costs;
    this.#root = compiler.node(ir.root);
    this.#variables = compiler.variables;
  }

  run(record: unknown, budget: Budget): Value {
    try {
      return this.#resultOf(this.#begin(record, budget));
    } catch (error) {
      throw undeferred(exhaustionAsLimit(error));
    }
  }

  attempt(record: unknown, budget: Budget): Value {
    try {
      return this.#resultOf(this.#begin(record, budget));
    } catch (error) {
      throw exhaustionAsLimit(error);
    }
  }

  runWithCost(record: unknown, budget: Budget): { value: Value; cost: number } {
    try {
      const state = this.#begin(record, budget);
      return { value: this.#resultOf(state), cost: state.cost };
    } catch (error) {
      throw undeferred(exhaustionAsLimit(error));
    }
  }

  #begin(record: unknown, budget: Budget): State {
    return new State(
      contextOf(record, this.#ir.recordName, this.#limits),
      budget,
      this.#limits,
      this.#variables,
      this.#costs,
    );
  }

  #resultOf(state: State): Value {
    const ir = this.#ir;
    const result = this.#root(state);
    if (ir.expected) checkResult(state, ir.expected, result);
    return ir.resultSchema ? conformResult(state, ir.resultSchema, result) : result;
  }
}

export function contextOf(record: unknown, recordName: string | undefined, limits: Limits): ValueObject {
  const context = recordName === undefined ? record : { [recordName]: record };
  if (isObject(context)) return context;
  throw deferredFailure({ why: "contextNotObject", found: kindName(context) }, undefined, limits);
}

function checkResult(state: State, schema: Schema, result: Value): void {
  const { violation } = conformValue(schema, result, { budget: state.budget });
  if (violation) state.fail({ why: "invalidResult", violation });
}

function conformResult(state: State, schema: Schema, result: Value): Value {
  const outcome = conformValue(schema, result, { budget: state.budget, omitNull: true });
  return outcome.violation ? state.fail({ why: "invalidContext", violation: outcome.violation }) : outcome.value;
}
