// Runs a scenario's process, and each loaded child that has no answer.

import { SCENARIO_RUN_STEPS } from "../../../assembly/shared/steps.ts";
import { cached } from "../../dialects/cached.ts";
import { type Clause, isChildAction } from "../../dialects/process/model.ts";
import type { Process } from "../../dialects/process/process.ts";
import type { Action, ChildCall, Failure, Pending, Run } from "../../dialects/process/run/types.ts";
import type { Budget } from "../../source/budget.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import type { Path } from "../../source/path.ts";
import type { Json, Value } from "../../value/value.ts";
import type { Answers, PlacedReply } from "../dry-run/answers.ts";
import { blaming, noAnswer } from "../dry-run/messages.ts";
import { walkProcess } from "../dry-run/process-walk.ts";
import { childrenTooDeep, failure } from "./messages.ts";
import type { ScenarioOutcome } from "./outcome.ts";
import type { Scenario } from "./read.ts";

/** What all the scenarios of one command share. */
export interface ProcessSuite {
  /** Every loaded process, by name. */
  readonly processes: ReadonlyMap<string, Process>;
  /** Filled with each process that runs, and each case and rule that it follows. */
  readonly started: Set<Process>;
  readonly taken: Set<Clause>;
}

const MAX_DEPTH = 100;

export function runProcess(
  root: Process,
  scenario: Scenario,
  answers: Answers,
  suite: ProcessSuite,
  budget: Budget,
): ScenarioOutcome {
  return new Family(root, scenario, answers, suite, budget).outcome();
}

/**
 * A run and its descendants. A task is named `<process>.<task>`, or by its id alone. An id that the scenario's own process
 * has means that process's task.
 */
class Family {
  readonly #actions = new Map<string, Action[]>();
  /** The latest run of each process. All runs of one have the same secrets. */
  readonly #runs = new Map<Process, Run>();
  #stall: Diagnostic | undefined;

  constructor(
    readonly root: Process,
    readonly scenario: Scenario,
    readonly answers: Answers,
    readonly suite: ProcessSuite,
    readonly budget: Budget,
  ) {}

  outcome(): ScenarioOutcome {
    const { status, output, fault } = this.#run(this.root, this.scenario.input, 0, ["input"]);
    return {
      status,
      output,
      fault: fault && { ...fault },
      stall: this.#stall,
      ids: [...this.#relatives()].flatMap((process) =>
        process.model.tasks.flatMap(({ id }) => this.#names(process, id)),
      ),
      // An action holds only JSON.
      actionsOf: (id) => (this.#actions.get(id) ?? []) as unknown as Value[],
      mask: (value) => [...this.#runs.values()].reduce((masked, run) => run.maskJson(masked), value),
    };
  }

  /** `blamed` is the part of the scenario that a refused input is reported at. */
  #run(process: Process, input: unknown, depth: number, blamed: Path): Run {
    if (depth > MAX_DEPTH) throw childrenTooDeep(MAX_DEPTH);
    const { scenario, budget, suite } = this;
    const run = blaming(blamed, () => {
      budget.spend(SCENARIO_RUN_STEPS);
      return process.startWith(input, { env: scenario.env, budget, taken: suite.taken });
    });
    suite.started.add(process);
    this.#runs.set(process, run);
    Array.from(walkProcess(run, (pending) => this.#answer(process, pending, depth)));
    return run;
  }

  #answer(process: Process, { task, action }: Pending, depth: number): PlacedReply | undefined {
    const names = this.#names(process, task);
    for (const name of names) cached(this.#actions, name, () => []).push(action);
    const name = names.find((candidate) => this.answers.has(candidate)) ?? names[names.length - 1];
    const reply = this.answers.next(name) ?? this.#children(action, depth + 1);
    if (!reply && action.type !== "delay") {
      const { message, help } = noAnswer(name, this.answers.used(name));
      this.#stall ??= failure(["answers", name], message, help);
    }
    return reply;
  }

  /** Every child runs, as in genroc. Nothing if one is not loaded, or is left waiting. */
  #children(action: Action, depth: number): PlacedReply | undefined {
    const calls = callsOf(action);
    if (!calls) return undefined;
    const outputs: Json[] = [];
    const failures: Failure[] = [];
    for (const { name, input, which } of calls) {
      const child = this.suite.processes.get(name);
      if (!child) return undefined;
      const { status, output = null, fault } = this.#run(child, input, depth, ["definition"]);
      if (status === "waiting") return undefined;
      outputs.push(output);
      if (fault) failures.push({ ...fault, ...which });
    }
    // No rule catches a panic or an unrouted error, so one of those outweighs a raise.
    const error = failures.find(({ kind }) => kind !== "raise") ?? failures.at(0);
    if (error) return { reply: { error } };
    if (action.type !== "child_map") return { reply: { result: action.type === "child" ? outputs[0] : outputs } };
    return { reply: { result: Object.fromEntries(Object.keys(action.children).map((key, at) => [key, outputs[at]])) } };
  }

  /** The more exact name comes first. */
  #names(process: Process, task: string): string[] {
    const isShadowed = process !== this.root && this.root.model.tasksById.has(task);
    return isShadowed ? [`${process.name}.${task}`] : [`${process.name}.${task}`, task];
  }

  /** The root, and every loaded process that it may come to call. */
  #relatives(): Set<Process> {
    const relatives = new Set([this.root]);
    for (const { model } of relatives) {
      const calls = model.tasks.flatMap(({ action }) => (isChildAction(action) ? action.calls : []));
      for (const { name = "" } of calls) relatives.add(this.suite.processes.get(name) ?? this.root);
    }
    return relatives;
  }
}

function callsOf(action: Action): (ChildCall & { which?: Pick<Failure, "child_key" | "child_index"> })[] | undefined {
  switch (action.type) {
    case "child":
      return [action];
    case "child_list":
      return action.over.map((input, at) => ({ name: action.name, input, which: { child_index: at } }));
    case "child_map":
      return Object.entries(action.children).map(([key, call]) => ({ ...call, which: { child_key: key } }));
    default:
      return undefined;
  }
}
