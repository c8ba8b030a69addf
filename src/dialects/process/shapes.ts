import { SHAPE_PART_STEPS } from "../../../assembly/shared/steps.ts";
import { scalarOf } from "../../document/convert.ts";
import { pathsRead } from "../../languages/expr/walk.ts";
import type { Shape } from "../../value/shape.ts";
import type { Value } from "../../value/value.ts";
import type { Leaf } from "./model.ts";

/** The strings of a shape, in written order. */
export function leavesOf(shape: Shape<Leaf>): Leaf[] {
  if (shape.kind === "slot") return [shape.slot];
  if (shape.kind === "constant") return [];
  return shape.kind === "array" ? shape.items.flatMap(leavesOf) : shape.entries.flatMap(([, part]) => leavesOf(part));
}

/** Each root that a shape reads, with the literal keys that follow it. */
export function pathsReadByShape(shape: Shape<Leaf>): string[][] {
  return leavesOf(shape).flatMap(({ tree }) => (tree ? pathsRead(tree) : []));
}

/** The steps that one walk over a shape costs, for where a loop or the endings repeat it. */
export function weightOf(shape: Shape<Leaf>): number {
  if (shape.kind === "constant") return SHAPE_PART_STEPS;
  if (shape.kind === "slot")
    return SHAPE_PART_STEPS + (shape.slot.tree?.kind === "literal" ? 0 : shape.slot.text.text.length);
  const parts = shape.kind === "array" ? shape.items : shape.entries.map(([, part]) => part);
  return parts.reduce((total, part) => total + weightOf(part), SHAPE_PART_STEPS);
}

/** The value of a scalar that was written with no marker, and is not a directive. */
export function literalOf(shape: Shape<Leaf> | undefined): Value | undefined {
  if (shape?.kind === "constant") return shape.value;
  if (shape?.kind !== "slot" || shape.slot.tree?.kind !== "literal") return undefined;
  const scalar = scalarOf(shape.slot.text);
  return scalar?.isUnchecked || scalar?.hasUnknownText ? undefined : shape.slot.tree.text;
}
