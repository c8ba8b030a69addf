import type { Clause } from "../../dialects/process/model.ts";
import type { Process } from "../../dialects/process/process.ts";
import { Budget } from "../../source/budget.ts";
import { bareDiagnostic, type Diagnostic, isError } from "../../source/diagnostic.ts";
import { SlotwiseError } from "../../source/error.ts";
import type { Value } from "../../value/value.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { withData } from "../data.ts";
import { Answers } from "../dry-run/answers.ts";
import { blaming } from "../dry-run/messages.ts";
import { CommandError } from "../exit.ts";
import { routesOf, targetName } from "../graph/process-routes.ts";
import type { Session } from "../session.ts";
import { judge } from "./judge.ts";
import { readScenario } from "./read.ts";
import { runLoop } from "./run-loop.ts";
import { runProcess } from "./run-process.ts";

/** Runs scenarios one by one, and keeps count of the routes that they take. */
export class Suite {
  readonly #session: Session;
  readonly #workspaceFor: (name: string) => Promise<Workspace>;
  readonly #started = new Set<Process>();
  readonly #taken = new Set<Clause>();

  constructor(session: Session, workspaceFor: (name: string) => Promise<Workspace>) {
    this.#session = session;
    this.#workspaceFor = workspaceFor;
  }

  /** Why a scenario fails. It passes if there is nothing. */
  async faultsOf(path: string): Promise<readonly Diagnostic[]> {
    const file = this.#session.files.nameOf(path);
    try {
      await withData(this.#session, path, (root = null) => this.#run(root));
      return [];
    } catch (error) {
      if (error instanceof SlotwiseError) return error.diagnostics.map((one) => (one.file ? one : { ...one, file }));
      if (!(error instanceof CommandError)) throw error;
      return [bareDiagnostic({ code: "scenario_failed", message: error.message, help: error.help }, undefined, file)];
    }
  }

  /** Each case and rule that no run followed, in the processes that ran. */
  untakenRoutes(): string[] {
    // A file may have been loaded twice, so a route is known by its text.
    const isTaken = new Map<string, boolean>();
    for (const { model, file } of this.#started) {
      for (const { clause, label, retries } of model.tasks.flatMap(routesOf)) {
        const { address, node, reporter } = clause.field;
        const target = retries && !clause.route ? "retry" : targetName(clause.route, model);
        const route = `${file}:${reporter.file.position(node.span).line}: ${address}: ${label ? `${label} ` : ""}→ ${target}`;
        isTaken.set(route, isTaken.get(route) || this.#taken.has(clause));
      }
    }
    return [...isTaken.keys()].filter((route) => !isTaken.get(route));
  }

  async #run(root: Value): Promise<void> {
    const { limits } = this.#session;
    const scenario = readScenario(root);
    const workspace = await this.#workspaceFor(scenario.definition);
    const definition = blaming(["definition"], () => workspace.definition(scenario.definition));
    // A Loop that CompozyOS would not publish can still be walked, but must not pass.
    const errors = definition.diagnostics.filter(isError);
    if (errors.length > 0) throw new SlotwiseError("compile", errors);
    const answers = new Answers(scenario.answers, definition.dialect, limits, ["answers"]);
    const processes = workspace.definitions.filter((other) => other.dialect === "process");
    const suite = {
      processes: new Map(processes.toReversed().map((process) => [process.name, process])),
      started: this.#started,
      taken: this.#taken,
    };
    const faults =
      definition.dialect === "process"
        ? judge(scenario, runProcess(definition, scenario, answers, suite, new Budget(limits)), answers, "task")
        : judge(scenario, runLoop(definition, scenario, answers, limits), answers, "node");
    if (faults.length > 0) throw new SlotwiseError("evaluate", faults.slice(0, Math.max(1, limits.diagnostics)));
  }
}
