import type { Action, Pending, Run, TraceEntry } from "../../dialects/process/run/types.ts";
import type { PlacedReply, Reply } from "./answers.ts";
import { blaming, endlessDelays } from "./messages.ts";

/** One entry into a task, with what it would have sent and what it was told. Secrets are not yet masked. */
export interface Attempt extends TraceEntry {
  /** How many entries before this one are not shown, since a run keeps only its latest. */
  readonly omittedBefore?: number;
  readonly retryDelayMs?: number;
  readonly action?: Action;
  readonly answer?: Reply;
}

/** Delays need no answer, so nothing else would end a process that only sleeps and loops. */
const MAX_DELAYS_IN_A_ROW = 1000;

/** Moves a run on for as long as there are answers. It may then still be waiting. */
export function* walkProcess(run: Run, answerTo: (pending: Pending) => PlacedReply | undefined): Generator<Attempt> {
  let seen = 0;
  let delays = 0;
  for (;;) {
    const { trace, traceLength, pending } = run;
    const entered = trace.slice(Math.max(0, trace.length - (traceLength - seen)));
    const omittedBefore = traceLength - seen - entered.length;
    seen = traceLength;
    const last = pending && entered.pop();
    yield* entered.map((entry, at) => (at === 0 && omittedBefore > 0 ? { omittedBefore, ...entry } : entry));
    if (!pending || !last) return;
    const { action, retryDelayMs } = pending;
    const request = { ...(retryDelayMs > 0 && { retryDelayMs }), action };
    const { reply: answer, path } = answerTo(pending) ?? {};
    delays = answer ? 0 : delays + 1;
    if (!answer && (action.type !== "delay" || delays > MAX_DELAYS_IN_A_ROW)) {
      yield { ...last, ...request };
      if (action.type === "delay") throw endlessDelays(MAX_DELAYS_IN_A_ROW);
      return;
    }
    const give = (): void => (answer && "error" in answer ? run.reject(answer.error) : run.resolve(answer));
    if (path) blaming(path, give);
    else give();
    yield { ...last, ...request, answer };
  }
}
