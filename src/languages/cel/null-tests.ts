// Whether the tests that have been passed on the way to an expression show that it is not null.

import type { Budget } from "../../source/budget.ts";
import type { CelTree, MacroVariable } from "./tree.ts";

/** A root's name or a variable, and then the keys and positions below it. */
export type TestedPath = readonly (string | MacroVariable | bigint)[];

/** Optional steps count as plain ones, and so does `.orValue(null)` after them. */
export function testedPathOf(tree: CelTree): TestedPath | undefined {
  if (tree.kind === "root") return [tree.name];
  if (tree.kind === "variable") return [tree.binding];
  if (tree.kind === "call")
    return tree.name === "orValue" && isNull(tree.args[1]) ? testedPathOf(tree.args[0]) : undefined;
  if (tree.kind !== "select" && tree.kind !== "index") return undefined;
  const step = tree.kind === "select" ? tree.key : stepOf(tree.key);
  const parent = step === undefined ? undefined : testedPathOf(tree.object);
  return parent && step !== undefined ? [...parent, step] : undefined;
}

function stepOf(key: CelTree): bigint | MacroVariable | undefined {
  if (key.kind === "variable") return key.binding;
  return key.kind === "literal" && key.literal.type === "int" ? key.literal.value : undefined;
}

function isNull(tree: CelTree): boolean {
  return tree.kind === "constant" && tree.value === null;
}

function isOtherConstant(tree: CelTree): boolean {
  return tree.kind === "literal" ? tree.literal.value !== "null_type" : tree.kind === "constant" && tree.value !== null;
}

/** Whether `path` cannot be null when `test` gives `verdict`. */
export function rulesOutNull(test: CelTree, verdict: boolean, path: TestedPath, budget: Budget): boolean {
  budget.spend(1 + path.length);
  const shows = (part: CelTree, wanted = verdict): boolean => rulesOutNull(part, wanted, path, budget);
  // Only a map or a list has anything below it. With `isThere`, the last step is known to exist, but may be null.
  const leadsTo = (tree: CelTree, isThere = false): boolean => {
    const tested = testedPathOf(tree) ?? [];
    return tested.length - Number(isThere) >= path.length && path.every((step, at) => step === tested[at]);
  };
  if (test.kind === "and" || test.kind === "or") {
    const bothHold = verdict === (test.kind === "and");
    return bothHold ? shows(test.right) || shows(test.left) : shows(test.right) && shows(test.left);
  }
  if (test.kind === "has") return verdict && leadsTo(test.path, true);
  if (test.kind !== "call") return false;
  const [left, right] = test.args;
  if (test.name === "not") return shows(left, !verdict);
  if (test.name === "hasValue") return verdict && leadsTo(left, true);
  if (test.name === "in")
    return verdict && right.kind === "list" && right.items.every(isOtherConstant) && leadsTo(subjectOf(left));
  if (test.name !== "equal" && test.name !== "notEqual") return false;
  const isShownBy = verdict === (test.name === "equal") ? isOtherConstant : isNull;
  const sideShows = (side: CelTree, other: CelTree): boolean =>
    isShownBy(other) && leadsTo(isNull(other) ? side : subjectOf(side));
  return sideShows(left, right) || sideShows(right, left);
}

/** The `x` of `type(x)`. */
function subjectOf(tree: CelTree): CelTree {
  return tree.kind === "call" && tree.name === "type" ? tree.args[0] : tree;
}
