import { Budget } from "../../source/budget.ts";
import { once } from "../../source/once.ts";
import { checkOptions } from "../../source/options.ts";
import type { Definition, DialectOptions } from "../definition.ts";
import { publicSlot } from "../field.ts";
import { Masker } from "../masking/masker.ts";
import type { Analysis } from "./check/analysis.ts";
import { compileAddress } from "./query/compile.ts";
import { Queries } from "./query/queries.ts";
import { SlotTree } from "./query/selection.ts";
import { ConfigSource } from "./run/config.ts";
import { Evaluator } from "./run/evaluator.ts";
import { startRun } from "./run/run.ts";
import type { Run, StartOptions } from "./run/types.ts";
import { leavesOf } from "./shapes.ts";

/** A process definition. */
export interface Process extends Definition {
  /** Tells it from a Loop. */
  readonly dialect: "process";
  /**
   * Conforms the input and goes as far as the first action, or the end. Throws if the definition has errors, the input
   * breaks `input_schema`, or config cannot be read from `env`.
   */
  start(input?: unknown, options?: StartOptions): Run;
}

export function createProcess(analysis: Analysis, options: DialectOptions): Process {
  const { model, budget } = analysis;
  const { reporter } = model.field;
  const evaluator = new Evaluator(options.limits);
  const slots = once(() =>
    model.slots.flatMap(({ shape }) => leavesOf(shape)).map(({ text }) => publicSlot(text, "expr")),
  );
  const queries = once(() => new Queries(analysis, options));
  const slotTree = once(() => new SlotTree(analysis));
  // Scopes are worked out when they are first asked for, on the analysis's budget, so each call fills that again.
  const ask = <Answer>(question: () => Answer): Answer => {
    budget.steps = options.limits.steps;
    return question();
  };
  return {
    dialect: "process",
    name: model.name,
    file: reporter.file.name ?? "",
    get diagnostics() {
      return reporter.diagnostics;
    },
    get slots() {
      return slots();
    },
    compile: (address) => {
      reporter.refuseIfInvalid();
      return ask(() => compileAddress(address, slotTree(), analysis, options));
    },
    compileWithEnv: (address, env) => {
      reporter.refuseIfInvalid();
      const config = new ConfigSource(model, env, new Masker({ mask: "***" })).readEnv(new Budget(options.limits));
      return ask(() => compileAddress(address, slotTree(), analysis, options, config));
    },
    typeAt: (address, expression) => ask(() => queries().schemaAt("type", address, expression)),
    contextAt: (address, expression) => ask(() => queries().schemaAt("context", address, expression)),
    summaries: (question) => ask(() => queries().summaries(question)),
    schemas: (question) => ask(() => queries().schemas(question)),
    start: (input, start) => {
      reporter.refuseIfInvalid();
      checkOptions("start", start, { env: "object" });
      return startRun(model, evaluator, input, start?.env ?? {});
    },
  };
}
