import type { Action, Run, TraceEntry } from "../../dialects/process/run/types.ts";
import { endlessDelays, outOfAnswers } from "../messages.ts";
import type { Answers, Reply } from "./answers.ts";

/** One entry into a task, with what it would have sent and what it was told. Secrets are not yet masked. */
export interface Step extends TraceEntry {
  readonly retryDelayMs?: number;
  readonly action?: Action;
  readonly answer?: Reply;
}

/** Delays need no answer, so nothing else would end a process that only sleeps and loops. */
const MAX_DELAYS_IN_A_ROW = 1000;

/** Moves a run on for as long as there are answers. If it is then still waiting, this throws after the last step. */
export function* stepsOf(run: Run, answers: Answers): Generator<Step> {
  let last: TraceEntry | undefined;
  let delays = 0;
  for (;;) {
    const { trace, pending } = run;
    const entered = trace.slice(last ? trace.lastIndexOf(last) + 1 : 0);
    last = pending && entered.pop();
    yield* entered;
    if (!pending || !last) return;
    const { task, action, retryDelayMs } = pending;
    const request = { ...(retryDelayMs > 0 && { retryDelayMs }), action };
    const answer = answers.next(task);
    delays = answer ? 0 : delays + 1;
    if (!answer && (action.type !== "delay" || delays > MAX_DELAYS_IN_A_ROW)) {
      yield { ...last, ...request };
      throw action.type === "delay" ? endlessDelays(MAX_DELAYS_IN_A_ROW) : outOfAnswers(task, answers.used(task));
    }
    if (answer && "error" in answer) run.reject(answer.error);
    else run.resolve(answer ?? {});
    yield { ...last, ...request, answer };
  }
}
