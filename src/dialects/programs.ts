import { type Closures, compileClosures } from "../engines/ts/closures.ts";
import type { Ir } from "../ir/nodes.ts";
import type { CostTable } from "../ir/weight.ts";
import { createProgram, type Program } from "../program/program.ts";
import { Budget } from "../source/budget.ts";
import type { Diagnostic } from "../source/diagnostic.ts";
import { schemaOfType } from "../types/to-schema.ts";
import type { Type } from "../types/type.ts";
import { formatAddress, parseAddress } from "./address.ts";
import { cached } from "./cached.ts";
import type { DialectOptions } from "./definition.ts";

/** What a dialect makes of an address for `compile`. */
export interface LoweredAddress {
  readonly ir: Ir;
  readonly warnings: readonly Diagnostic[];
  type(): Type;
}

/** The runnable forms of one definition, each made on first use and then kept. A `Unit` is a slot or a group of them. */
export class Programs<Unit> {
  readonly #closures = new Map<Unit, Closures>();
  readonly #meters = new Map<Unit, Closures>();
  readonly #programs = new Map<string, Program>();
  readonly #options: DialectOptions;
  readonly #lower: (unit: Unit) => Ir;

  constructor(options: DialectOptions, lower: (unit: Unit) => Ir) {
    this.#options = options;
    this.#lower = lower;
  }

  /** For runs and host methods, whose slots share the budget of one call. */
  closures(unit: Unit): Closures {
    return cached(this.#closures, unit, () => compileClosures(this.#lower(unit), this.#options.limits));
  }

  /** The CEL cost of a run by another engine's table, which no limit cuts short. */
  costIn(costs: CostTable, unit: Unit, context: unknown): number {
    const limits = { ...this.#options.limits, cost: Infinity };
    const meter = cached(this.#meters, unit, () => compileClosures(this.#lower(unit), limits, undefined, costs));
    return meter.runWithCost(context, new Budget(limits)).cost;
  }

  /** One program serves every spelling of an address. */
  program(address: string, lower: () => LoweredAddress): Program {
    return cached(this.#programs, formatAddress(parseAddress(address)), () => programOf(lower(), this.#options));
  }
}

export function programOf({ ir, warnings, type }: LoweredAddress, { engine, limits }: DialectOptions): Program {
  return createProgram(ir, {
    engine,
    limits,
    warnings,
    type: () => schemaOfType(type(), new Budget(limits, "compile")),
  });
}
