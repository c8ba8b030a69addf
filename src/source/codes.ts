// Every diagnostic code, with what it means. A new one is a row here and an entry on a diagnostics page.
// The errors are a table of their own because only `isCode` reads it, so a bundle of `compile` leaves it out.

/** An error fails lint; a warning does not. */
export type Severity = "error" | "warning";

/** The stable name of a kind of fault. */
export type Code = keyof typeof ERRORS | keyof typeof WARNINGS;

export const ERRORS = {
  // One slot, when compiling.
  invalid_syntax: "The source does not parse",
  invalid_schema: "A schema is faulty",
  unknown_reference: "A name does not exist",
  unresolvable_path: "A field is not declared",
  nullable_value: "A value may be null",
  type_mismatch: "A value has the wrong type",
  condition_not_bool: "A condition is not a boolean",
  condition_too_costly: "A condition costs too much",

  // The data.
  invalid_json: "The data is not JSON",
  invalid_context: "The data breaks its schema",
  missing_key: "The data lacks a key",
  division_by_zero: "Division by zero",
  limit_exceeded: "A limit was passed",

  // A call of the library.
  invalid_option: "An option is faulty",
  invalid_state: "A call comes at the wrong time",
  unknown_definition: "No definition has that name",
  unknown_address: "Nothing is at that address",
  wasm_unavailable: "WebAssembly cannot run",

  // A file, in either dialect.
  unreadable_file: "A file that may hold a definition cannot be read",
  invalid_definition: "A definition is malformed",
  unknown_key: "A mapping does not take this key",
  duplicate_id: "A name is used twice",
  unquoted_slot: "A slot needs quotes",
  ambiguous_scalar: "An unquoted value has no one certain meaning",

  // A snapshot.
  invalid_snapshot: "A snapshot is cut or damaged",
  unsupported_snapshot: "A snapshot has a later format",
  definition_changed: "A snapshot is of another definition",

  // A scenario.
  invalid_scenario: "A scenario is malformed",
  scenario_failed: "A run is not as its scenario expects",

  // A process.
  invalid_route: "A route is faulty",
  unreachable_task: "No path leads to a task",
  not_available: "A name cannot be read here",
  untyped_result: "A result is read but not declared",
  unsafe_retry: "A retry may repeat an only_once action",
  child_mismatch: "A call does not fit its child",
  unraisable_code: "No child raises this code",
  unknown_directive: "No resolver takes a directive",
  missing_file: "A directive names a file that is not there",
  directive_cycle: "A file reaches itself through $process",
  unresolved_directive: "Evaluation needs the value of a directive",

  // A Loop.
  item_outside_fanout: "A lane's name is read outside a fan-out",
  node_id_invalid: "A node's id is faulty",
  duplicate_node_id: "Two nodes have one id",
  cycle: "The edges form a cycle",
  unreachable_node: "No source leads to a node",
  non_terminating_structure: "A graph has no nodes",
  unknown_action_kind: "No action has this kind",
  unknown_control_kind: "No control has this kind",
  unknown_source_kind: "No source has this kind",
  fan_out_unbounded: "A fan-out has no bound",
  route_default_missing: "A route has no default",
  route_target_invalid: "A route's target has no edge",
  eval_error_policy_invalid: "on_eval_error does not apply",
  input_type_required: "An input has no type",
  input_type_invalid: "An input's type is unknown",
  input_field_unknown: "An input does not take this key",
  input_ref_required: "A ref input names no kind",
  input_ref_kind_invalid: "A ref's kind is unknown",
  input_enum_invalid: "An input's enum is faulty",
  input_default_invalid: "A default does not fit its input",
  input_validation: "A value does not fit its input",
  watch_events_subscription_required: "No events are listed",
  watch_events_shape_invalid: "An event source is malformed",
  watch_events_kind_unknown: "No event has this kind",
  watch_events_filter_invalid: "An event filter is faulty",
  watch_events_filter_too_broad: "A subscription takes every record",
  start_input_mapping_invalid: "A start's mapping is faulty",
  effect_shape_invalid: "An effect is malformed",
  iteration_name_conflict: "A fan-out's alias is taken",
  unsafe_command_interpolation: "A value could become shell syntax",
  node_not_upstream: "A node is read before it has run",
  predicate_evaluation_failed: "A condition could not be evaluated",

  // A Loop, as CompozyOS checks it when publishing.
  unknown_parameter: "no_progress does not take this key",
  retired_key: "A key has been retired",
  unknown_terminal_state: "No run ends in this state",
  duration_invalid: "A duration is faulty",
  timeout_exceeds_deadline: "One attempt may take longer than all",
  error_route_backward: "No edge leads to a route's target",
  error_route_conflict: "A failure is both routed and allowed",
  route_action_removed: "The outcome branch has been removed",
  route_mapping_invalid: "A gate's outcome is faulty",
  verdict_policy_requires_judge: "Nobody can ask for a revision",
  gate_max_revisions_ceiling_exceeded: "A gate allows too many revisions",
  metric_single: "A Loop has a second metric",
  metric_machine_criterion_required: "A human criterion has a metric",
  metric_direction_required: "A metric has no direction",
  metric_direction_invalid: "A metric's direction is unknown",
  metric_min_delta_invalid: "A metric's min_delta is negative",
  strategy_threshold_invalid: "A fan-out's strategy is faulty",
  strategy_coverage_undeclared: "best_effort does not accept missing lanes",
  goal_objective_required: "A goal has no objective",
  goal_on_exhausted_invalid: "A goal's on_exhausted is unknown",
  goal_max_turns_required: "A goal has no turns",
  goal_judge_required: "A goal's judges are missing or incomplete",
  goal_human_judge_unsupported: "A person judges a goal",
  goal_output_status_missing_blocked: "A goal cannot report that it is blocked",
  session_spec_ambiguous: "A session is not continuous or isolated",
  continuous_forbids_parallel: "A continuous goal runs in parallel",
  continuous_handle_reused: "Two goals share a session",
  retry_on_goal_node: "A goal does not take this key",
  retry_max_unsupported: "A retry has max for max_attempts",
  retry_fresh_session_requires_continuous: "on_failure does not apply",
  wait_shape_invalid: "A wait, ask or expiry is malformed",
  ask_expect_required: "An ask has no schema for its answer",
  responder_policy_invalid: "responders.agents is unknown",
  review_shape_invalid: "A review is malformed",
  review_respond_schema_required: "A response has no schema",
  request_entity_kind_invalid: "x-compozy-kind is faulty",
  result_contract_invalid: "A result contract names no declared field",
  parent_close_invalid: "on_parent_close is faulty",
  invalid_harvest: "A harvest is faulty",
  network_participation_invalid: "network_participation is faulty",
  loop_requires_live: "A local Loop uses a network tool",
  environment_invalid: "An environment is faulty",
  environment_unsupported: "This kind of node has no environment",
  environment_cwd_removed: "cwd has been removed",
  runtime_validation: "A runtime is faulty",
  file_import_parse_required: "A file import does not say how to parse",
  watch_kind_required: "A watch has no kind",
  child_input_invalid: "A child does not take this input",
  tool_params_invalid: "A tool does not take these arguments",
};

export const WARNINGS = {
  // One slot, when compiling.
  null_unguarded: "A value that may be null is used with no test",
  enum_mismatch: "A value is none of the choices",
  default_ignored: "A key's default breaks its own schema",

  // A file, in either dialect.
  unused_allowance: "A comment allows a warning that is not there",

  // A process.
  comparison_constant: "The sides of a comparison can never be equal",
  marker_missing: "A path is only text without its marker",
  impossible_code: "A task cannot fail with this code",
  shadowed_rule: "Earlier rules take every error of this one",
  unknown_method: "A method is not one of HTTP's",
  required_undeclared: "A required key is not among the properties",
  object_emptied: "An object loses all of its keys",
  key_dropped: "An earlier branch of a union loses a key",
  trailing_newline: "A URL or header ends in a line break",
  always_null: "A value is always null",
  unknown_process: "A child is not loaded",

  // A Loop.
  template_in_literal: "A template is never rendered",
  fanout_lane_ambiguous: "A lane's output is read outside it",
  history_unguarded: "History is read before there is any",
  trigger_outside_mapping: "A node reads the trigger",
  predicate_cost_warning: "A condition is near its cost limit",

  // A Loop, as CompozyOS checks it when publishing.
  error_route_dead: "An error route is never taken",
  strategy_wait_all_equivalent: "best_effort needs every lane",
  wait_expiry_without_path: "Nothing follows an expiry",
  child_input_missing: "A child's required input is left out",
  unknown_loop: "A child Loop is not loaded",
  output_undeclared: "An undeclared output is read",
  optional_input_unguarded: "A template reads an input that may be absent",
  empty_history_differs: "CompozyOS decides otherwise in generation 1",
  number_type_varies: "Arithmetic may differ in CompozyOS",
  schema_ambiguous: "A schema reads in two ways",
};

/** Errors that are only warnings where the fault is not certain to break a run. */
const MAY_WARN: readonly Code[] = ["unknown_key", "node_not_upstream"];

export function isCode(name: string): name is Code {
  return Object.hasOwn(ERRORS, name) || Object.hasOwn(WARNINGS, name);
}

export function severityOf(code: Code): Severity {
  return code in WARNINGS ? "warning" : "error";
}

/** The codes that can be allowed. */
export function warningCodes(): Code[] {
  return [...(Object.keys(WARNINGS) as Code[]), ...MAY_WARN];
}
