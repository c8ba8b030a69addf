// A Loop's graph as plain data, read from its document, with what makes the run follow each edge.

import { cached } from "../../dialects/cached.ts";
import { getOwn, isArray, isObject, keysOf } from "../../value/kind.ts";
import type { Value, ValueObject } from "../../value/value.ts";

export interface GraphNode {
  readonly id: string;
  readonly kind: string;
  readonly fields: ValueObject;
  readonly exits: readonly NodeExit[];
}

export interface NodeExit {
  readonly to: string;
  /** The condition, or the mishap, that leads this way. */
  readonly label?: string;
  /** Followed only when the node fails, expires or is rejected. */
  readonly isErrorRoute: boolean;
}

/** Where a node names the successor for a mishap. */
const ERROR_ROUTES: readonly (readonly [label: string, path: string])[] = [
  ["error", "on_error.route"],
  ["expired", "expires.route"],
  ["expired", "params.expires.route"],
  ["review expired", "review.expires.route"],
  ["rejected", "review.on_reject.route"],
];

/** What is at a dotted path, if all that is on the way is a mapping. */
export function valueAt(root: Value | undefined, path: string): Value | undefined {
  return path.split(".").reduce((value, key) => (isObject(value) ? getOwn(value, key) : undefined), root);
}

export function textAt(root: Value | undefined, path: string): string | undefined {
  const value = valueAt(root, path);
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** The nodes of a `graph` or a sub-loop's `body`, in the order of the file. */
export function nodesOf(graph: Value | undefined): GraphNode[] {
  const targets = new Map<Value, Set<string>>();
  for (const { from, to } of mappingsAt(graph, "edges")) {
    if (typeof to === "string") cached(targets, from, () => new Set<string>()).add(to);
  }
  return mappingsAt(graph, "nodes").map((fields) => {
    const id = textAt(fields, "id") ?? "";
    const exits = Array.from(targets.get(id) ?? [], (to) => exitTo(to, fields));
    return { id, kind: textAt(fields, "kind") ?? "", fields, exits };
  });
}

/** A contract's `stop_when`, in either of its forms. */
export function stopConditionOf(holder: Value | undefined): string | undefined {
  return textAt(holder, "contract.stop_when") ?? textAt(holder, "contract.stop_when.expr");
}

function mappingsAt(root: Value | undefined, path: string): ValueObject[] {
  const list = valueAt(root, path);
  return isArray(list) ? list.filter(isObject) : [];
}

function exitTo(to: string, node: ValueObject): NodeExit {
  const results = valueAt(node, "on_result");
  const verdicts = (isObject(results) ? keysOf(results) : []).filter((key) => textAt(results, `${key}.route`) === to);
  const mishaps = ERROR_ROUTES.filter(([, path]) => textAt(node, path) === to).map(([label]) => label);
  const conditions = [
    textAt(node, "condition"),
    ...mappingsAt(node, "routes").map((route) => (route.to === to ? textAt(route, "when") : undefined)),
    node.default === to ? "default" : undefined,
  ].filter((condition) => condition !== undefined);
  const reasons = [...conditions, ...verdicts, ...mishaps];
  const isErrorRoute = conditions.length === 0 && reasons.length > 0 && !verdicts.includes("pass");
  return { to, label: reasons.join(", ") || undefined, isErrorRoute };
}
