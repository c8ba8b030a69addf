import type { Budget } from "../../../source/budget.ts";
import { getOwn } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { amountOf, backoffMs } from "../literals/backoff.ts";
import { matchesCode } from "../literals/failure-codes.ts";
import type { Clause, ErrorRule, Retry, Route, SlotModel, Task } from "../model.ts";
import type { ActionError, ActionOutcome, Success } from "./answers.ts";
import type { Evaluator, Render, Roots } from "./evaluator.ts";
import { scalarText } from "./scalar-text.ts";

/** One attempt at a task. */
export interface Visit {
  readonly task: Task;
  readonly attempt: number;
  readonly retryDelayMs: number;
  readonly lastError: Value;
}

/** A fault before its secrets are masked. */
export type UnmaskedFault = {
  readonly kind: "raise" | "panic" | "error";
  readonly code: string;
  readonly message: string;
  readonly data?: Value;
};

/** How a visit ends. */
export type Departure = { readonly output?: Value; readonly clause?: Clause } & (
  | { readonly kind: "task"; readonly task: number; readonly lastError: Value }
  | { readonly kind: "end"; readonly lastError: Value }
  | { readonly kind: "retry"; readonly delayMs: number }
  | { readonly kind: "fault"; readonly fault: UnmaskedFault }
);

/** The timeline of one visit, from its action's slots to its route. It changes nothing: the run acts on what it says. */
export class Timeline {
  readonly #previous: Value;

  constructor(
    readonly visit: Visit,
    /** `input`, `config` and `outputs`. */
    readonly shared: Roots,
    readonly evaluator: Evaluator,
    readonly budget: Budget,
  ) {
    this.#previous = getOwn(shared.outputs, visit.task.id) ?? null;
  }

  /** Evaluates slots with these members of `self` beside `previous`. */
  renderer(members?: ValueObject, error?: Value): Render {
    const self = { previous: this.#previous, ...members };
    const { input, config, outputs } = this.shared;
    const roots = { input, config, outputs, last_error: this.visit.lastError, self, error };
    return (slot) => this.evaluator.evaluate(slot, roots, this.budget);
  }

  depart(outcome: ActionOutcome): Departure {
    return "self" in outcome ? this.#afterSuccess(outcome) : this.#afterError(outcome);
  }

  #afterSuccess({ self }: Success): Departure {
    const { task, lastError } = this.visit;
    const output = task.output && this.renderer(self)(task.output);
    const render = this.renderer({ ...self, output });
    const clause = task.cases.find((candidate) => holds(candidate, render));
    const route = clause?.route ?? { kind: "end" };
    return { ...follow(route, render, route.kind === "end" ? lastError : null), output, clause };
  }

  #afterError(error: ActionError): Departure {
    const { task, attempt } = this.visit;
    const caught = errorObject(error, task);
    const render = this.renderer({}, caught);
    const isMatch = (rule: ErrorRule): boolean => catches(rule, error.code) && holds(rule, render);
    const rule = error.isUncatchable ? undefined : task.rules.find(isMatch);
    const delayMs = rule?.retry && retryDelay(rule.retry, attempt, render);
    if (delayMs !== undefined) return { kind: "retry", delayMs, clause: rule };
    if (rule?.route) return { ...follow(rule.route, render, caught), clause: rule };
    const { code, message, data = error.undeclaredData } = error;
    return { kind: "fault", fault: { kind: "error", code, message, data }, clause: rule };
  }
}

function holds({ test }: Clause, render: Render): boolean {
  return test === undefined || render(test) === true;
}

function catches({ patterns }: ErrorRule, code: string): boolean {
  return patterns.length === 0 || patterns.some(({ text }) => matchesCode(text, code));
}

function errorObject({ code, message, data, childKey, childIndex }: ActionError, task: Task): Value {
  return { code, message, task: task.id, child_key: childKey ?? null, child_index: childIndex ?? null, data };
}

/** Undefined once the retries are spent. */
function retryDelay({ retries, delay, factor, maxDelay }: Retry, attempt: number, render: Render): number | undefined {
  const amount = (slot: SlotModel | undefined): number | undefined => slot && amountOf(render(slot));
  const allowed = typeof retries === "number" ? retries : (amount(retries) ?? 0);
  if (attempt > allowed) return undefined;
  return backoffMs({ delay: amount(delay), factor: amount(factor), maxDelay: amount(maxDelay) }, attempt);
}

function follow(route: Route, render: Render, lastError: Value): Departure {
  if (route.kind === "task" || route.kind === "end") return { ...route, lastError };
  const message = route.message ? scalarText(render(route.message)) : "";
  return {
    kind: "fault",
    fault: { kind: route.kind, code: route.code, message, data: route.data && render(route.data) },
  };
}
