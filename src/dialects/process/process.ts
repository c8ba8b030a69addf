import type { Program } from "../../program/program.ts";
import { Budget } from "../../source/budget.ts";
import { once } from "../../source/once.ts";
import { checkOptions } from "../../source/options.ts";
import type { ValueObject } from "../../value/value.ts";
import type { Definition, DialectOptions } from "../definition.ts";
import { publicSlot, type YamlField } from "../field.ts";
import { Programs, programOf } from "../programs.ts";
import type { ProcessAnalysis } from "./check/analysis.ts";
import { lowerShape } from "./lower.ts";
import type { ProcessModel, SlotModel } from "./model.ts";
import { indexContexts, indexSlots, indexTypes } from "./query/addresses.ts";
import { lowerAddress } from "./query/compile.ts";
import { ProcessQuery } from "./query/queries.ts";
import { ConfigSource, type Env, secretMasker } from "./run/config.ts";
import { Evaluator } from "./run/evaluator.ts";
import { fingerprintOf } from "./run/fingerprint.ts";
import { maskingConfig } from "./run/masking-config.ts";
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
  /** @internal For an editor, which checks other text in the place of a slot. */
  readonly analysis: ProcessAnalysis;
  /** @internal For the command: `start`, for runs that are watched and share a budget. */
  startWith(input: unknown, setting: RunSetting): Run;
}

/** `written` is the document before its directives are expanded. */
export function createProcess(analysis: ProcessAnalysis, written: YamlField, options: DialectOptions): Process {
  const { model } = analysis;
  const { reporter } = model.field;
  const programs = new Programs(options, ({ shape }: SlotModel) => lowerShape(shape));
  const evaluator = new Evaluator(programs, options.limits);
  const slots = once(() =>
    model.slots.flatMap(({ shape }) => leavesOf(shape)).map(({ text }) => publicSlot(text, "expr")),
  );
  const indexes = once(() => ({ types: indexTypes(analysis.forQuery()), contexts: indexContexts(analysis) }));
  const slotIndex = once(() => indexSlots(analysis));
  const query = (): ProcessQuery => new ProcessQuery(analysis.forQuery(), indexes(), options);
  const configIn = (env: Env): ValueObject =>
    new ConfigSource(model, env, secretMasker()).readEnv(new Budget(options.limits));
  const compile = (address: string, config?: ValueObject): Program => {
    reporter.refuseIfInvalid();
    const lower = () => lowerAddress(address, slotIndex(), analysis.forQuery(), config);
    // A program that holds config is for that one environment, so it is not kept.
    return config ? programOf(lower(), options) : programs.program(address, lower);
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
    masking: (address, env) => maskingConfig(compile(address, configIn(env)), model, configIn(env), options.limits),
    typeAt: (address, expression) => query().schemaAt("type", address, expression),
    contextAt: (address, expression) => query().schemaAt("context", address, expression),
    summaries: (question) => query().summaries(question),
    schemas: (question) => query().schemas(question),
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
    analysis,
  };
}
