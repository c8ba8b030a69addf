import { isError, type Problem } from "../../../source/diagnostic.ts";
import { listNames, quote, type Suggestion, shorten } from "../../../source/names.ts";
import type { LoopNode } from "../model.ts";
import { unpublishable } from "../rules/shared.ts";
import { nameOf } from "./graph.ts";

export function unknownName(noun: "input" | "node" | "gate" | "root", name: string, suggestion: Suggestion): Problem {
  return { code: "unknown_reference", message: `there is no ${noun} ${quote(name)} here`, ...suggestion };
}

export function unknownGate(id: string, suggestion: Suggestion): Problem {
  return unknownName("gate", id, {
    help: "verdicts come from gate nodes and contract.verification, and there are none",
    ...suggestion,
  });
}

export function unlistedMember(parent: string, key: string, suggestion: Suggestion): Problem {
  return { code: "unknown_reference", message: `${shorten(parent)} has no member ${quote(key)}`, ...suggestion };
}

export function unknownField(parent: string, key: string, suggestion: Suggestion): Problem {
  return { code: "unresolvable_path", message: `${shorten(parent)} has no field ${quote(key)}`, ...suggestion };
}

export function notInPayload(kind: string, key: string, suggestion: Suggestion): Problem {
  return { code: "unresolvable_path", message: `the payload of ${kind} has no field ${quote(key)}`, ...suggestion };
}

export function onlyInNodeEffects(parent: string, key: string, fields: readonly string[]): Problem {
  return {
    code: "unresolvable_path",
    message: `${parent}.${key} exists only in the effects of a node, not in those of the contract`,
    help: `here its fields are ${listNames(fields)}`,
  };
}

export function unavailable(root: string, reason: string, roots: readonly string[]): Problem {
  return {
    code: "unknown_reference",
    message: `${quote(root)} cannot be read here: ${reason}`,
    help: roots.length === 0 ? "use a trigger or webhook start" : `this slot can read ${listNames(roots)}`,
  };
}

export function aliasOutOfReach(name: string, roots: readonly string[]): Problem {
  return unavailable(name, "it is the alias of a fan-out that this slot is not in", roots);
}

export function outsideFanOut(root: string, roots: readonly string[]): Problem {
  return {
    code: "item_outside_fanout",
    message: `no fan-out provides ${quote(root)} here`,
    help: `it reaches the nodes after a fan-out, up to a collect; this slot can read ${listNames(roots) || "nothing"}`,
  };
}

export function readWhole(what: string, members: readonly string[]): Problem {
  return {
    code: "unknown_reference",
    message: `${shorten(what)} cannot be read whole`,
    help: members.length === 0 ? "it has no members" : `go on with one of ${listNames(members)}`,
  };
}

export function progressReadWhole(members: readonly string[]): Problem {
  return { ...readWhole("progress", members), code: "unresolvable_path" };
}

export function presenceOfNode(id: string): Problem {
  const help = `write has(nodes.${shorten(id)}.status)`;
  return unpublishable("unknown_reference", "CompozyOS does not take has() of a whole node", help);
}

export function notFollowed(parent: string, key: string, help: string): Problem {
  return unpublishable("unresolvable_path", `CompozyOS finds no field ${quote(key)} in ${shorten(parent)}`, help);
}

export function effectInAsk(): Problem {
  const message = 'CompozyOS gives no "effect" to the escalation of an ask';
  return unpublishable("unknown_reference", message, "this slot can read inputs");
}

export function optionalInput(name: string): Problem {
  return {
    code: "optional_input_unguarded",
    message: `the input ${quote(name)} may be absent, and then this read fails, even under if, with or default`,
    help: 'give it a default, such as "", or make it required',
  };
}

const DECLARE_OUTPUT = "declare it with produces, output_schema or the tool catalog";

export function undeclaredOutput(node: LoopNode): Problem {
  return {
    code: "output_undeclared",
    message: `the output of ${nameOf(node)} is undeclared, so reads of it cannot be checked`,
    help: DECLARE_OUTPUT,
  };
}

export function belowUndeclaredHistory(node: LoopNode, key: string): Problem {
  return {
    code: "unresolvable_path",
    message: `the output of ${nameOf(node)} is undeclared, so history has no field ${quote(key)} in it`,
    help: DECLARE_OUTPUT,
  };
}

export function notYetRun(node: LoopNode, isReader: boolean): Problem {
  return {
    code: "node_not_upstream",
    message: isReader ? "a node cannot read its own output" : `${nameOf(node)} runs after this node`,
    help: `for the last generation's output, read previous.nodes.${shorten(node.id ?? "")}.output`,
  };
}

export function mayNotHaveRun(node: LoopNode): Problem {
  return {
    code: "node_not_upstream",
    severity: "warning",
    message: `no path of edges leads from ${nameOf(node)} to this node, so it may not have run`,
    help: "add an edge from it",
  };
}

export function laneAmbiguous(node: LoopNode, fanOut: LoopNode): Problem {
  return {
    code: "fanout_lane_ambiguous",
    message: `${nameOf(node)} runs once for each lane of ${nameOf(fanOut)}, and this slot is in none of them`,
    help: "read it inside the fan-out, or read the counts of the collect node",
  };
}

export function historyUnguarded(root: string): Problem {
  return {
    code: "history_unguarded",
    message: `this read fails while ${root} is empty, as it is in the first generation`,
    help: `put it inside {{ with .${root} }} or {{ if .${root}.generation }}`,
  };
}

export function triggerOutsideMapping(): Problem {
  return {
    code: "trigger_outside_mapping",
    message: "CompozyOS does not bind trigger in the slots of a node",
    help: "map the field to an input with the start's input_mapping, and read that input",
  };
}

/** Errors in an event filter share one code. */
export function inEventFilter<Found extends Problem>(found: Found): Found {
  if (!isError(found) || found.code === "watch_events_filter_too_broad") return found;
  return { ...found, code: "watch_events_filter_invalid", message: `${found.message} (${found.code})` };
}
