// A node of each kind, and the graph that holds them.

import type { ListLayout, VariantsLayout } from "../../layout.ts";
import { eventsMisplaced } from "../messages/structure.ts";
import { goalRetryProblem } from "../rules/goals.ts";
import { unpublishable } from "../rules/shared.ts";
import { classOfKind, KINDS, type KindName, TOOL_ID } from "../tables/kinds.ts";
import * as actions from "./actions.ts";
import { CONTRACT } from "./contract.ts";
import * as controls from "./controls.ts";
import { NODE_KEYS } from "./lifecycle.ts";
import {
  any,
  type LoopKeys,
  type LoopMapping,
  type LoopTraits,
  list,
  map,
  mapping,
  NEEDED,
  required,
  string,
} from "./terms.ts";

const NAMES_AN_END = { ...required("unknown_reference"), ...NEEDED, marksMapping: true, refersTo: "node" } as const;
const EDGE = mapping(
  "an edge",
  "Says that one node runs after another.",
  { from: string("The node that runs first.", NAMES_AN_END), to: string("The node that follows.", NAMES_AN_END) },
  NEEDED,
);

const HAS_NODES = { ...required("non_terminating_structure"), ...NEEDED, marksMapping: true };

/** `address` is what the addresses of its nodes start with, if not that of their list. */
export function graph(noun: string, doc: string, address?: string) {
  const nodes: ListLayout<LoopTraits> = {
    type: "list",
    doc: "The nodes. The edges give their order.",
    ...HAS_NODES,
    namedBy: "id",
    address,
    // A sub-loop holds nodes, so this is looked up only once they have been described.
    get item() {
      return NODE;
    },
  };
  return mapping(noun, doc, { nodes, edges: list("The order of the nodes.", EDGE, NEEDED) }, HAS_NODES);
}

export const BODY = graph("the body", "The sub-loop's own graph.");

const OWN_KEYS: Readonly<Record<KindName, readonly [doc: string, keys: LoopKeys]>> = {
  "run-agent": ["Gives an agent one prompt.", actions.RUN_AGENT],
  goal: ["Lets an agent work until its judges are content.", actions.GOAL],
  "run-loop": ["Runs another Loop.", actions.RUN_LOOP],
  transform: ["Builds an output from paths, templates and literals.", actions.TRANSFORM],
  tool: ["Calls a tool.", actions.TOOL],
  "fan-out": ["Runs the nodes after it once for each element of a list.", controls.FAN_OUT],
  collect: ["Ends the lanes of a fan-out.", {}],
  branch: ["Goes on only if a condition is true.", controls.BRANCH],
  route: ["Picks one of its edges.", controls.ROUTE],
  gate: ["Judges the work so far.", controls.GATE],
  ask: ["Asks a person or an agent.", controls.ASK],
  wait: ["Waits for a time or an event.", controls.WAIT],
  "sub-loop": ["Repeats a graph of its own.", { body: BODY, contract: CONTRACT }],
  input: ["Gives the value of an input.", controls.INPUT],
  "file-import": ["Reads files.", controls.FILE_IMPORT],
  "watch-source": ["Watches something outside CompozyOS.", controls.WATCH_SOURCE],
  "watch-events": ["Waits for events of CompozyOS.", controls.WATCH_EVENTS],
};

/** A key that is refused on one kind, although other kinds have it. */
const REFUSED_ON: Readonly<Partial<Record<KindName, LoopMapping["refused"]>>> = {
  goal: { deadline: goalRetryProblem("deadline") },
  "watch-events": {
    watch: unpublishable("watch_events_shape_invalid", 'a watch-events node has no "watch"', 'list its "events"'),
  },
};

/** Keys of one kind that are refused on the others. */
const REFUSED = {
  events: eventsMisplaced(),
  on_parent_close: unpublishable("parent_close_invalid", 'only a run-loop node has "on_parent_close"', "remove it"),
};

const KIND = string("What the node does: a built-in kind of its class, or for an action the id of a tool.", {
  values: Object.values(KINDS).flat(),
  takesOthers: true,
  ...NEEDED,
});
const PARAMS = map("What the node is given.", undefined, { refused: actions.REFUSED_PARAMS });

const MISPLACED_REVIEW: LoopMapping = {
  ...NODE_KEYS.review,
  check: (review) =>
    review.reportAtKey(unpublishable("review_shape_invalid", 'only an action has a "review"', "use a gate or an ask")),
};

function nodeOfKind(kind: KindName): LoopMapping {
  const [doc, own] = OWN_KEYS[kind];
  const { id, class: nodeClass, ...common } = NODE_KEYS;
  const review = (classOfKind(kind) ?? "action") === "action" ? common.review : MISPLACED_REVIEW;
  const all = { id, class: nodeClass, kind: { ...KIND, required: true }, params: PARAMS, ...common, review, ...own };
  const keys = Object.fromEntries(Object.entries(all).filter(([key]) => !REFUSED_ON[kind]?.[key]));
  const noun = `${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind} node`;
  return mapping(noun, doc, keys, { scope: "node", ...NEEDED, refused: { ...REFUSED, ...REFUSED_ON[kind] } });
}

const TOOL_NODE = nodeOfKind("tool");
const KEYS_OF_ANY_KIND = Object.values(OWN_KEYS).flatMap(([, own]) => Object.entries(own));

export const NODE: VariantsLayout<LoopTraits> = {
  type: "variants",
  doc: "One step of the graph.",
  ...NEEDED,
  key: "kind",
  variants: Object.fromEntries(Object.values(KINDS).flatMap((kinds) => kinds.map((kind) => [kind, nodeOfKind(kind)]))),
  byPattern: { pattern: TOOL_ID, layout: TOOL_NODE },
  otherwise: mapping(
    "a node",
    "A node of no known kind.",
    { ...Object.fromEntries(KEYS_OF_ANY_KIND.map(([key, { doc }]) => [key, any(doc)])), ...NODE_KEYS, kind: KIND },
    { scope: "node", ...NEEDED },
  ),
};

/** A node whose class or kind is faulty still has the keys that every node has. */
export function nodeLayout(kind: KindName | undefined): LoopMapping {
  return kind === "tool" ? TOOL_NODE : kind ? NODE.variants[kind] : NODE.otherwise;
}
