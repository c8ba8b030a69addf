import { checkExpr } from "../../../languages/expr/check.ts";
import type { Budget } from "../../../source/budget.ts";
import { exactType, shapeType, writtenType } from "../../../types/shape-type.ts";
import { FAILED, type Type } from "../../../types/type.ts";
import { mapShape } from "../../../value/shape.ts";
import type { Leaf, SlotModel } from "../model.ts";
import { weightOf } from "../shapes.ts";
import { type Finding, fitFindings } from "./fitting.ts";
import { typeOfDeclaration } from "./results.ts";
import type { View } from "./scopes.ts";

/** What checking one slot from one place gives. */
export interface Verdict {
  /** What readers see. */
  readonly type: Type;
  /** What is fitted to a child's or a parent's schema. */
  readonly written: Type;
  readonly findings: readonly Finding[];
}

export function checkSlot(slot: SlotModel, view: View, budget: Budget): Verdict {
  budget.spend(weightOf(slot.shape));
  const findings: Finding[] = [];
  const typed = mapShape(slot.shape, (leaf) => checkLeaf(leaf, view, budget, findings));
  const written = writtenType(typed, (leaf) => leaf.written);
  const declared = slot.declared && typeOfDeclaration(slot.declared);
  return {
    type: declared ?? shapeType(typed, (leaf) => leaf.type),
    written: declared ?? written,
    findings: findings.concat(fitFindings(slot, written, budget)),
  };
}

/** The type of one string of a slot, as readers see it and as it is fitted: a literal is tested by its value. */
interface TypedLeaf {
  readonly type: Type;
  readonly written: Type;
}

function checkLeaf({ text, tree }: Leaf, { scope, facts }: View, budget: Budget, findings: Finding[]): TypedLeaf {
  if (!tree) return { type: FAILED, written: FAILED };
  const { type, faults } = checkExpr(tree, { scope, setting: "process", facts, budget });
  for (const fault of faults) findings.push({ ...fault, span: text.locate(fault.span), address: text.address });
  return { type, written: tree.kind === "literal" ? exactType(tree.text) : type };
}
