import { type CelTree, subtreesOf } from "./tree.ts";

/** The roots of the context that a condition mentions. A macro's variable is not one. */
export function rootsOf(tree: CelTree, found = new Set<string>()): Set<string> {
  if (tree.kind === "root") found.add(tree.name);
  for (const subtree of subtreesOf(tree)) rootsOf(subtree, found);
  return found;
}

/** The operands of the `&&` at the top of a condition, or else the condition itself. */
export function conjunctsOf(tree: CelTree, found: CelTree[] = []): CelTree[] {
  if (tree.kind !== "and") found.push(tree);
  else conjunctsOf(tree.right, conjunctsOf(tree.left, found));
  return found;
}

/** The names in a plain path such as `event.session_id` or `a['b']`. */
export function pathOf(tree: CelTree): string[] | undefined {
  if (tree.kind === "root") return [tree.name];
  if (tree.kind !== "select") return undefined;
  const path = pathOf(tree.object);
  path?.push(tree.key);
  return path;
}
