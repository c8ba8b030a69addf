/** An error fails lint; a warning does not. */
export type Severity = "error" | "warning";

export interface CodeRow {
  readonly severity: Severity;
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
  invalid_definition: { severity: "error", title: "A definition is malformed" },
  unknown_key: { severity: "error", title: "A mapping does not take this key" },
  duplicate_id: { severity: "error", title: "A name is used twice" },
  unquoted_slot: { severity: "error", title: "A slot needs quotes" },
  ambiguous_scalar: { severity: "error", title: "An unquoted value has no one certain meaning" },

  // A process.
  invalid_route: { severity: "error", title: "A route is faulty" },
  unreachable_task: { severity: "error", title: "No path leads to a task" },
  not_available: { severity: "error", title: "A name cannot be read here" },
  untyped_result: { severity: "error", title: "A result is read but not declared" },
  unsafe_retry: { severity: "error", title: "A retry may repeat an only_once action" },
  child_mismatch: { severity: "error", title: "A call does not fit its child" },
  unraisable_code: { severity: "error", title: "No child raises this code" },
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
  watch_events_filter_too_broad: { severity: "warning", title: "A subscription takes every record" },
  start_input_mapping_invalid: { severity: "error", title: "A start's mapping is faulty" },
  effect_shape_invalid: { severity: "error", title: "An effect is malformed" },
  iteration_name_conflict: { severity: "error", title: "A fan-out's alias is taken" },
  unsafe_command_interpolation: { severity: "error", title: "A value could become shell syntax" },
  node_not_upstream: { severity: "error", title: "A node is read before it has run" },
  template_in_literal: { severity: "warning", title: "A template is never rendered" },
  fanout_lane_ambiguous: { severity: "warning", title: "A lane's output is read outside it" },
  history_unguarded: { severity: "warning", title: "History is read before there is any" },
  trigger_outside_mapping: { severity: "warning", title: "A node reads the trigger" },
  predicate_cost_warning: { severity: "warning", title: "A condition is near its cost limit" },
  predicate_evaluation_failed: { severity: "error", title: "A condition could not be evaluated" },
} as const satisfies Record<string, CodeRow>;

/** The stable name of a kind of fault. */
export type Code = keyof typeof CODES;
