import { TASK_STEPS } from "../../../../assembly/shared/steps.ts";
import { Budget } from "../../../source/budget.ts";
import { dataDiagnostic } from "../../../source/diagnostic.ts";
import { problemError, SlotwiseError } from "../../../source/error.ts";
import { conformValue } from "../../../types/conform.ts";
import { toJson } from "../../../value/json.ts";
import { writeJson } from "../../../value/json-writer.ts";
import { setOwn } from "../../../value/kind.ts";
import type { Json, Value } from "../../../value/value.ts";
import type { Clause, ProcessModel } from "../model.ts";
import { type ActionOutcome, immediateOutcome, outcomeOfAnswer, outcomeOfFailure, type Request } from "./answers.ts";
import { ConfigSource, type Env, secretMasker } from "./config.ts";
import { type Evaluator, failingAsSlot, type Roots, SlotFailure } from "./evaluator.ts";
import { ownCopy, readAnswer, readFailure } from "./given.ts";
import { damagedSnapshot, notWaiting, violationIn } from "./messages.ts";
import { renderAction } from "./requests.ts";
import { type Identity, readSnapshot, roomFor, type SavedState, writeSnapshot } from "./snapshot.ts";
import { Trace } from "./trace.ts";
import type { Action, Answer, Failure, Pending, Run, RunFault, RunStatus, TraceEntry } from "./types.ts";
import { type Departure, Timeline, type UnmaskedFault, type Visit } from "./visit.ts";

const NO_ACTION: ActionOutcome = { self: {} };

/** What a run is given besides its input. */
export interface RunSetting {
  readonly env: Env;
  /** Shared by every call, and with other runs. Without it, each call has a budget of its own. */
  readonly budget?: Budget;
  /** Collects the cases and rules that the run follows. */
  readonly taken?: Set<Clause>;
}

/** What all the runs of one process share. */
export interface Runnable {
  readonly model: ProcessModel;
  readonly evaluator: Evaluator;
  identity(): Identity;
}

export function startRun(process: Runnable, input: unknown, setting: RunSetting): Run {
  const budget = setting.budget ?? new Budget(process.evaluator.limits);
  const run = new ProcessRun(process, setting);
  run.begin(conformInput(process.model, input, budget), budget);
  return run;
}

export function resumeRun(process: Runnable, snapshot: unknown, setting: RunSetting): Run {
  const { limits } = process.evaluator;
  const run = new ProcessRun(process, setting);
  run.restore(readSnapshot(snapshot, process.identity(), limits), new Budget(limits));
  return run;
}

/** Left out, an input is `{}` if there is a schema, so that its defaults apply, and otherwise null. */
function conformInput({ input: declaration }: ProcessModel, given: unknown, budget: Budget): Value {
  if (!declaration?.schema) return ownCopy(given ?? null, budget);
  const input = given === undefined ? (declaration.schema.default ?? {}) : ownCopy(given, budget);
  const conformed = conformValue(declaration.schema, input, { budget, undeclared: "drop" });
  if (!conformed.violation) return conformed.value;
  throw new SlotwiseError("evaluate", [dataDiagnostic(violationIn("input", conformed.violation), conformed.violation)]);
}

class ProcessRun implements Run {
  status: RunStatus = "waiting";
  pending: Pending | undefined;
  output: Json | undefined;
  fault: RunFault | undefined;
  readonly #model: ProcessModel;
  readonly #evaluator: Evaluator;
  readonly #setting: RunSetting;
  readonly #identity: () => Identity;
  readonly #config: ConfigSource;
  readonly #outputs: Record<string, Value> = {};
  readonly #masker = secretMasker();
  #trace = new Trace();
  #input: Value = null;
  #visit: Visit;
  #request: Request | undefined;
  /** How it ended, apart from the copies that the host may change. */
  #ending: { readonly output: Value } | { readonly fault: UnmaskedFault } | undefined;

  constructor({ model, evaluator, identity }: Runnable, setting: RunSetting) {
    this.#setting = setting;
    this.#model = model;
    this.#evaluator = evaluator;
    this.#identity = identity;
    this.#config = new ConfigSource(model, setting.env, this.#masker);
    this.#visit = { task: model.tasks[0], attempt: 1, retryDelayMs: 0, lastError: null };
  }

  get trace(): readonly TraceEntry[] {
    return this.#trace.entries();
  }

  get traceLength(): number {
    return this.#trace.length;
  }

  begin(input: Value, budget: Budget): void {
    this.#input = input;
    this.#drive(budget, () => this.#visit);
  }

  /** Renders the pending action again, from the config as it is now. */
  restore(state: SavedState, budget: Budget): void {
    const task = this.#model.tasksById.get(state.task);
    if (!task) throw problemError("evaluate", damagedSnapshot("it names a task that does not exist"));
    for (const secret of state.secrets) this.#masker.add(secret);
    if (state.status === "waiting") {
      const { input, outputs, attempt, retryDelayMs, lastError } = state;
      // The visit adds its own entry again.
      this.#trace = new Trace(state.trace.slice(0, -1), state.traceLength - 1);
      this.#visit = { task, attempt, retryDelayMs, lastError };
      for (const [id, output] of Object.entries(outputs)) setOwn(this.#outputs, id, output ?? null);
      this.begin(input, budget);
      return;
    }
    this.#trace = new Trace(state.trace, state.traceLength);
    this.#visit = { ...this.#visit, task };
    this.#config.rememberSecrets();
    if (state.status === "completed") this.#complete(state.output, budget);
    else this.#endWithFault(state.fault, budget);
  }

  snapshot(): string {
    const { limits } = this.#evaluator;
    const { task, attempt, retryDelayMs, lastError } = this.#visit;
    const [input, outputs, ending] = [this.#input, this.#outputs, this.#ending];
    const trace = this.trace.map((entry) => ({ ...entry }));
    // As JSON, since the masker reads through its escapes.
    const data = writeJson(
      [ending ?? [input, outputs, lastError], trace.map(({ error }) => error ?? "")],
      roomFor(limits),
    );
    const secrets = [...new Set(this.#masker.find(data).map(({ start, end }) => data.slice(start, end)))];
    const common = { task: task.id, trace, traceLength: this.traceLength, secrets };
    const state: SavedState = !ending
      ? { status: "waiting", ...common, attempt, retryDelayMs, input, outputs, lastError }
      : "output" in ending
        ? { status: "completed", ...common, ...ending }
        : { status: ending.fault.kind === "raise" ? "raised" : "failed", ...common, fault: { ...ending.fault } };
    return writeSnapshot(this.#identity(), state, limits);
  }

  resolve(answer: Answer = {}): void {
    this.#answer((request, budget) => outcomeOfAnswer(request, readAnswer(answer, budget), budget));
  }

  reject(failure: Failure): void {
    this.#answer((request, budget) => outcomeOfFailure(request, readFailure(failure, budget), budget));
  }

  mask(text: string): string {
    return this.#masker.text(text);
  }

  maskJson(value: unknown): Json {
    const budget = new Budget(this.#evaluator.limits);
    // The copy checks every value that it meets.
    return toJson(this.#masker.value((value ?? null) as Value, { budget }), budget);
  }

  /** A malformed answer or an unreadable config is thrown before anything changes, so the host can try again. */
  #answer(interpret: (request: Request, budget: Budget) => ActionOutcome): void {
    if (!this.#request) throw problemError("evaluate", notWaiting(this.status));
    const budget = this.#setting.budget ?? new Budget(this.#evaluator.limits);
    const timeline = this.#timeline(budget);
    const outcome = interpret(this.#request, budget);
    this.#request = undefined;
    this.pending = undefined;
    this.#drive(budget, () => this.#leave(timeline, outcome));
  }

  /** Goes from task to task until one has an action to wait for, or the run ends. */
  #drive(budget: Budget, first: () => Visit | undefined): void {
    try {
      for (let visit = first(); visit; ) visit = this.#enter(visit, budget);
    } catch (error) {
      if (error instanceof SlotwiseError) this.#fail(error.code, error.diagnostics[0].message);
      if (!(error instanceof SlotFailure)) throw error;
      this.#fail("engine.expression", error.message);
    }
  }

  #enter(visit: Visit, budget: Budget): Visit | undefined {
    const { task, attempt, retryDelayMs } = visit;
    this.#visit = visit;
    this.#trace.enter(task.id, attempt);
    budget.spend(TASK_STEPS);
    const timeline = this.#timeline(budget);
    if (!task.action) return this.#leave(timeline, NO_ACTION);
    const rendered = renderAction(task.action, timeline.renderer());
    const immediate = immediateOutcome({ action: task.action, rendered }, budget);
    if (immediate) return this.#leave(timeline, immediate);
    // Checking has shown that each slot has the type that `Action` gives it.
    const action = this.#result(rendered, budget) as unknown as Action;
    this.#request = { action: task.action, rendered };
    this.pending = { task: task.id, attempt, retryDelayMs, onlyOnce: task.onlyOnce, action };
    return undefined;
  }

  #timeline(budget: Budget): Timeline {
    const shared = { input: this.#input, config: this.#config.read(budget), outputs: this.#outputs };
    return new Timeline(this.#visit, shared, this.#evaluator, budget);
  }

  /** Gives the next visit, if there is one. */
  #leave(timeline: Timeline, outcome: ActionOutcome): Visit | undefined {
    const { visit, budget } = timeline;
    if ("code" in outcome) this.#trace.note({ error: outcome.code });
    const departure = timeline.depart(outcome);
    if (departure.clause) this.#setting.taken?.add(departure.clause);
    // Published only now, because in its own switch `outputs.<id>` is still the previous output.
    if (departure.output !== undefined) setOwn(this.#outputs, visit.task.id, departure.output);
    this.#trace.note({ route: this.#routeName(departure) });
    switch (departure.kind) {
      case "task":
        return { task: this.#model.tasks[departure.task], attempt: 1, retryDelayMs: 0, lastError: departure.lastError };
      case "retry":
        return { ...visit, attempt: visit.attempt + 1, retryDelayMs: departure.delayMs };
      case "end":
        this.#complete(this.#finalOutput({ ...timeline.shared, last_error: departure.lastError }, budget), budget);
        return undefined;
      case "fault":
        this.#endWithFault(departure.fault, budget);
        return undefined;
    }
  }

  #routeName(departure: Departure): string {
    if (departure.kind === "task") return `$${this.#model.tasks[departure.task].id}`;
    if (departure.kind !== "fault") return departure.kind;
    return departure.fault.kind === "error" ? "fail" : departure.fault.kind;
  }

  #finalOutput(roots: Roots, budget: Budget): Value {
    const { output } = this.#model;
    return output ? this.#evaluator.evaluate(output, roots, budget) : null;
  }

  #complete(output: Value, budget: Budget): void {
    this.output = this.#result(output, budget);
    this.#ending = { output };
    this.status = "completed";
  }

  #endWithFault({ kind, code, message, data }: UnmaskedFault, budget: Budget): void {
    const fault = { kind, code, message: this.mask(message), task: this.#visit.task.id };
    this.fault = data === undefined ? fault : { ...fault, data: this.#result(data, budget) };
    this.#ending = { fault: { kind, code, message: fault.message, data } };
    this.status = kind === "raise" ? "raised" : "failed";
  }

  #fail(code: string, message: string): void {
    this.#trace.note({ route: "fail" });
    this.#endWithFault({ kind: "error", code, message }, new Budget(this.#evaluator.limits));
  }

  /** The host's own copy of a value, which may turn out to be too deep or too long. */
  #result(value: Value, budget: Budget): Json {
    return failingAsSlot(this.#visit.task.field.address, budget, () => toJson(value, budget));
  }
}
