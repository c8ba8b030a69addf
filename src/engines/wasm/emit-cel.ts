import { Kind } from "../../../assembly/shared/layout.ts";
import { Op } from "../../../assembly/shared/opcodes.ts";
import type { CelLiteral, CelNode, CelOperator, MacroNode, Node, NodeOf, Ordering, Site } from "../../ir/nodes.ts";
import { fixedCost, turnSteps } from "../../ir/weight.ts";
import type { Constants } from "./constants.ts";
import type { Emitter, LoopLabels } from "./emitter.ts";
import { ACCEPTED_ORDERS, isOrdering } from "./orders.ts";
import type { Address } from "./sections.ts";

/** Takes only what `runsInCore` has passed. */
export function emitCel(emitter: Emitter, node: Exclude<CelNode, { op: "asInt" }>): Address {
  const { code, constants } = emitter;
  switch (node.op) {
    case "celLiteral":
      return code.holding(literalCell(constants, node.literal));
    case "celUnknown":
      return code.compute(Op.CelUnknown, {});
    case "fieldOrError":
      return emitter.readField(Op.FieldOrError, node);
    case "hasField":
      return emitter.readField(Op.HasField, node);
    case "lookupOrError": {
      const operands = {
        b: emitter.value(node.object),
        c: emitter.value(node.key),
        d: emitter.schemas.guard(node.guard),
      };
      return code.compute(Op.LookupOrError, operands, { site: node.site });
    }
    case "celOperator":
      return emitOperator(emitter, node);
    case "celList":
      return unlessError(emitter, node.items, (items, result) => emitter.array(items, result));
    case "celMap":
      return emitMap(emitter, node);
    case "asOptional":
      return code.compute(Op.AsOptional, { b: emitter.value(node.operand) });
    case "celBind":
      code.emit(Op.Move, { a: emitter.variable(node.variable), b: emitter.value(node.value) });
      return emitter.value(node.body);
    case "celAnd":
    case "celOr":
      return emitConnective(emitter, node);
    case "celChoose":
      return emitChoice(emitter, node);
    case "all":
    case "exists":
      return emitQuantifier(emitter, node);
    case "existsOne":
    case "collect":
      return emitCollector(emitter, node);
    case "celResult":
      return code.compute(Op.CelResult, { b: charged(emitter, node.operand, node.site) }, node);
  }
}

function charged(emitter: Emitter, node: Node, site: Site, extra = 0): Address {
  const cost = fixedCost(node) + extra;
  if (cost > 0) emitter.code.emit(Op.Charge, { b: cost }, { site });
  return emitter.value(node);
}

function literalCell(constants: Constants, literal: CelLiteral): Address {
  if (literal.type === "double") return constants.double(literal.value, literal.written ?? literal.value);
  if (literal.type === "int") return constants.int(literal.value);
  if (literal.type === "duration") return constants.duration(literal.value);
  if (literal.type === "timestamp") return constants.timestamp(literal.value);
  throw new Error(`the core has no ${literal.type}`);
}

const OPERATORS: Record<Exclude<CelOperator, Ordering>, Op> = {
  add: Op.CelAdd,
  subtract: Op.CelSubtract,
  multiply: Op.CelMultiply,
  divide: Op.CelDivide,
  remainder: Op.CelRemainder,
  equal: Op.CelEqual,
  notEqual: Op.CelNotEqual,
  in: Op.CelIn,
  not: Op.CelNot,
  negate: Op.CelNegate,
};

function emitOperator(emitter: Emitter, node: NodeOf<"celOperator">): Address {
  const [b, c] = node.args.map((argument) => emitter.value(argument));
  if (isOrdering(node.name)) return emitter.code.compute(Op.CelCompare, { b, c, d: ACCEPTED_ORDERS[node.name] }, node);
  return emitter.code.compute(OPERATORS[node.name], { b, c }, node);
}

/** Keys that are distinct string literals need no check when the map is built. */
function emitMap(emitter: Emitter, node: NodeOf<"celMap">): Address {
  const { code } = emitter;
  const keys = node.entries.flatMap(([key]) =>
    key.op === "constant" && typeof key.value === "string" ? key.value : [],
  );
  if (new Set(keys).size < node.entries.length) {
    return unlessError(emitter, node.entries.flat(), (parts, a) => {
      code.emit(Op.CelMap, { a, b: code.sections.addData([parts.length, ...parts]) }, node);
    });
  }
  const members = node.entries.map(([, member]) => member);
  return unlessError(emitter, members, (values, result) => {
    emitter.object(
      values.map((value, position) => [keys[position], value]),
      result,
    );
  });
}

/** Evaluates every member, then builds the container unless one of them is an error. */
function unlessError(
  emitter: Emitter,
  members: readonly Node[],
  build: (values: Address[], result: Address) => void,
): Address {
  const { code } = emitter;
  const values = members.map((member) => emitter.value(member));
  const end = code.label();
  const result = code.compute(Op.Move, { b: emitter.literal(null) });
  // Constants lie among the data, and are never errors.
  for (const c of values) if (c.section !== "data") code.emit(Op.FirstError, { a: result, b: result, c });
  code.emit(Op.JumpIfKind, { b: result, c: Kind.Error, d: end });
  build(values, result);
  code.place(end);
  return result;
}

function emitConnective(emitter: Emitter, node: NodeOf<"celAnd" | "celOr">): Address {
  const { code } = emitter;
  const isAnd = node.op === "celAnd";
  const end = code.label();
  const result = code.compute(Op.Move, { b: emitter.value(node.left) });
  code.emit(Op.JumpIfKind, { b: result, c: isAnd ? Kind.False : Kind.True, d: end });
  code.branch(() => {
    code.emit(isAnd ? Op.CelAnd : Op.CelOr, { a: result, b: result, c: charged(emitter, node.right, node.site) }, node);
  });
  code.place(end);
  return result;
}

function emitChoice(emitter: Emitter, node: NodeOf<"celChoose">): Address {
  const { code } = emitter;
  const [otherwise, end, result] = [code.label(), code.label(), code.register()];
  const emitBranch = (branch: Node): void =>
    code.branch(() => code.emit(Op.Move, { a: result, b: charged(emitter, branch, node.site) }));
  const test = emitter.value(node.test);
  code.emit(Op.CelBranch, { a: result, b: test, d: end }, node);
  code.emit(Op.JumpIfKind, { b: test, c: Kind.False, d: otherwise });
  emitBranch(node.yes);
  code.emit(Op.Jump, { d: end });
  code.place(otherwise);
  emitBranch(node.no);
  code.place(end);
  return result;
}

/** A source that is no list or map leaves its error in `result`, and goes to `refused`. */
function beginMacro(emitter: Emitter, node: MacroNode, result: Address, refused: Address): LoopLabels {
  const loop = emitter.newLoop();
  emitter.code.emit(Op.BeginMacro, { a: result, b: emitter.value(node.source), c: loop.state, d: refused }, node);
  return loop;
}

function emitQuantifier(emitter: Emitter, node: NodeOf<"all" | "exists" | "existsOne">): Address {
  const { code } = emitter;
  const isAll = node.op === "all";
  const end = code.label();
  const result = code.compute(Op.Move, { b: emitter.literal(isAll) });
  const loop = beginMacro(emitter, node, result, end);
  emitter.turns(loop, node, turnSteps([node.test]), () => {
    code.emit(
      isAll ? Op.CelAnd : Op.CelOr,
      { a: result, b: result, c: charged(emitter, node.test, node.site, 1) },
      node,
    );
    code.emit(Op.JumpIfKind, { b: result, c: isAll ? Kind.False : Kind.True, d: end });
  });
  code.place(loop.end);
  code.place(end);
  return result;
}

/** `exists_one` collects the elements that pass, as `filter` does, and then counts them. */
function emitCollector(emitter: Emitter, node: MacroNode): Address {
  const { code } = emitter;
  const { site, test = { op: "constant", value: true } } = node;
  const transform = node.op === "collect" ? node.transform : undefined;
  const [end, result] = [code.label(), code.register()];
  const loop = beginMacro(emitter, node, result, end);
  const list = code.compute(Op.NewArrayForLoop, { c: loop.state });
  emitter.turns(loop, node, turnSteps([node.test, transform]), () => {
    const verdict = charged(emitter, test, site, 1);
    code.emit(Op.CelBranch, { a: result, b: verdict, d: end }, node);
    code.emit(Op.JumpIfKind, { b: verdict, c: Kind.False, d: loop.next });
    code.emit(Op.Move, {
      a: result,
      b: transform ? charged(emitter, transform, site) : emitter.variable(node.element),
    });
    code.emit(Op.JumpIfKind, { b: result, c: Kind.Error, d: end });
    code.emit(Op.Collect, { a: list, b: result });
  });
  code.place(loop.end);
  code.emit(node.op === "collect" ? Op.Move : Op.HasOneElement, { a: result, b: list });
  code.place(end);
  return result;
}
