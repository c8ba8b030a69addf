export const NODE_CLASSES = ["action", "control", "source"] as const;
export type NodeClass = (typeof NODE_CLASSES)[number];

/** The kinds of each class. An action's kind may also be the id of a tool. */
export const KINDS = {
  action: ["run-agent", "goal", "run-loop", "transform"],
  control: ["fan-out", "collect", "branch", "route", "gate", "ask", "wait", "sub-loop"],
  source: ["input", "file-import", "watch-source", "watch-events"],
} as const satisfies Record<NodeClass, readonly string[]>;

export type KindName = (typeof KINDS)[NodeClass][number] | "tool";

export const TOOL_ID = /^(?:compozy|ext|mcp)__./;

/** The JSON that an input holds. */
export type InputForm = "string" | "number" | "boolean" | "runtime";

/** The types of input. */
export const INPUT_FORMS: Readonly<Record<string, InputForm>> = {
  string: "string",
  number: "number",
  boolean: "boolean",
  file: "string",
  agent: "string",
  ref: "string",
  runtime: "runtime",
};

export const REF_KINDS = ["skill", "loop", "worktree", "session", "workspace", "secret"];

/** The starts that have a `trigger` to read. */
export const TRIGGERED_STARTS = ["trigger", "webhook"];
export const START_KINDS = [
  ...["manual", "cli", "http", "uds", "native_tool", "schedule"],
  ...TRIGGERED_STARTS,
  ...["network", "extension"],
];

export function classOfKind(kind: string): NodeClass | undefined {
  return NODE_CLASSES.find((nodeClass) => KINDS[nodeClass].some((known) => known === kind));
}
