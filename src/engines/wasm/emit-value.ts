// Nodes whose value is needed in a register.

import { Kind } from "../../../assembly/shared/layout.ts";
import { Op } from "../../../assembly/shared/opcodes.ts";
import { type Operator, termsOf } from "../../ir/formula.ts";
import type { Node, NodeOf } from "../../ir/nodes.ts";
import { isArray, isObject } from "../../value/kind.ts";
import { emitCall } from "./emit-call.ts";
import { emitCel } from "./emit-cel.ts";
import { emitStatements } from "./emit-statements.ts";
import type { Emitter } from "./emitter.ts";
import { ACCEPTED_ORDERS } from "./orders.ts";
import type { Address } from "./sections.ts";

const UNARY = {
  not: Op.Not,
  asInt: Op.AsInt,
} as const;

const BINARY = { equal: Op.Equal, notEqual: Op.NotEqual } as const;

const ARITHMETIC: Record<Operator, Op> = {
  add: Op.Add,
  subtract: Op.Subtract,
  multiply: Op.Multiply,
  divide: Op.Divide,
  remainder: Op.Remainder,
  negate: Op.Negate,
  plus: Op.Plus,
};

/** Past the length of any array. */
const MAX_INDEX = 2 ** 31 - 1;

function isIn<Table extends object>(table: Table, node: Node): node is NodeOf<keyof Table & Node["op"]> {
  return Object.hasOwn(table, node.op);
}

export function emitValue(emitter: Emitter, node: Node): Address {
  const { code } = emitter;
  if (isIn(UNARY, node)) return code.compute(UNARY[node.op], { b: emitter.value(node.operand) }, node);
  if (isIn(BINARY, node))
    return code.compute(BINARY[node.op], { b: emitter.value(node.left), c: emitter.value(node.right) }, node);
  if (isIn(ARITHMETIC, node)) return emitFormula(emitter, node);
  if (isIn(ACCEPTED_ORDERS, node)) {
    const operands = { b: emitter.value(node.left), c: emitter.value(node.right), d: ACCEPTED_ORDERS[node.op] };
    return code.compute(Op.Compare, operands, node);
  }
  switch (node.op) {
    case "constant": {
      const constant = emitter.literal(node.value);
      return isArray(node.value) || isObject(node.value) ? code.compute(Op.Container, { b: constant }) : constant;
    }
    case "context":
      return emitter.context;
    case "conform": {
      const operands = { b: emitter.value(node.operand), d: emitter.schemas.guard(node.guard) };
      return code.compute(Op.Conform, operands, node.site && { site: node.site });
    }
    case "variable":
      return emitter.variable(node.variable);
    case "array":
      return emitter.array(node.items.map((item) => emitter.value(item)));
    case "object":
      return emitter.object(node.entries.map(([key, member]) => [key, emitter.value(member)]));
    case "text": {
      const text = code.register();
      code.emit(Op.BeginText, { a: text });
      emitStatements(emitter, node.body);
      code.emit(Op.EndText, { a: text, b: text }, node);
      return text;
    }
    case "fieldOrFail":
      return emitter.readField(Op.FieldOrFail, node);
    case "fieldOrNull":
      if (node.refusesList) return emitter.readField(Op.FieldUnlessList, node);
      return emitter.readField(node.declaredOnly ? Op.DeclaredOrNull : Op.FieldOrNull, node);
    case "elementOrNull": {
      const b = emitter.value(node.object);
      const c = node.index < 0 ? MAX_INDEX : Math.min(node.index, MAX_INDEX);
      return code.compute(Op.ElementOrNull, { b, c, d: emitter.schemas.guard(node.guard) }, node);
    }
    case "lookupOrNull":
      return emitLookup(emitter, node);
    case "and":
    case "or":
    case "coalesce":
      return emitShortCircuit(emitter, node);
    case "choose":
      return emitChoice(emitter, node);
    case "call":
      return emitCall(emitter, node);
    default:
      return emitCel(emitter, node);
  }
}

function emitFormula(emitter: Emitter, root: Node): Address {
  const registers: Address[] = [];
  for (const term of termsOf(root)) {
    if (term.op === "operand") {
      registers.push(emitter.value(term.node));
      continue;
    }
    const c = term.op === "negate" || term.op === "plus" ? undefined : registers[term.right];
    registers.push(emitter.code.compute(ARITHMETIC[term.op], { b: registers[term.left], c }, { site: term.site }));
  }
  return registers[registers.length - 1];
}

function emitLookup(emitter: Emitter, node: NodeOf<"lookupOrNull">): Address {
  const { code } = emitter;
  const end = code.label();
  const result = code.compute(Op.Move, { b: emitter.value(node.object) });
  code.emit(Op.JumpIfKind, { b: result, c: Kind.Null, d: end });
  code.branch(() => {
    const operands = { a: result, b: result, c: emitter.value(node.key), d: emitter.schemas.guard(node.guard) };
    code.emit(node.isStrict ? Op.StrictLookup : Op.LookupOrNull, operands, { site: node.site });
  });
  code.place(end);
  return result;
}

function emitShortCircuit(emitter: Emitter, node: NodeOf<"and" | "or" | "coalesce">): Address {
  const { code } = emitter;
  const end = code.label();
  const result = code.compute(Op.Move, { b: emitter.value(node.left) });
  if (node.op === "coalesce") code.emit(Op.JumpUnlessKind, { b: result, c: Kind.Null, d: end });
  else code.emit(node.op === "and" ? Op.JumpIfFalse : Op.JumpIfTrue, { b: result, d: end }, node);
  emitter.branchInto(result, node.right);
  // Either way it goes on to the end: this is the check that the right operand is a boolean.
  if (node.op !== "coalesce") code.emit(Op.JumpIfTrue, { b: result, d: end }, node);
  code.place(end);
  return result;
}

function emitChoice(emitter: Emitter, node: NodeOf<"choose">): Address {
  const { code } = emitter;
  const [otherwise, end, result] = [code.label(), code.label(), code.register()];
  code.emit(Op.JumpIfFalse, { b: emitter.value(node.test), d: otherwise }, node);
  emitter.branchInto(result, node.yes);
  code.emit(Op.Jump, { d: end });
  code.place(otherwise);
  emitter.branchInto(result, node.no);
  code.place(end);
  return result;
}
