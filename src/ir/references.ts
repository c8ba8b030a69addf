import { appendKey } from "../source/path.ts";
import type { Ir } from "./nodes.ts";
import { MAX_PATH_DEPTH, type PathEntry, type PathStep, PathUse, pathsOf } from "./paths.ts";

/**
 * The context paths that a program reads, sorted, such as `input.items[*].price`. A path that only leads to longer
 * ones is left out, and the context as a whole is `.`.
 */
export function referencesOf(ir: Ir): string[] {
  const paths: string[] = [];
  const list = (entry: PathEntry, path: string, depth: number): void => {
    const isEnd = depth > 0 && (entry.members.size === 0 || depth === MAX_PATH_DEPTH);
    if (isEnd || entry.uses & (PathUse.Whole | PathUse.ComparedDeeply | PathUse.Measured)) paths.push(path || ".");
    if (!isEnd) for (const [step, member] of entry.members) list(member, append(path, step), depth + 1);
  };
  list(pathsOf(ir).context, "", 0);
  return paths.sort();
}

function append(path: string, step: PathStep): string {
  return typeof step === "string" ? appendKey(path, step) : `${path}[${step ?? "*"}]`;
}
