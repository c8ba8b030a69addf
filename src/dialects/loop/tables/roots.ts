// Which slot may read what. Lint, the queries and the messages all come from this table.

export type ScopeName = "node" | "contract" | "narrative" | "effect" | "event" | "mapping";

const LANE_ROOTS = ["item", "index", "progress"] as const;
const HISTORY_ROOTS = ["previous", "best"] as const;
export type HistoryRoot = (typeof HISTORY_ROOTS)[number];
const ROOTS = ["inputs", "nodes", "generation", ...HISTORY_ROOTS, ...LANE_ROOTS, "trigger", "effect", "event"] as const;
export type Root = (typeof ROOTS)[number];

interface Scope {
  readonly roots: readonly Root[];
  /** Why no other root is there, where the scope has one reason for them all. */
  readonly reason?: string;
}

/** The lane roots also need a fan-out, and `trigger` a start that has one. */
export const SCOPES: Readonly<Record<ScopeName, Scope>> = {
  node: { roots: ["inputs", "nodes", "generation", "previous", "best", ...LANE_ROOTS, "trigger"] },
  contract: { roots: ["inputs", "nodes", "generation", "previous", "best"] },
  narrative: { roots: ["inputs"], reason: "this part of the contract is rendered once, before any node has run" },
  effect: { roots: ["inputs", "effect"], reason: "an effect is rendered apart from the graph" },
  event: {
    roots: ["inputs", "nodes", "event"],
    reason: "a filter is tested when its event arrives, between generations",
  },
  mapping: { roots: ["trigger"], reason: "a mapping makes the inputs, before the run exists" },
};

/** Why a root is unavailable in a scope that gives no reason of its own. */
const HOMES: Readonly<Partial<Record<Root, string>>> = {
  trigger: "it exists only for a trigger or webhook start",
  effect: "it exists only while an effect is rendered",
  event: "it exists only in the filter of an event subscription",
};

export function isRoot(name: string): name is Root {
  return ROOTS.some((root) => root === name);
}

export function isHistoryRoot(name: string): name is HistoryRoot {
  return HISTORY_ROOTS.some((root) => root === name);
}

export function isLaneRoot(name: string): boolean {
  return LANE_ROOTS.some((root) => root === name);
}

export function whyUnavailable(root: Root, scope: ScopeName): string {
  return HOMES[root] ?? SCOPES[scope].reason ?? "it belongs to another kind of slot";
}
