import { IrBuilder, shapeNode } from "../../ir/builder.ts";
import type { Ir, Node } from "../../ir/nodes.ts";
import { lowerExpr } from "../../languages/expr/lower.ts";
import { mapShape, type Shape } from "../../value/shape.ts";
import type { Leaf } from "./model.ts";

/** Only a definition with no errors is lowered, so every leaf has a tree. */
export function lowerShape(shape: Shape<Leaf>): Ir {
  const builder = new IrBuilder();
  const lowerLeaf = ({ text, tree }: Leaf): Node =>
    tree ? lowerExpr(tree, text, builder, { setting: "process", roots: "optional" }) : { op: "constant", value: null };
  return builder.finish(shapeNode(mapShape(shape, lowerLeaf)));
}
