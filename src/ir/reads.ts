import { appendKey } from "../source/path.ts";
import { KIND_ONLY, type Projection, projection, WHOLE } from "../value/projection.ts";
import type { Ir } from "./nodes.ts";
import { EACH, PathEntry, type PathStep, PathUse, pathsOf } from "./paths.ts";

/** Deeper parts are not told apart, so that a long chain of variables cannot make either walk overflow the stack. */
const MAX_DEPTH = 100;

const NEEDS_ALL = PathUse.Whole | PathUse.ComparedDeeply | PathUse.Conformed;
const NEEDS_SIZE = PathUse.Measured | PathUse.Tested | PathUse.LengthGuarded;

/**
 * The context paths that a program reads, sorted, such as `input.items[*].price`. A path that only leads to longer
 * ones is left out, and the context as a whole is `.`.
 */
export function referencesOf(ir: Ir): string[] {
  const paths: string[] = [];
  const list = (entry: PathEntry, path: string, depth: number): void => {
    const isEnd = depth > 0 && (entry.members.size === 0 || depth === MAX_DEPTH);
    if (isEnd || entry.uses & (PathUse.Whole | PathUse.ComparedDeeply | PathUse.Measured)) paths.push(path || ".");
    if (!isEnd) for (const [step, member] of entry.members) list(member, append(path, step), depth + 1);
  };
  list(pathsOf(ir).context, "", 0);
  return paths.sort();
}

function append(path: string, step: PathStep): string {
  return typeof step === "string" ? appendKey(path, step) : `${path}[${step ?? "*"}]`;
}

/** What must be built of a record for the programs, which name it alike, to behave as they do on all of it. */
export function projectionOf(programs: readonly Ir[]): Projection {
  const context = new PathEntry();
  for (const ir of programs) pathsOf(ir, context);
  return projectionOfPaths(context, programs[0].recordName);
}

export function projectionOfPaths(paths: PathEntry, recordName: string | undefined): Projection {
  const context = project([paths], 0);
  return recordName === undefined ? context : (context.fields.get(recordName) ?? context.others ?? KIND_ONLY);
}

/** The projection that serves several entries at once, as the elements of one array need. */
function project(entries: readonly PathEntry[], depth: number): Projection {
  if (depth === MAX_DEPTH || entries.some((entry) => entry.uses & NEEDS_ALL)) return WHOLE;
  const byKey = new Map<string | typeof EACH, PathEntry[]>();
  for (const [step, member] of entries.flatMap((entry) => [...entry.members])) {
    const key = typeof step === "string" ? step : EACH;
    const group = byKey.get(key) ?? [];
    group.push(member);
    byKey.set(key, group);
  }
  const fields = new Map<string, Projection>();
  let others = entries.some((entry) => entry.uses & NEEDS_SIZE) ? KIND_ONLY : undefined;
  for (const [key, group] of byKey) {
    if (key === EACH) others = project(group, depth + 1);
    else fields.set(key, project(group, depth + 1));
  }
  if (fields.size === 0 && others === undefined) return KIND_ONLY;
  // A named member may be reached as one of the others too. Merging the two could cost 2^depth.
  return fields.size > 0 && others !== undefined && others !== KIND_ONLY ? WHOLE : projection(fields, others);
}
