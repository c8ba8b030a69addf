import type { Code } from "../../../source/codes.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import { listNames, quote, type Suggestion } from "../../../source/names.ts";
import type { LoopNode } from "../model.ts";

export function nameOf(node: LoopNode): string {
  return node.id === undefined ? "a node with no id" : quote(node.id);
}

export function duplicateId(id: string): Problem {
  return { code: "duplicate_node_id", message: `an earlier node has the id ${quote(id)}`, help: "rename one of them" };
}

export function unknownEnd(id: string, suggestion: Suggestion): Problem {
  return {
    code: "unknown_reference",
    message: `this edge names ${quote(id)}, which is no node of its graph`,
    ...suggestion,
  };
}

export function cycle({ from, to }: { readonly from: LoopNode; readonly to: LoopNode }): Problem {
  return {
    code: "cycle",
    message: `the edge from ${nameOf(from)} to ${nameOf(to)} lies on a cycle`,
    help: "remove an edge: a Loop repeats by generations, and reads the last one through previous",
  };
}

export function unreachable(node: LoopNode, hasFollowers: boolean): Problem {
  return {
    code: "unreachable_node",
    message: `no source node leads to ${nameOf(node)}${hasFollowers ? ", or to the nodes that only it leads to" : ""}`,
    help: "add an edge to it, or remove it",
  };
}

export function leftEmpty(key: string, missing: Problem): Problem {
  return { ...missing, message: `${quote(key)} must not be empty` };
}

export function targetHasNoEdge(id: string, code: Code = "route_target_invalid", suggestion: Suggestion = {}): Problem {
  return { code, message: `no edge leads from this node to ${quote(id)}`, help: "add that edge", ...suggestion };
}

export function targetRepeated(id: string): Problem {
  return {
    code: "route_target_invalid",
    message: `this route names ${quote(id)} twice`,
    help: "name each target once, and join its conditions with ||",
  };
}

export function targetsUnnamed(ids: readonly string[]): Problem {
  return {
    code: "route_target_invalid",
    message: `an edge leads from this route to ${listNames(ids)}, but no "to" or "default" does`,
    help: "add a route for each such edge, or remove the edge",
  };
}

export function collectionIsConstant(): Problem {
  return {
    code: "fan_out_unbounded",
    message: "this collection has no reference in it",
    help: 'read a list, such as "{{ .nodes.scan.output.files }}"',
  };
}

export function collectionNotList(found: string): Problem {
  return {
    code: "type_mismatch",
    message: `a collection must be a list, or a string that holds a JSON list, but this is ${found}`,
  };
}

function aliasConflict(name: string, why: string, help = "choose another name"): Problem {
  return { code: "iteration_name_conflict", message: `the alias ${quote(name)} ${why}`, help };
}

export function aliasMalformed(name: string): Problem {
  return aliasConflict(name, "does not look like a node id", "use a-z, 0-9 and _, and start with a letter");
}

export function aliasReserved(name: string): Problem {
  return aliasConflict(name, "is a name that slots already use");
}

export function aliasIsTwin(name: string): Problem {
  return aliasConflict(name, "is given to both the item and the index");
}

export function aliasEnclosing(name: string, outer: LoopNode): Problem {
  return aliasConflict(name, `is taken by the enclosing fan-out ${nameOf(outer)}`);
}
