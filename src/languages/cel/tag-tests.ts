// Which members of a union are left once a test of its discriminating field has been passed.

import type { Budget } from "../../source/budget.ts";
import { narrowByTag } from "../../types/narrow.ts";
import { type Type, unionOf } from "../../types/type.ts";
import type { Value } from "../../value/value.ts";
import { type TestedPath, testedPathOf } from "./null-tests.ts";
import type { CelTree } from "./tree.ts";

/** The type of the object at `path` when `test` gives `verdict`. The empty path is the context. */
export function selectedBy(test: CelTree, verdict: boolean, path: TestedPath, type: Type, budget: Budget): Type {
  budget.spend(1 + path.length);
  const select = (part: CelTree, from: Type, wanted = verdict): Type => selectedBy(part, wanted, path, from, budget);
  if (test.kind === "and" || test.kind === "or") {
    if (verdict === (test.kind === "and")) return select(test.right, select(test.left, type));
    const sides = [select(test.left, type), select(test.right, type)];
    return sides.includes(type) ? type : unionOf(sides);
  }
  if (test.kind !== "call") return type;
  const [left, right] = test.args;
  if (test.name === "not") return select(left, type, !verdict);
  const byTag = (field: CelTree, others: readonly CelTree[]): Type => {
    const tested = testedPathOf(field) ?? [];
    const key = tested.at(-1);
    const isTag =
      typeof key === "string" && tested.length === path.length + 1 && path.every((step, at) => step === tested[at]);
    if (!isTag) return type;
    budget.spend(type.members.length * others.length);
    const values = others.map(literalOf).filter((value) => value !== undefined);
    return values.length === others.length
      ? narrowByTag(type, key, values, verdict !== (test.name === "notEqual"))
      : type;
  };
  if (test.name === "in") return right.kind === "list" ? byTag(left, right.items) : type;
  if (test.name !== "equal" && test.name !== "notEqual") return type;
  return literalOf(left) === undefined ? byTag(left, [right]) : byTag(right, [left]);
}

function literalOf(tree: CelTree): Value | undefined {
  if (tree.kind === "literal") return tree.literal.type === "int" ? tree.literal.value : undefined;
  return tree.kind === "constant" ? (tree.value ?? undefined) : undefined;
}
