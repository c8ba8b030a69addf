export type { AddressSummary, Definition, Question, Slot } from "./dialects/definition.ts";
export {
  type Arrival,
  ConditionError,
  type Decision,
  type EffectOptions,
  type InputDefaults,
  type Lane,
  type Loop,
  type Materialized,
  type Outcome,
  type RenderedEffect,
} from "./dialects/loop/loop.ts";
export type { Process } from "./dialects/process/process.ts";
export type * from "./dialects/process/run/types.ts";
export { compile } from "./program/compile.ts";
export type { EngineChoice } from "./program/engine-choice.ts";
export { type CheckResult, type Environment, environment } from "./program/environment.ts";
export type { LinesOptions, RejectedLine } from "./program/ndjson.ts";
export type { CompileOptions, EnvironmentOptions, SourceOptions, Syntax } from "./program/options.ts";
export type { Program } from "./program/program.ts";
export type * from "./program/rules/types.ts";
export type { Code, Severity } from "./source/codes.ts";
export type { Diagnostic, DiagnosticFix } from "./source/diagnostic.ts";
export { type Phase, SlotwiseError } from "./source/error.ts";
export type { Limits } from "./source/limits.ts";
export type { Position } from "./source/span.ts";
export { conform } from "./types/public-conform.ts";
export { Decimal } from "./value/decimal.ts";
export { parseJson, stringifyJson } from "./value/json.ts";
export type { Json, JsonObject } from "./value/value.ts";
export type { ExtensionManifest, ToolCatalog } from "./workspace/catalog.ts";
export { type LoadOptions, load } from "./workspace/load.ts";
export type { Workspace } from "./workspace/workspace.ts";
