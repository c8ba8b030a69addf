import { KIND_ONLY, type Projection, projection, WHOLE } from "../value/projection.ts";
import type { Ir } from "./nodes.ts";
import { EACH, MAX_PATH_DEPTH, PathEntry, PathUse, pathsOf } from "./paths.ts";

const NEEDS_ALL = PathUse.Whole | PathUse.ComparedDeeply | PathUse.Conformed;
const NEEDS_SIZE = PathUse.Measured | PathUse.Tested | PathUse.LengthGuarded;

/** The parts of a record that must be built for these programs to run. They all have the same `recordName`. */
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
  if (depth === MAX_PATH_DEPTH || entries.some((entry) => entry.uses & NEEDS_ALL)) return WHOLE;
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
