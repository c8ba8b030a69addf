const BLOCK = "block_id kind reason details parent_task_id";
const ATTENTION = "reason note at parent_task_id";
const TASK_RUN = "previous_run_status previous_session_id recovery_action recovery_reason";
const AUTOMATION = "job_id trigger_id agent_name session_id attempt";
const CONVERSATION = "session_id channel surface message_id kind direction peer_from peer_to";
const WORK = `${CONVERSATION} thread_id direct_id work_id work_state trace_id causation_id`;
const COORDINATOR = "agent_name coordinator_session_id resolved_network_participation decision_kind decision";

/** This kind fires for every record of every session, so a subscription should name its session. */
export const SESSION_RECORD_KIND = "event.post_record";

/** The kinds that a Loop may subscribe to, each with the fields of its payload. */
const PAYLOADS: Readonly<Record<string, string>> = {
  "task.status_changed": "from_status to_status parent_task_id",
  "task.blocked": BLOCK,
  "task.unblocked": `${BLOCK} cleared_at clear_note`,
  "task.needs_attention": ATTENTION,
  "task.recovered": ATTENTION,
  "task.run.completed": TASK_RUN,
  "task.run.failed": `${TASK_RUN} error`,
  "loop.terminal": "status from to cause reason_code details",
  "loop.node.terminal": "node_id generation item_index task_id task_run_id status run_status error details output_ref",
  "automation.run.completed": `${AUTOMATION} duration_ms`,
  "automation.run.failed": `${AUTOMATION} error will_retry`,
  "network.thread.opened": `${CONVERSATION} thread_id`,
  "network.direct_room.opened": `${CONVERSATION} direct_id`,
  "network.message.persisted": WORK,
  "network.work.opened": WORK,
  "network.work.transitioned": WORK,
  "network.work.closed": WORK,
  "coordinator.spawned": `${COORDINATOR} provider model workflow_id`,
  "coordinator.decision": `${COORDINATOR} provider model workflow_id`,
  "coordinator.stopped": `${COORDINATOR} provider stop_reason`,
  "coordinator.failed": `${COORDINATOR} workflow_id error`,
  [SESSION_RECORD_KIND]: "record_type sequence turn_id agent_name session_id",
};

export function eventKinds(): string[] {
  return Object.keys(PAYLOADS);
}

/** Undefined for a kind that is not listed. */
export function payloadFields(kind: string): string[] | undefined {
  return Object.hasOwn(PAYLOADS, kind) ? PAYLOADS[kind].split(" ") : undefined;
}
