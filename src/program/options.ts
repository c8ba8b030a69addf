import type { Limits } from "../source/limits.ts";
import type { Decimal } from "../value/decimal.ts";
import { ENGINE_CHOICES, type EngineChoice } from "./engine-choice.ts";

/** `expr` is `$:` and `${ }`, `template` is `{{ }}`, and `cel` is a CEL expression. */
export type Syntax = "expr" | "template" | "cel";

export const SYNTAXES: readonly Syntax[] = ["expr", "template", "cel"];

/** What the programs of an environment share. */
export interface EnvironmentOptions<RecordSchema = unknown> {
  /** `"expr"` if left out. */
  readonly syntax?: Syntax;
  /** A JSON Schema or Standard Schema of the record. With it, paths and types are checked now, and data as it is read. */
  readonly schema?: RecordSchema;
  /** The one name of the record itself, which may then be any JSON value. Left out, each key of the record is a name. */
  readonly root?: string;
  /** Names with fixed JSON values. They hide keys of the record. */
  readonly constants?: object;
  /** `"auto"` if left out. */
  readonly engine?: EngineChoice;
  /** Overrides of the default limits. */
  readonly limits?: Partial<Limits>;
}

/** What may differ between the sources of one environment. */
export interface SourceOptions<ResultSchema = unknown> {
  /** The environment's, if left out. */
  readonly syntax?: Syntax;
  /** A schema of the result. One that can never fit is a compile error, and one that might not is checked when it is made. */
  readonly expect?: ResultSchema;
}

/** Options of `compile`. */
export interface CompileOptions<RecordSchema = unknown, ResultSchema = unknown>
  extends EnvironmentOptions<RecordSchema>,
    SourceOptions<ResultSchema> {}

export const ENVIRONMENT_OPTIONS = {
  syntax: SYNTAXES,
  schema: "any",
  root: "string",
  constants: "object",
  engine: ENGINE_CHOICES,
  limits: "object",
} as const;

export const SOURCE_OPTIONS = { syntax: SYNTAXES, expect: "any" } as const;

/** The values that a Standard Schema takes in. A JSON Schema, which TypeScript may know only as `any`, gives `Otherwise`. */
export type ValueOf<Validator, Otherwise, Long = Decimal> = 0 extends 1 & Validator
  ? Otherwise
  : Validator extends { readonly "~standard": { readonly types?: { readonly input: infer Input } | undefined } }
    ? Exact<Input, Long>
    : Otherwise;

/** What a program takes. Unlike a result, it may hold a `bigint`. */
export type ContextOf<Validator> = ValueOf<Validator, unknown, Decimal | bigint>;

/** A type in which each number may also be a `Long`. */
export type Exact<Plain, Long = Decimal> = Plain extends number
  ? Plain | Long
  : Plain extends readonly (infer Item)[]
    ? Item[] extends Plain
      ? Exact<Item, Long>[]
      : { [Index in keyof Plain]: Exact<Plain[Index], Long> }
    : Plain extends object
      ? { [Key in keyof Plain]: Exact<Plain[Key], Long> }
      : Plain;
