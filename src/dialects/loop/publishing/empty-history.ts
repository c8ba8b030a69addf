// In generation 1 slotwise has no history, where CompozyOS fills `previous` and `best` with zeros.

import { compileClosures } from "../../../engines/ts/closures.ts";
import { IrBuilder } from "../../../ir/builder.ts";
import type { Ir } from "../../../ir/nodes.ts";
import type { CheckedCel } from "../../../languages/cel/check.ts";
import { lowerCel } from "../../../languages/cel/lower.ts";
import { conjunctsOf, rootsOf } from "../../../languages/cel/queries.ts";
import type { CelTree } from "../../../languages/cel/tree.ts";
import type { Budget } from "../../../source/budget.ts";
import type { Fault } from "../../../source/diagnostic.ts";
import { SlotwiseError } from "../../../source/error.ts";
import type { SlotText } from "../../../source/span.ts";
import { declaredType, fieldNames, type Member, type Type } from "../../../types/type.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { cached } from "../../cached.ts";
import { lowerHistory } from "../lower-history.ts";
import { historyDiffers } from "../messages/conditions.ts";
import type { Graph } from "../model.ts";
import { verdictIds } from "../scope/history.ts";
import type { Outputs } from "../scope/outputs.ts";
import { isHistoryRoot } from "../tables/roots.ts";

const ZEROS: Readonly<Record<string, Value>> = { string: "", number: 0, integer: 0, boolean: false, array: [] };
const NO_VERDICT = { outcome: "", score: null, blocking_issues: [], criteria: [] };
/** A recursive schema has no end, so its zeros stop here. */
const ZERO_DEPTH = 6;

/** The history that CompozyOS gives generation 1 of a graph. */
export function zeroHistory(graph: Graph, outputs: Outputs, budget: Budget): ValueObject {
  // Objects that a schema shares, or that hold themselves, share their zeros.
  const made = Array.from({ length: ZERO_DEPTH + 1 }, () => new Map<Member, Value>());
  const zeroOf = (type: Type | undefined, depth: number): Value => {
    budget.spend(1);
    const member = type?.members.find(({ kind }) => kind !== "null");
    if (!type || member?.kind !== "object" || depth === 0) return ZEROS[member?.kind ?? "null"] ?? null;
    return cached(made[depth], member, () =>
      Object.fromEntries(fieldNames(type).map((key) => [key, zeroOf(declaredType(type, key), depth - 1)])),
    );
  };
  const past = Array.from(graph.ids.byName, ([id, node]) => ({
    id,
    output: zeroOf(outputs.ofNodes.get(node), ZERO_DEPTH) ?? {},
  }));
  const nodes = (more: ValueObject) => Object.fromEntries(past.map(({ id, output }) => [id, { ...more, output }]));
  const verdicts = Object.fromEntries(verdictIds(graph).map((id) => [id, NO_VERDICT]));
  return {
    previous: { generation: 0, nodes: nodes({ status: "" }), verdicts, route_causes: [] },
    best: { generation: 0, score: 0, nodes: nodes({}) },
  };
}

/** Evaluates the operands of the top `&&` that read history or `generation`, once with no history and once with zeros. */
export function emptyHistoryFaults(
  tree: CelTree,
  checked: CheckedCel,
  text: SlotText,
  zeros: () => ValueObject,
  budget: Budget,
): Fault[] {
  if (![...rootsOf(tree)].some(isHistoryRoot)) return [];
  const kept = conjunctsOf(tree).filter((operand) =>
    [...rootsOf(operand)].some((root) => root === "generation" || isHistoryRoot(root)),
  );
  const condition = kept.reduce((left, right) => ({ kind: "and", left, right, span: tree.span, token: tree.token }));
  const builder = new IrBuilder();
  const ir = builder.finish(lowerCel(condition, checked, text, builder));
  const isTrueHere = isTrue(lowerHistory(ir), { generation: 1 }, budget);
  const isTrueThere = isTrue(ir, { generation: 1, ...zeros() }, budget);
  return isTrueHere === isTrueThere ? [] : [historyDiffers(tree.span, isTrueThere)];
}

function isTrue(ir: Ir, context: ValueObject, budget: Budget): boolean {
  try {
    return compileClosures(ir, budget.limits).run(context, budget) === true;
  } catch (error) {
    if (error instanceof SlotwiseError && budget.steps >= 0) return false;
    throw error;
  }
}
