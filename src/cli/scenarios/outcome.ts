import type { Diagnostic } from "../../source/diagnostic.ts";
import type { Value } from "../../value/value.ts";

/** What came of running a scenario, in the form that `expect` has. Nothing in it is masked yet. */
export interface ScenarioOutcome {
  readonly status: string;
  readonly output?: Value;
  readonly fault?: Value;
  /** Why the run could not go on, if it is left waiting. */
  readonly stall?: Diagnostic;
  /** Every name that `answers` and `expect.actions` may use. */
  readonly ids: readonly string[];
  /** What the task or node of that name sent, in order. */
  actionsOf(id: string): readonly Value[];
  mask(value: Value): Value;
}
