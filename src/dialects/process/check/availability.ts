import type { TaskPhase } from "../model.ts";

/** The phases in which a name exists, and why it does not in the others. */
export interface Availability {
  readonly phases: readonly TaskPhase[];
  /** Completes "… is not available here: ". */
  readonly reason: string;
  readonly help: string;
}

const ANSWERED: Availability = {
  phases: ["output", "switch"],
  reason: "it exists only once the action has succeeded",
  help: "read it in the task's output or switch; for the last turn of a loop, publish it and read self.previous",
};

const IN_A_TASK: Availability = {
  phases: ["action", "rule", "output", "switch"],
  reason: "the process output belongs to no task",
  help: "read what a task published as outputs.<task id>",
};

/** The roots that only some phases have. */
export const ROOT_AVAILABILITY = {
  self: IN_A_TASK,
  error: {
    phases: ["rule"],
    reason: "it exists only inside an on_error rule, and elsewhere it has been replaced by last_error",
    help: "read last_error, the error that a rule routed here",
  },
} as const satisfies Record<string, Availability>;

/** The timeline of `self`. */
export const SELF_AVAILABILITY = {
  previous: IN_A_TASK,
  result: ANSWERED,
  status: ANSWERED,
  headers: ANSWERED,
  output: {
    phases: ["switch"],
    reason: "it exists only once the task's output has been evaluated",
    help: "read it in the task's switch; the output of the last turn is self.previous",
  },
} as const satisfies Record<string, Availability>;

export type SelfMember = keyof typeof SELF_AVAILABILITY;

export function isSelfMember(name: string): name is SelfMember {
  return Object.hasOwn(SELF_AVAILABILITY, name);
}
