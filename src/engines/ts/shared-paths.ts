// Slots tend to read the same paths, or paths that start alike. Each of those is read once a call.

import { childrenOf, type Part } from "../../ir/children.ts";
import { isFormula, termsOf } from "../../ir/formula.ts";
import type { Guard, Ir, Node } from "../../ir/nodes.ts";
import { type FieldRead, isFieldRead } from "./paths.ts";

/** The reads that give the same value, and the paths that go on from them. */
interface SharedPath {
  readonly reads: FieldRead[];
  readonly longer: Map<string, SharedPath[]>;
}

/** A key that is read in more ways than this is not worth the search. */
const MAX_WAYS = 4;

/** For each read whose value another needs too, the variable that holds it. They follow the program's own. */
export function sharedPathsOf(ir: Ir): { variableOf: ReadonlyMap<Node, number>; variables: number } {
  const context: SharedPath = { reads: [], longer: new Map() };
  const variableOf = new Map<Node, number>();
  let variables = ir.variables;

  function visit(part: Part): SharedPath | undefined {
    if (part.op === "context") return context;
    if (!isFieldRead(part)) {
      evaluatedIn(part).forEach(visit);
      return undefined;
    }
    const parent = visit(part.object);
    const path = parent && extend(parent, part);
    if (path && path.reads.push(part) > 1) {
      const variable = variableOf.get(path.reads[0]) ?? variables++;
      variableOf.set(path.reads[0], variable).set(part, variable);
    }
    return path;
  }

  visit(ir.root);
  return { variableOf, variables };
}

/** A formula evaluates an operand once, however often it is written. */
function evaluatedIn(part: Part): readonly Part[] {
  return isFormula(part) ? termsOf(part).flatMap((term) => (term.op === "operand" ? term.node : [])) : childrenOf(part);
}

function extend(parent: SharedPath, read: FieldRead): SharedPath | undefined {
  const ways = parent.longer.get(read.key) ?? [];
  const known = ways.find(({ reads }) => readAlike(reads[0], read));
  if (known || ways.length === MAX_WAYS) return known;
  const path: SharedPath = { reads: [], longer: new Map() };
  parent.longer.set(read.key, [...ways, path]);
  return path;
}

function readAlike(one: FieldRead, other: FieldRead): boolean {
  return one.op === other.op && isDeclaredOnly(one) === isDeclaredOnly(other) && guardAlike(one.guard, other.guard);
}

function isDeclaredOnly(read: FieldRead): boolean {
  return read.op === "fieldOrNull" && read.declaredOnly === true;
}

function guardAlike(one: Guard | undefined, other: Guard | undefined): boolean {
  return one?.schema === other?.schema && one?.whole === other?.whole && one?.required === other?.required;
}
