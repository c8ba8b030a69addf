// The keys that every node has, whatever its kind.

import { HARVEST_KINDS } from "../rules/actions.ts";
import { checkId } from "../rules/ids.ts";
import { checkBackoff, checkDecisions, checkErrorRoute, checkExpiry } from "../rules/lifecycle.ts";
import { NODE_CLASSES } from "../tables/kinds.ts";
import { effectLists, effects } from "./shared.ts";
import {
  boolean,
  choice,
  condition,
  duration,
  integer,
  list,
  map,
  mapping,
  NEEDED,
  required,
  string,
  strings,
  successor,
  text,
  usualChoice,
} from "./terms.ts";

export const EXPIRES = mapping(
  '"expires"',
  "What follows when no answer comes.",
  {
    after: duration("How long to wait.", "duration_invalid", { required: true, missingCode: "wait_shape_invalid" }),
    route: successor("The node to go on with.", "error_route_backward"),
    escalate: effects("Effects for when the time is up."),
  },
  { otherKeys: "wait_shape_invalid", check: checkExpiry },
);

export const RESPONDERS = mapping('"responders"', "Who may answer.", {
  agents: choice("Whether agents may answer.", "allow deny", { code: "responder_policy_invalid" }),
});

export const RETRY = mapping('"retry"', "How the node is tried again after a failure.", {
  max_attempts: integer("The most attempts, the first included."),
  backoff: mapping(
    '"backoff"',
    "The delay between attempts.",
    { base: duration("The first delay."), max: duration("The longest delay.") },
    { check: checkBackoff },
  ),
  non_retryable: strings("The classes of failure that are not tried again."),
  on_failure: usualChoice("Starts a goal's next attempt in a new session.", "fresh_session"),
});

export const SESSION = mapping('"session"', "The agent session that the node works in.", {
  mode: usualChoice("Uses one session for every generation.", "continuous"),
  handle: string("The label of that session."),
  isolated: boolean("Uses a session of its own each time."),
});

export const REVIEW = mapping(
  '"review"',
  "Asks for approval before the action runs.",
  {
    when: condition("The condition under which approval is needed.", "failOnly"),
    prompt: text("What the reviewer is asked."),
    decisions: list(
      "What the reviewer may decide.",
      choice("One decision.", "approve edit reject respond", { code: "review_shape_invalid" }),
      { reportsAtKey: true, check: checkDecisions },
    ),
    responders: RESPONDERS,
    on_reject: mapping(
      '"on_reject"',
      "What follows a rejection.",
      {
        route: successor("The node to go on with.", "error_route_backward", {
          required: true,
          missingCode: "review_shape_invalid",
          marksMapping: true,
        }),
      },
      { otherKeys: "review_shape_invalid" },
    ),
    expires: EXPIRES,
  },
  { otherKeys: "review_shape_invalid" },
);

export const NODE_KEYS = {
  id: string("The node's name, in lower-case snake case.", {
    ...required("node_id_invalid"),
    ...NEEDED,
    typeCode: "node_id_invalid",
    declares: "node",
    check: checkId,
  }),
  class: string("What sort of node it is.", { values: NODE_CLASSES, ...required("unknown_reference"), ...NEEDED }),
  produces: map("The schema of the node's output.", undefined, NEEDED),
  timeout: duration("The longest that one attempt may take."),
  deadline: duration("The longest that all attempts may take."),
  retry: RETRY,
  session: SESSION,
  review: REVIEW,
  harvest: mapping(
    '"harvest"',
    "How a tool's result is collected.",
    {
      kind: string("The way of collecting.", { values: HARVEST_KINDS, takesOthers: true }),
      window: duration("How long to wait for the result.", "invalid_harvest"),
      responder: text("Whose message counts as the result."),
      content_rule: text("What that message must hold: any, json, non_empty, contains:<text> or json_path:<a.b>."),
    },
    { reportsAtKey: true },
  ),
  result_contract: mapping('"result_contract"', "The fields by which the output reports a failure.", {
    failure_field: string("The path that says that it failed.", {
      ...required("result_contract_invalid"),
      marksMapping: true,
    }),
    message_field: string("The path that says why."),
  }),
  on_error: mapping(
    '"on_error"',
    "What follows when the node fails.",
    {
      route: successor("The node to go on with.", "error_route_backward"),
      allow_fail: boolean("Carries on as if it had not failed."),
      effects: effects("Effects for when the node fails."),
    },
    { ...NEEDED, check: checkErrorRoute },
  ),
  on_eval_error: choice("What follows if the node's condition fails. The default is fail.", "fail exit", {
    takesOthers: true,
    typeCode: "eval_error_policy_invalid",
    ...NEEDED,
  }),
  ...effectLists({
    on_retry: "the node is tried again",
    on_success: "the node succeeds",
    on_pause: "the node pauses",
    on_timeout: "the node times out",
    on_cancel: "the node is canceled",
    on_quarantine: "the node is quarantined",
  }),
};
