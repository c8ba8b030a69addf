import type { MacroNode, NodeOf } from "../../../ir/nodes.ts";
import { type CostTable, OWN_COSTS, turnSteps } from "../../../ir/weight.ts";
import { MemberReader } from "../members.ts";
import type { Closure, State } from "../state.ts";
import { isMap } from "./compare.ts";
import { elementAt } from "./reads.ts";
import {
  CelError,
  CelMap,
  type CelValue,
  type Compile,
  isList,
  notBool,
  type ValueOrError,
  worse,
  wrongKind,
} from "./values.ts";

/** Hears the verdict on each element, and what the test gave. Whatever it returns ends the loop, as the macro's result. */
type Listener = (verdict: boolean | CelError, element: CelValue, given: ValueOrError) => ValueOrError | undefined;
/** Gives nothing if the loop ran to its end. */
type MacroLoop = (state: State, listen: Listener) => ValueOrError | undefined;

export function compileLoop(node: MacroNode, compile: Compile, costs = OWN_COSTS): MacroLoop {
  const { site, element: variable } = node;
  const source = compile(node.source);
  const test = node.test ? compile(node.test) : (): boolean => true;
  const reader = new MemberReader(node);
  const cost = costs.turn(node) + (node.test ? costs.fixed(node.test) : 0);
  const steps = turnSteps([node.test, node.op === "collect" ? node.transform : undefined]);
  return (state, listen) => {
    const container = source(state);
    if (container instanceof CelError) return container;
    if (!isList(container) && !isMap(container)) return wrongKind(site, container);
    const elements = isList(container)
      ? container
      : container instanceof CelMap
        ? container.sortedKeys
        : state.sortedKeys(container);
    for (let index = 0; index < elements.length; index++) {
      state.charge(cost, site);
      state.spend(steps, site);
      const element = elements === container ? elementAt(state, reader, elements, index) : elements[index];
      state.variables[variable] = element;
      const verdict = test(state);
      const result = listen(typeof verdict === "boolean" ? verdict : notBool(site, verdict), element, verdict);
      if (result !== undefined) return result;
    }
    return undefined;
  };
}

/** Like a chain of `&&` or `||`: an element that decides the answer absorbs the errors of the others. */
export function compileQuantifier(node: MacroNode, compile: Compile, costs: CostTable): Closure<ValueOrError> {
  const loop = compileLoop(node, compile, costs);
  const decisive = node.op === "exists";
  return (state) => {
    let error: CelError | undefined;
    const result = loop(state, (verdict) => {
      if (typeof verdict !== "boolean") error = worse(error, verdict);
      return verdict === decisive ? decisive : undefined;
    });
    return result ?? error ?? !decisive;
  };
}

export function compileExistsOne(node: MacroNode, compile: Compile, costs: CostTable): Closure<ValueOrError> {
  const loop = compileLoop(node, compile, costs);
  return (state) => {
    let count = 0;
    const error = loop(state, (verdict) => {
      if (verdict === true) count++;
      return typeof verdict === "boolean" ? undefined : verdict;
    });
    state.charge(count * costs.kept(node), node.site);
    return error ?? count === 1;
  };
}

export function compileCollect(node: NodeOf<"collect">, compile: Compile, costs: CostTable): Closure<ValueOrError> {
  const loop = compileLoop(node, compile, costs);
  const transform = node.transform && compile(node.transform);
  const cost = costs.kept(node) + (node.transform ? costs.fixed(node.transform) : 0);
  return (state) => {
    const collected: CelValue[] = [];
    const error = loop(state, (verdict, element) => {
      if (verdict !== true) return verdict === false ? undefined : verdict;
      state.charge(cost, node.site);
      const item = transform ? transform(state) : element;
      if (item instanceof CelError) return item;
      collected.push(item);
      return undefined;
    });
    return error ?? collected;
  };
}
