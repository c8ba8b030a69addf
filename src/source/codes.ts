/** An error fails lint; a warning does not. */
export type Severity = "error" | "warning";

export interface CodeRow {
  readonly severity: Severity;
  /** An error that is only a warning where the fault is not certain to break a run. */
  readonly mayWarn?: boolean;
  /** What the code means, in a few words. */
  readonly title: string;
}

/** Every diagnostic code. A new one is a row here and an entry on a diagnostics page. */
export const CODES = {
  // One slot, when compiling.
  invalid_syntax: { severity: "error", title: "The source does not parse" },
  invalid_schema: { severity: "error", title: "A schema is faulty" },
  unknown_reference: { severity: "error", title: "A name does not exist" },
  unresolvable_path: { severity: "error", title: "A field is not declared" },
  nullable_value: { severity: "error", title: "A value may be null" },
  type_mismatch: { severity: "error", title: "A value has the wrong type" },
  condition_not_bool: { severity: "error", title: "A condition is not a boolean" },
  condition_too_costly: { severity: "error", title: "A condition costs too much" },
  null_unguarded: { severity: "warning", title: "A value that may be null is used with no test" },
  enum_mismatch: { severity: "warning", title: "A value is none of the choices" },

  // The data.
  invalid_json: { severity: "error", title: "The data is not JSON" },
  invalid_context: { severity: "error", title: "The data breaks its schema" },
  missing_key: { severity: "error", title: "The data lacks a key" },
  division_by_zero: { severity: "error", title: "Division by zero" },
  limit_exceeded: { severity: "error", title: "A limit was passed" },

  // A call of the library.
  invalid_option: { severity: "error", title: "An option is faulty" },
  invalid_state: { severity: "error", title: "A call comes at the wrong time" },
  unknown_definition: { severity: "error", title: "No definition has that name" },
  unknown_address: { severity: "error", title: "Nothing is at that address" },
  wasm_unavailable: { severity: "error", title: "WebAssembly cannot run" },

  // A file, in either dialect.
  unreadable_file: { severity: "error", title: "A file that may hold a definition cannot be read" },
  unused_allowance: { severity: "warning", title: "A comment allows a warning that is not there" },
  invalid_definition: { severity: "error", title: "A definition is malformed" },
  unknown_key: { severity: "error", mayWarn: true, title: "A mapping does not take this key" },
  duplicate_id: { severity: "error", title: "A name is used twice" },
  unquoted_slot: { severity: "error", title: "A slot needs quotes" },
  ambiguous_scalar: { severity: "error", title: "An unquoted value has no one certain meaning" },

  // A snapshot.
  invalid_snapshot: { severity: "error", title: "A snapshot is cut or damaged" },
  unsupported_snapshot: { severity: "error", title: "A snapshot has a later format" },
  definition_changed: { severity: "error", title: "A snapshot is of another definition" },

  // A scenario.
  invalid_scenario: { severity: "error", title: "A scenario is malformed" },
  scenario_failed: { severity: "error", title: "A run is not as its scenario expects" },

  // A process.
  invalid_route: { severity: "error", title: "A route is faulty" },
  unreachable_task: { severity: "error", title: "No path leads to a task" },
  not_available: { severity: "error", title: "A name cannot be read here" },
  untyped_result: { severity: "error", title: "A result is read but not declared" },
  unsafe_retry: { severity: "error", title: "A retry may repeat an only_once action" },
  child_mismatch: { severity: "error", title: "A call does not fit its child" },
  unraisable_code: { severity: "error", title: "No child raises this code" },
  unknown_directive: { severity: "error", title: "No resolver takes a directive" },
  missing_file: { severity: "error", title: "A directive names a file that is not there" },
  directive_cycle: { severity: "error", title: "A file reaches itself through $process" },
  unresolved_directive: { severity: "error", title: "Evaluation needs the value of a directive" },
  comparison_constant: { severity: "warning", title: "The sides of a comparison can never be equal" },
  marker_missing: { severity: "warning", title: "A path is only text without its marker" },
  impossible_code: { severity: "warning", title: "A task cannot fail with this code" },
  shadowed_rule: { severity: "warning", title: "Earlier rules take every error of this one" },
  unknown_method: { severity: "warning", title: "A method is not one of HTTP's" },
  required_undeclared: { severity: "warning", title: "A required key is not among the properties" },
  object_emptied: { severity: "warning", title: "An object loses all of its keys" },
  key_dropped: { severity: "warning", title: "An earlier branch of a union loses a key" },
  trailing_newline: { severity: "warning", title: "A URL or header ends in a line break" },
  always_null: { severity: "warning", title: "A value is always null" },
  unknown_process: { severity: "warning", title: "A child is not loaded" },

  // A Loop.
  item_outside_fanout: { severity: "error", title: "A lane's name is read outside a fan-out" },
  node_id_invalid: { severity: "error", title: "A node's id is faulty" },
  duplicate_node_id: { severity: "error", title: "Two nodes have one id" },
  cycle: { severity: "error", title: "The edges form a cycle" },
  unreachable_node: { severity: "error", title: "No source leads to a node" },
  non_terminating_structure: { severity: "error", title: "A graph has no nodes" },
  unknown_action_kind: { severity: "error", title: "No action has this kind" },
  unknown_control_kind: { severity: "error", title: "No control has this kind" },
  unknown_source_kind: { severity: "error", title: "No source has this kind" },
  fan_out_unbounded: { severity: "error", title: "A fan-out has no bound" },
  route_default_missing: { severity: "error", title: "A route has no default" },
  route_target_invalid: { severity: "error", title: "A route's target has no edge" },
  eval_error_policy_invalid: { severity: "error", title: "on_eval_error does not apply" },
  input_type_required: { severity: "error", title: "An input has no type" },
  input_type_invalid: { severity: "error", title: "An input's type is unknown" },
  input_field_unknown: { severity: "error", title: "An input does not take this key" },
  input_ref_required: { severity: "error", title: "A ref input names no kind" },
  input_ref_kind_invalid: { severity: "error", title: "A ref's kind is unknown" },
  input_enum_invalid: { severity: "error", title: "An input's enum is faulty" },
  input_default_invalid: { severity: "error", title: "A default does not fit its input" },
  input_validation: { severity: "error", title: "A value does not fit its input" },
  watch_events_subscription_required: { severity: "error", title: "No events are listed" },
  watch_events_shape_invalid: { severity: "error", title: "An event source is malformed" },
  watch_events_kind_unknown: { severity: "error", title: "No event has this kind" },
  watch_events_filter_invalid: { severity: "error", title: "An event filter is faulty" },
  watch_events_filter_too_broad: { severity: "error", title: "A subscription takes every record" },
  start_input_mapping_invalid: { severity: "error", title: "A start's mapping is faulty" },
  effect_shape_invalid: { severity: "error", title: "An effect is malformed" },
  iteration_name_conflict: { severity: "error", title: "A fan-out's alias is taken" },
  unsafe_command_interpolation: { severity: "error", title: "A value could become shell syntax" },
  node_not_upstream: { severity: "error", mayWarn: true, title: "A node is read before it has run" },
  template_in_literal: { severity: "warning", title: "A template is never rendered" },
  fanout_lane_ambiguous: { severity: "warning", title: "A lane's output is read outside it" },
  history_unguarded: { severity: "warning", title: "History is read before there is any" },
  trigger_outside_mapping: { severity: "warning", title: "A node reads the trigger" },
  predicate_cost_warning: { severity: "warning", title: "A condition is near its cost limit" },
  predicate_evaluation_failed: { severity: "error", title: "A condition could not be evaluated" },

  // A Loop, as CompozyOS checks it when publishing.
  unknown_parameter: { severity: "error", title: "no_progress does not take this key" },
  retired_key: { severity: "error", title: "A key has been retired" },
  unknown_terminal_state: { severity: "error", title: "No run ends in this state" },
  duration_invalid: { severity: "error", title: "A duration is faulty" },
  timeout_exceeds_deadline: { severity: "error", title: "One attempt may take longer than all" },
  error_route_backward: { severity: "error", title: "No edge leads to a route's target" },
  error_route_conflict: { severity: "error", title: "A failure is both routed and allowed" },
  error_route_dead: { severity: "warning", title: "An error route is never taken" },
  route_action_removed: { severity: "error", title: "The outcome branch has been removed" },
  route_mapping_invalid: { severity: "error", title: "A gate's outcome is faulty" },
  verdict_policy_requires_judge: { severity: "error", title: "Nobody can ask for a revision" },
  gate_max_revisions_ceiling_exceeded: { severity: "error", title: "A gate allows too many revisions" },
  metric_single: { severity: "error", title: "A Loop has a second metric" },
  metric_machine_criterion_required: { severity: "error", title: "A human criterion has a metric" },
  metric_direction_required: { severity: "error", title: "A metric has no direction" },
  metric_direction_invalid: { severity: "error", title: "A metric's direction is unknown" },
  metric_min_delta_invalid: { severity: "error", title: "A metric's min_delta is negative" },
  strategy_threshold_invalid: { severity: "error", title: "A fan-out's strategy is faulty" },
  strategy_coverage_undeclared: { severity: "error", title: "best_effort does not accept missing lanes" },
  strategy_wait_all_equivalent: { severity: "warning", title: "best_effort needs every lane" },
  goal_objective_required: { severity: "error", title: "A goal has no objective" },
  goal_on_exhausted_invalid: { severity: "error", title: "A goal's on_exhausted is unknown" },
  goal_max_turns_required: { severity: "error", title: "A goal has no turns" },
  goal_judge_required: { severity: "error", title: "A goal's judges are missing or incomplete" },
  goal_human_judge_unsupported: { severity: "error", title: "A person judges a goal" },
  goal_output_status_missing_blocked: { severity: "error", title: "A goal cannot report that it is blocked" },
  session_spec_ambiguous: { severity: "error", title: "A session is not continuous or isolated" },
  continuous_forbids_parallel: { severity: "error", title: "A continuous goal runs in parallel" },
  continuous_handle_reused: { severity: "error", title: "Two goals share a session" },
  retry_on_goal_node: { severity: "error", title: "A goal does not take this key" },
  retry_max_unsupported: { severity: "error", title: "A retry has max for max_attempts" },
  retry_fresh_session_requires_continuous: { severity: "error", title: "on_failure does not apply" },
  wait_shape_invalid: { severity: "error", title: "A wait, ask or expiry is malformed" },
  wait_expiry_without_path: { severity: "warning", title: "Nothing follows an expiry" },
  ask_expect_required: { severity: "error", title: "An ask has no schema for its answer" },
  responder_policy_invalid: { severity: "error", title: "responders.agents is unknown" },
  review_shape_invalid: { severity: "error", title: "A review is malformed" },
  review_respond_schema_required: { severity: "error", title: "A response has no schema" },
  request_entity_kind_invalid: { severity: "error", title: "x-compozy-kind is faulty" },
  result_contract_invalid: { severity: "error", title: "A result contract names no declared field" },
  parent_close_invalid: { severity: "error", title: "on_parent_close is faulty" },
  invalid_harvest: { severity: "error", title: "A harvest is faulty" },
  network_participation_invalid: { severity: "error", title: "network_participation is faulty" },
  loop_requires_live: { severity: "error", title: "A local Loop uses a network tool" },
  environment_invalid: { severity: "error", title: "An environment is faulty" },
  environment_unsupported: { severity: "error", title: "This kind of node has no environment" },
  environment_cwd_removed: { severity: "error", title: "cwd has been removed" },
  runtime_validation: { severity: "error", title: "A runtime is faulty" },
  file_import_parse_required: { severity: "error", title: "A file import does not say how to parse" },
  watch_kind_required: { severity: "error", title: "A watch has no kind" },
  child_input_invalid: { severity: "error", title: "A child does not take this input" },
  child_input_missing: { severity: "warning", title: "A child's required input is left out" },
  unknown_loop: { severity: "warning", title: "A child Loop is not loaded" },
  tool_params_invalid: { severity: "error", title: "A tool does not take these arguments" },
  output_undeclared: { severity: "warning", title: "An undeclared output is read" },
  optional_input_unguarded: { severity: "warning", title: "A template reads an input that may be absent" },
  empty_history_differs: { severity: "warning", title: "CompozyOS decides otherwise in generation 1" },
  number_type_varies: { severity: "warning", title: "Arithmetic may differ in CompozyOS" },
  schema_ambiguous: { severity: "warning", title: "A schema reads in two ways" },
} as const satisfies Record<string, CodeRow>;

/** The stable name of a kind of fault. */
export type Code = keyof typeof CODES;

/** The codes that can be allowed. */
export function warningCodes(): Code[] {
  const rows = Object.entries<CodeRow>(CODES) as [Code, CodeRow][];
  return rows.filter(([, { severity, mayWarn }]) => severity === "warning" || mayWarn).map(([code]) => code);
}
