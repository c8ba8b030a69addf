import type { Action, Run } from "../../dialects/process/run/types.ts";
import { type Paint, printable } from "../../source/format.ts";
import { stringifyJson } from "../../value/json.ts";
import type { Json } from "../../value/value.ts";
import { count } from "../messages.ts";
import { harmless } from "../terminal.ts";
import type { Reply } from "./answers.ts";
import { block, type ReportRow } from "./block.ts";
import type { Attempt } from "./process-walk.ts";

/** The whole run as data, secrets masked. */
export function jsonReport(run: Run, steps: readonly Attempt[]): object {
  const masked = (value: unknown): Json | undefined => (value === undefined ? undefined : run.maskJson(value));
  return {
    status: run.status,
    trace: steps.map((step) => ({
      ...step,
      error: masked(step.error),
      action: masked(step.action),
      answer: masked(step.answer),
    })),
    output: masked(run.output),
    fault: run.fault && { ...run.fault, code: masked(run.fault.code), data: masked(run.fault.data) },
  };
}

/** Words a run for people, secrets masked. */
export class PrettyReport {
  constructor(
    readonly run: Run,
    readonly paint: Paint,
  ) {}

  step({ omittedBefore, task, attempt, retryDelayMs = 0, action, answer, error, route }: Attempt): string {
    const retry = attempt > 1 ? ` (attempt ${attempt}, after ${retryDelayMs} ms)` : "";
    const rows = [...(action ? this.#action(action) : []), ...(answer ? this.#answer(answer) : [])];
    if (error !== undefined) rows.push(["error", this.#text(error)]);
    if (route !== null) rows.push(["route", printable(route)]);
    const gap = omittedBefore ? `${this.paint("warning", `… ${count(omittedBefore, "step")} not shown`)}\n` : "";
    return gap + block(this.paint("place", printable(task)) + retry, rows);
  }

  /** Empty for a run that is still waiting. */
  ending(): string {
    const { status, output, fault } = this.run;
    if (status === "completed") return block(this.paint("help", status), this.#fields({ output }));
    if (!fault) return "";
    const rows: ReportRow[] = [
      [fault.kind, this.#text(fault.code)],
      ["task", printable(fault.task)],
      ["message", this.#text(fault.message)],
      ...this.#fields({ data: fault.data }),
    ];
    return block(this.paint(status === "raised" ? "warning" : "error", status), rows);
  }

  #action(action: Action): ReportRow[] {
    if (action.type === "fetch") {
      const { type, method, url, ...rest } = action;
      return [[type, this.#text(`${method} ${url}`)], ...this.#fields(rest)];
    }
    const { type, name = "", ...rest } = { name: undefined, ...action };
    return [[type, this.#text(name)], ...this.#fields(rest)];
  }

  #answer(answer: Reply): ReportRow[] {
    return [["answer", this.#json(answer)]];
  }

  #fields(fields: object): ReportRow[] {
    return Object.entries(fields).flatMap(([key, value]): ReportRow[] =>
      value === undefined ? [] : [[key, this.#json(value)]],
    );
  }

  #json(value: unknown): string {
    return harmless(stringifyJson(this.run.maskJson(value)));
  }

  #text(text: string): string {
    return printable(this.run.mask(text));
  }
}
