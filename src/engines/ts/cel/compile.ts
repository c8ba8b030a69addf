import { CEL_MAP_STEPS } from "../../../../assembly/shared/steps.ts";
import type { CelNode, Node, NodeOf, Site } from "../../../ir/nodes.ts";
import type { CostTable } from "../../../ir/weight.ts";
import { isNumeric } from "../../../value/number.ts";
import type { Closure, Compiler, State } from "../state.ts";
import { literalValue } from "./literals.ts";
import { compileCollect, compileExistsOne, compileQuantifier } from "./macros.ts";
import { exactAsInt } from "./numbers.ts";
import { compileOperator } from "./operators.ts";
import { compileHas, compileLookup } from "./reads.ts";
import { resultOf } from "./result.ts";
import {
  CelError,
  type CelList,
  CelMap,
  type CelValue,
  type Compile,
  Count,
  Int,
  type MapKey,
  notBool,
  Optional,
  type ValueOrError,
  worse,
  wrongKind,
} from "./values.ts";

/** Only the closure of `celResult` is sure to give a JSON value. The others may give an error or a boxed value. */
export function compileCel(node: Exclude<CelNode, { op: "fieldOrError" }>, compiler: Compiler): Closure<ValueOrError> {
  const compile: Compile = (operand) => compiler.node(operand);
  switch (node.op) {
    case "celLiteral": {
      const value = literalValue(node.literal);
      return () => value;
    }
    case "celUnknown": {
      const unknown = new CelError(node.site);
      return () => unknown;
    }
    case "hasField":
      return compileHas(node, compile);
    case "lookupOrError":
      return compileLookup(node, compile);
    case "asInt":
      return compileAsInt(node, compile);
    case "asOptional":
      return compileAsOptional(compile(node.operand));
    case "celBind":
      return compileBind(node, compile);
    case "celOperator":
      return compileOperator(node, compile);
    case "celList":
      return compileList(node.items, compile);
    case "celMap":
      return compileMap(node, compile);
    case "celAnd":
    case "celOr":
      return compileLogic(node, compile, compiler.costs);
    case "celChoose":
      return compileChoose(node, compile, compiler.costs);
    case "all":
    case "exists":
      return compileQuantifier(node, compile, compiler.costs);
    case "existsOne":
      return compileExistsOne(node, compile, compiler.costs);
    case "collect":
      return compileCollect(node, compile, compiler.costs);
    case "celResult":
      return compileResult(node, compile, compiler.costs);
  }
}

function compileResult(
  { operand, site }: NodeOf<"celResult">,
  compile: Compile,
  costs: CostTable,
): Closure<ValueOrError> {
  const [evaluate, cost] = [compile(operand), costs.fixed(operand)];
  return (state) => {
    state.charge(cost, site);
    const result = evaluate(state);
    return typeof result === "object" ? resultOf(state, result, site) : result;
  };
}

function compileAsInt({ operand, site }: NodeOf<"asInt">, compile: Compile): Closure<ValueOrError> {
  const evaluate = compile(operand);
  return (state) => {
    const value = evaluate(state);
    return isNumeric(value) ? exactAsInt(state, value, site) : value;
  };
}

function compileAsOptional(evaluate: Closure<ValueOrError>): Closure<ValueOrError> {
  return (state) => {
    const value = evaluate(state);
    return value instanceof Optional || value instanceof CelError ? value : new Optional(value);
  };
}

function compileBind({ variable, ...parts }: NodeOf<"celBind">, compile: Compile): Closure<ValueOrError> {
  const [value, body] = [compile(parts.value), compile(parts.body)];
  return (state) => {
    state.variables[variable] = value(state);
    return body(state);
  };
}

function compileLogic(node: NodeOf<"celAnd" | "celOr">, compile: Compile, costs: CostTable): Closure<ValueOrError> {
  const { site } = node;
  const [left, right, cost] = [compile(node.left), compile(node.right), costs.fixed(node.right)];
  const decisive = node.op === "celOr";
  return (state) => {
    const first = left(state);
    if (first === decisive) return decisive;
    state.charge(cost, site);
    const second = right(state);
    if (typeof second === "boolean")
      return second === decisive || typeof first === "boolean" ? second : notBool(site, first);
    return worse(typeof first === "boolean" ? undefined : notBool(site, first), notBool(site, second));
  };
}

function compileChoose(node: NodeOf<"celChoose">, compile: Compile, costs: CostTable): Closure<ValueOrError> {
  const { site } = node;
  const [test, yes, no] = [node.test, node.yes, node.no].map(compile);
  const [yesCost, noCost] = [node.yes, node.no].map(costs.fixed);
  return (state) => {
    const verdict = test(state);
    if (typeof verdict !== "boolean") return notBool(site, verdict);
    state.charge(verdict ? yesCost : noCost, site);
    return verdict ? yes(state) : no(state);
  };
}

function compileList(nodes: readonly Node[], compile: Compile): Closure<CelList | CelError> {
  const items = nodes.map(compile);
  return (state) => {
    // Sized at once: a list that grows by `push` starts with room for seventeen elements.
    const list = new Array<CelValue>(items.length);
    let error: CelError | undefined;
    for (let at = 0; at < items.length; at++) {
      const item = items[at](state);
      if (item instanceof CelError) error = worse(error, item);
      else list[at] = item;
    }
    return error ?? list;
  };
}

function compileMap({ entries, site }: NodeOf<"celMap">, compile: Compile): Closure<ValueOrError> {
  const evaluate = compileList(entries.flat(), compile);
  return (state) => {
    const parts = evaluate(state);
    if (parts instanceof CelError) return parts;
    state.spend(CEL_MAP_STEPS, site);
    const map = new CelMap();
    for (let at = 0; at < parts.length; at += 2) {
      const key = storedKey(state, parts[at], site);
      if (key instanceof CelError) return key;
      const mapKey: MapKey = typeof key === "object" ? BigInt(key.value) : key;
      map.entries.set(mapKey, { key, value: parts[at + 1] });
    }
    return map.entries.size === entries.length ? map : new CelError(site, { why: "duplicateKey" });
  };
}

function storedKey(state: State, key: CelValue, site: Site): string | boolean | Int | Count | CelError {
  if (typeof key === "string" || typeof key === "boolean" || key instanceof Int) return key;
  if (isNumeric(key)) return exactAsInt(state, key, site);
  return key instanceof Count && key.typeName === "uint" ? key : wrongKind(site, key);
}
