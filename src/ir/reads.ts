import { appendKey } from "../source/path.ts";
import { KIND_ONLY, type Projection, projection, WHOLE } from "../value/projection.ts";
import { EACH, type Footprint, footprintOf, type Step } from "./footprint.ts";
import type { Ir } from "./nodes.ts";

/** Deeper parts are not told apart, so that a long chain of variables cannot make either walk overflow the stack. */
const MAX_DEPTH = 100;

/**
 * The context paths that a program reads, sorted, such as `input.items[*].price`. A path that only leads to longer
 * ones is left out, and the context as a whole is `.`.
 */
export function referencesOf(ir: Ir): string[] {
  const paths: string[] = [];
  const list = (place: Footprint, path: string, depth: number): void => {
    const isEnd = depth > 0 && (place.members.size === 0 || depth === MAX_DEPTH);
    if (isEnd || place.usedWhole || place.measured) paths.push(path || ".");
    if (!isEnd) for (const [step, member] of place.members) list(member, append(path, step), depth + 1);
  };
  list(footprintOf(ir), "", 0);
  return paths.sort();
}

function append(path: string, step: Step): string {
  return typeof step === "string" ? appendKey(path, step) : `${path}[${step ?? "*"}]`;
}

/** What must be built of a context for the program to behave as it does on all of it. */
export function projectionOf(ir: Ir): Projection {
  return project([footprintOf(ir)], 0);
}

/** The projection that serves several places at once, as the elements of one array need. */
function project(places: readonly Footprint[], depth: number): Projection {
  if (depth === MAX_DEPTH || places.some((place) => place.usedWhole || place.conformed)) return WHOLE;
  const byKey = new Map<string | typeof EACH, Footprint[]>();
  for (const [step, member] of places.flatMap((place) => [...place.members])) {
    const key = typeof step === "string" ? step : EACH;
    const group = byKey.get(key) ?? [];
    group.push(member);
    byKey.set(key, group);
  }
  const fields = new Map<string, Projection>();
  let others = places.some((place) => place.counted || place.measured) ? KIND_ONLY : undefined;
  for (const [key, group] of byKey) {
    if (key === EACH) others = project(group, depth + 1);
    else fields.set(key, project(group, depth + 1));
  }
  if (fields.size === 0 && others === undefined) return KIND_ONLY;
  // A named member may be reached as one of the others too. Merging the two could cost 2^depth.
  return fields.size > 0 && others !== undefined && others !== KIND_ONLY ? WHOLE : projection(fields, others);
}
