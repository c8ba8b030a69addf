/** Faults of one slot, found when compiling. */
type SlotCode =
  | "invalid_syntax"
  | "invalid_schema"
  | "unknown_reference"
  | "unresolvable_path"
  | "nullable_value"
  | "type_mismatch"
  | "condition_not_bool"
  | "condition_too_costly"
  | "enum_mismatch";

/** Faults that depend on the data. */
type EvaluationCode = "invalid_json" | "invalid_context" | "missing_key" | "division_by_zero" | "limit_exceeded";

/** Faults in how the library was called. */
type CallCode = "invalid_option" | "invalid_state" | "unknown_definition" | "unknown_address" | "wasm_unavailable";

/** Faults of a file, in either dialect. */
type DocumentCode = "invalid_definition" | "duplicate_id" | "unquoted_slot" | "slot_in_comment" | "leading_zero";

/** Faults that only a process has. */
type ProcessCode =
  | "unknown_key"
  | "invalid_route"
  | "unreachable_task"
  | "not_available"
  | "untyped_result"
  | "unsafe_retry"
  | "child_mismatch"
  | "unraisable_code"
  | "always_null"
  | "unknown_process";

/** Faults that only a Loop has. */
type LoopCode =
  | "item_outside_fanout"
  | "node_id_invalid"
  | "duplicate_node_id"
  | "cycle"
  | "unreachable_node"
  | "non_terminating_structure"
  | "unknown_action_kind"
  | "unknown_control_kind"
  | "unknown_source_kind"
  | "fan_out_unbounded"
  | "route_default_missing"
  | "route_target_invalid"
  | "eval_error_policy_invalid"
  | "input_type_required"
  | "input_type_invalid"
  | "input_field_unknown"
  | "input_ref_required"
  | "input_ref_kind_invalid"
  | "input_enum_invalid"
  | "input_default_invalid"
  | "input_validation"
  | "watch_events_subscription_required"
  | "watch_events_shape_invalid"
  | "watch_events_kind_unknown"
  | "watch_events_filter_invalid"
  | "watch_events_filter_too_broad"
  | "start_input_mapping_invalid"
  | "effect_shape_invalid"
  | "iteration_name_conflict"
  | "unsafe_command_interpolation"
  | "node_not_upstream"
  | "template_in_literal"
  | "fanout_lane_ambiguous"
  | "history_unguarded"
  | "trigger_outside_mapping"
  | "predicate_cost_warning"
  | "predicate_evaluation_failed";

/** The stable name of a kind of fault. */
export type Code = SlotCode | EvaluationCode | CallCode | DocumentCode | ProcessCode | LoopCode;
