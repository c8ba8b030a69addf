import { type Phase, problemError } from "./error.ts";
import { type Limits, limitExceeded } from "./limits.ts";

/** The steps that one public call has left. All its slots, tasks and schema walks draw on the same one. */
export class Budget {
  steps: number;

  constructor(
    readonly limits: Limits,
    readonly phase: Phase = "evaluate",
  ) {
    this.steps = limits.steps;
  }

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw problemError(this.phase, limitExceeded("steps", this.limits, "the work in this call"));
  }
}
