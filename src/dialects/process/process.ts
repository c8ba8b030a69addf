import type { Program } from "../../program/program.ts";
import { Budget } from "../../source/budget.ts";
import { once } from "../../source/once.ts";
import { checkOptions } from "../../source/options.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import type { Definition, DialectOptions } from "../definition.ts";
import { publicSlot, type YamlField } from "../field.ts";
import type { Analysis } from "./check/analysis.ts";
import type { ProcessModel } from "./model.ts";
import { compileAddress } from "./query/compile.ts";
import { Queries } from "./query/queries.ts";
import { SlotTree } from "./query/selection.ts";
import { ConfigSource, type Env, secretMasker } from "./run/config.ts";
import { Evaluator } from "./run/evaluator.ts";
import { fingerprintOf } from "./run/fingerprint.ts";
import { maskedProgram } from "./run/masked-program.ts";
import { type Runnable, type RunSetting, resumeRun, startRun } from "./run/run.ts";
import type { Run, StartOptions } from "./run/types.ts";
import { leavesOf } from "./shapes.ts";
import { refuseIfUnresolved } from "./sources/unresolved.ts";

/** A process definition. */
export interface Process extends Definition {
  /** Tells it from a Loop. */
  readonly dialect: "process";
  /**
   * Conforms the input and goes as far as the first action, or the end. Throws if the definition has errors, the input
   * breaks `input_schema`, or config cannot be read from `env`.
   */
  start(input?: unknown, options?: StartOptions): Run;
  /**
   * The run that `run.snapshot()` saved, with its pending action rendered from the config in `env`. Throws if the text is
   * damaged, has a later format or was saved from another definition.
   */
  resume(snapshot: string, options?: StartOptions): Run;
  /** @internal For the command, which draws the routes and lists those that no run took. */
  readonly model: ProcessModel;
  /** @internal For the command: `start`, for runs that are watched and share a budget. */
  startWith(input: unknown, setting: RunSetting): Run;
  /** @internal For the command: the program of `compileWithEnv` with its results masked, if it reads a secret. */
  masking(address: string, env: Env): ((context: Value) => Value) | undefined;
}

/** `written` is the document before its directives are expanded. */
export function createProcess(analysis: Analysis, written: YamlField, options: DialectOptions): Process {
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
  const configIn = (env: Env): ValueObject =>
    new ConfigSource(model, env, secretMasker()).readEnv(new Budget(options.limits));
  const compile = (address: string, config?: ValueObject): Program => {
    reporter.refuseIfInvalid();
    return ask(() => compileAddress(address, slotTree(), analysis, options, config));
  };
  const identity = once(() => ({ name: model.name, fingerprint: fingerprintOf(written.value()) }));
  const runnable = (): Runnable => {
    reporter.refuseIfInvalid();
    refuseIfUnresolved(model);
    return { model, evaluator, identity };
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
    compile: (address) => compile(address),
    compileWithEnv: (address, env) => compile(address, configIn(env)),
    masking: (address, env) => maskedProgram(compile(address, configIn(env)), model, configIn(env), options.limits),
    typeAt: (address, expression) => ask(() => queries().schemaAt("type", address, expression)),
    contextAt: (address, expression) => ask(() => queries().schemaAt("context", address, expression)),
    summaries: (question) => ask(() => queries().summaries(question)),
    schemas: (question) => ask(() => queries().schemas(question)),
    start: (input, start) => {
      checkOptions("start", start, { env: "object" });
      return startRun(runnable(), input, { env: start?.env ?? {} });
    },
    resume: (snapshot, resume) => {
      checkOptions("resume", resume, { env: "object" });
      return resumeRun(runnable(), snapshot, { env: resume?.env ?? {} });
    },
    startWith: (input, setting) => startRun(runnable(), input, setting),
    model,
  };
}
