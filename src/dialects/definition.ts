import type { EngineChoice } from "../program/engine-choice.ts";
import type { Program } from "../program/program.ts";
import type { Diagnostic } from "../source/diagnostic.ts";
import type { Limits } from "../source/limits.ts";
import type { Position } from "../source/span.ts";
import type { JsonObject, Value } from "../value/value.ts";
import type { MaskedProgram } from "./masking/masked-program.ts";

/** A field of a definition that holds a template, an expression or a condition. */
export interface Slot {
  /** Such as `tasks.pay.action.url` or `nodes.review.params.prompt`. */
  readonly address: string;
  /** The language that it is written in. */
  readonly syntax: "expr" | "template" | "cel";
  /** The text after YAML has decoded it. */
  readonly source: string;
  /** The scalar in its file, quotes or block header included. */
  readonly position: Position;
}

/** What can be asked about an address: what it is, or what a slot there may read. */
export type Question = "type" | "context";

/** One line of an overview, such as `tasks.pay.output` and `object{id, note?}`. */
export interface AddressSummary {
  /** As `typeAt` and `contextAt` take it. */
  readonly address: string;
  /** Its type, in short. */
  readonly summary: string;
}

/** What a process and a Loop have in common. One with errors answers queries, but refuses to evaluate. */
export interface Definition {
  /** Which kind of definition it is. */
  readonly dialect: "process" | "loop";
  /** Empty if the document gives none. */
  readonly name: string;
  /** The name under which its file was given to `load`. */
  readonly file: string;
  /** The faults of this document, in the order of the file. */
  readonly diagnostics: readonly Diagnostic[];
  /** Every slot, in the order of the file. */
  readonly slots: readonly Slot[];
  /** The program for a slot, or for a mapping or list of slots. */
  compile(address: string): Program;
  /** @internal For the command: `compile`, with the config that `env` sets wherever a context leaves it out. */
  compileWithEnv?(address: string, env: Readonly<Record<string, string | undefined>>): Program;
  /** @internal For the command: what evaluates an address if its result may hold a secret, which it masks. */
  masking(address: string, env: Readonly<Record<string, string | undefined>>): MaskedProgram | undefined;
  /** The JSON Schema of what is at an address or, given a bare expression, of that expression there. */
  typeAt(address: string, expression?: string): JsonObject;
  /** The JSON Schema of what a slot at an address may read or, given a bare expression, of that expression there. */
  contextAt(address: string, expression?: string): JsonObject;
  /** Every address that answers the question, sorted, each with a one-line answer. */
  summaries(question: Question): readonly AddressSummary[];
  /** The same addresses as one object from address to JSON Schema, with what they share under `$defs`. */
  schemas(question: Question): JsonObject;
}

export interface ToolSchemas {
  readonly input_schema?: Value;
  readonly output_schema?: Value;
}

/** The options of `load`, checked and ready for a dialect. */
export interface DialectOptions {
  readonly engine: EngineChoice;
  /** With the defaults of the dialect that receives them. */
  readonly limits: Limits;
  /** Every tool of the catalog, by id. */
  readonly tools: ReadonlyMap<string, ToolSchemas>;
  /** Names in documents whose YAML is broken beyond repair. A call to one is not checked, and draws no warning. */
  readonly unreadable: ReadonlySet<string>;
  /** Where only a part of a folder is loaded: the names of all its definitions, for a call to one that does not exist. */
  readonly allNames?: (dialect: Definition["dialect"]) => readonly string[];
}
