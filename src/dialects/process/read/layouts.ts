import type { Layout } from "./keys.ts";

const CALL = ["name", "version", "input_schema", "result_schema", "raises"];
const TIMEOUT_MS = /* @__PURE__ */ new Map([["timeout_ms", "timeout"]]);

export const ROOT: Layout = {
  what: "a process",
  keys: ["name", "tasks", "input_schema", "config_schema", "$defs", "output", "output_schema"],
};

export const TASK: Layout = {
  what: "a task",
  keys: ["id", "switch", "action", "output", "output_schema", "on_error", "timeout", "only_once"],
  retired: TIMEOUT_MS,
};

export const ACTIONS = {
  fetch: {
    what: "a fetch action",
    keys: [
      ...["type", "url", "method", "headers", "query", "body", "accepted_status", "responses", "timeout"],
      ...["body_schema", "query_schema"],
    ],
    retired: /* @__PURE__ */ new Map([...TIMEOUT_MS, ["result_schema", "responses"]]),
  },
  external: {
    what: "an external action",
    keys: ["type", "input", "input_schema", "result_schema", "raises", "timeout"],
    retired: TIMEOUT_MS,
  },
  child: { what: "a child action", keys: ["type", "input", ...CALL] },
  child_list: { what: "a child_list action", keys: ["type", "over", ...CALL] },
  child_map: { what: "a child_map action", keys: ["type", "children"] },
  delay: { what: "a delay action", keys: ["type", "for", "until", "tz"] },
} as const satisfies Record<string, Layout>;

export const CHILD_ENTRY: Layout = { what: "an entry of children", keys: ["input", ...CALL] };

export const TIMEOUT: Layout = { what: "a timeout", keys: ["for", "until", "tz"] };

export const SWITCH_CASE: Layout = { what: "a switch case", keys: ["case", "goto", "raise", "panic"] };

export const RULE: Layout = {
  what: "an on_error rule",
  keys: ["code", "case", "retry", "not_reached", "goto", "raise", "panic"],
  retired: /* @__PURE__ */ new Map([["retries", "retry"]]),
};

export const RETRY: Layout = { what: "a retry", keys: ["retries", "attempts", "delay", "factor", "max_delay"] };

export const STOP: Layout = { what: "a raise or panic", keys: ["code", "message", "data"] };
