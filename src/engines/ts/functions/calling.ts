// The ways in which an operation of the function table gets its arguments.

import type { Call, Lambda, Site } from "../../../ir/nodes.ts";
import { turnSteps } from "../../../ir/weight.ts";
import { isArray } from "../../../value/kind.ts";
import type { Value } from "../../../value/value.ts";
import { MemberReader } from "../members.ts";
import type { Closure, Compiler, State } from "../state.ts";

/** Compiles one call. Most are made by `strict`, `shortCircuit` or `withLambda`. */
export type Implementation = (call: Call, compiler: Compiler) => Closure;

/** For an operation on the values of all its arguments. One that was left out is undefined. */
export function strict(apply: (state: State, site: Site, ...values: Value[]) => Value): Implementation {
  return ({ args, site }, compiler) => {
    const operands = args.map((argument) => compiler.node(argument));
    const [first, second] = operands;
    if (operands.length === 1) return (state) => apply(state, site, first(state));
    if (operands.length === 2) return (state) => apply(state, site, first(state), second(state));
    return (state) => apply(state, site, ...operands.map((operand) => operand(state)));
  };
}

/** As `strict`, for a last parameter that repeats: a source may hold more arguments than a JavaScript call can. */
export function variadic(apply: (state: State, site: Site, values: readonly Value[]) => Value): Implementation {
  return ({ args, site }, compiler) => {
    const operands = args.map((argument) => compiler.node(argument));
    const valuesOf = (state: State): Value[] => operands.map((operand) => operand(state));
    return (state) => apply(state, site, valuesOf(state));
  };
}

/** `decide` gives the result for an argument that decides, and undefined for any other. */
export function shortCircuit(decide: (state: State, site: Site, value: Value) => Value | undefined): Implementation {
  return ({ args, site }, compiler) => {
    const operands = args.map((argument) => compiler.node(argument));
    const last = operands.length - 1;
    return (state) => {
      for (let at = 0; at < last; at++) {
        const result = decide(state, site, operands[at](state));
        if (result !== undefined) return result;
      }
      return operands[last](state);
    };
  };
}

/** For an operation that calls a lambda on the elements of a list. */
export function withLambda(apply: (state: State, list: readonly Value[], f: CompiledLambda) => Value): Implementation {
  return (call, compiler) => {
    if (!call.lambda) throw new Error(`${call.callee.name} is lowered without its lambda`);
    const source = compiler.node(call.args[0]);
    const lambda = new CompiledLambda(call, call.lambda, compiler);
    return (state) => {
      const list = source(state);
      return isArray(list) ? apply(state, list, lambda) : state.wrongKind(call.site, list);
    };
  };
}

export class CompiledLambda {
  /** Where a result that the operation cannot take is reported. */
  readonly resultSite: Site;
  readonly #site: Site;
  readonly #element: number;
  readonly #index: number | undefined;
  readonly #body: Closure;
  readonly #reader: MemberReader;
  readonly #steps: number;

  constructor(call: Call, { element, index, body, resultSite }: Lambda, compiler: Compiler) {
    this.resultSite = resultSite;
    this.#site = call.site;
    this.#element = element;
    this.#index = index;
    this.#body = compiler.node(body);
    this.#reader = new MemberReader(call);
    this.#steps = turnSteps([body]);
  }

  call(state: State, list: readonly Value[], at: number): Value {
    state.spend(this.#steps, this.#site);
    state.variables[this.#element] = this.#reader.element(state, list, at);
    if (this.#index !== undefined) state.variables[this.#index] = at;
    return this.#body(state);
  }

  /** The element of the last call, as its guard conformed it. */
  element(state: State): Value {
    return state.variables[this.#element] as Value;
  }
}
