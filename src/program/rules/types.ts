import type { Diagnostic } from "../../source/diagnostic.ts";
import type { SlotwiseError } from "../../source/error.ts";
import type { Json } from "../../value/value.ts";
import type { RejectedLine } from "../ndjson.ts";
import type { Syntax } from "../options.ts";

/** A CEL condition, alone or with what to give when it holds. */
export type Rule = string | RuleWithOptions;

/** A rule that has more than a condition. */
export interface RuleWithOptions {
  /** CEL that gives a bool. */
  readonly when: string;
  /** A slot or a shape, which is evaluated for a match. */
  readonly output?: unknown;
  /** That of `output`: `"expr"` if left out. */
  readonly syntax?: Syntax;
  /** Names with fixed JSON values, laid over those of the environment for this rule alone. */
  readonly constants?: object;
}

/** Rules by their ids, in their order. */
export type Rules = Readonly<Record<string, Rule>> | Iterable<readonly [id: string, rule: Rule]>;

/** A rule whose condition holds. */
export interface RuleMatch<Output> {
  /** The rule's id. */
  readonly id: string;
  /** There if the rule has one. */
  readonly output?: Output;
}

/** A rule that is neither true nor false, or whose output failed. */
export interface RuleError {
  /** The rule's id. */
  readonly id: string;
  /** What the rule would throw alone. */
  readonly error: SlotwiseError;
}

/** What a rule set says of one record. */
export interface MatchResult<Output> {
  /** In the order of the rules. */
  readonly matches: RuleMatch<Output>[];
  /** In the order of the rules. */
  readonly errors: RuleError[];
}

/** Options of `match` and `matchJson`. */
export interface MatchOptions {
  /** Stops at the first match. */
  readonly first?: boolean;
}

/** An NDJSON record that was left out, or on which a rule failed. */
export interface RejectedByRule extends RejectedLine {
  /** The id of the rule that failed. Absent if the record itself is bad. */
  readonly rule?: string;
}

/** Options of `matchLines` and a rule set's `stream`. */
export interface MatchLinesOptions extends MatchOptions {
  /** Takes each bad record and each failed rule. Without it, a bad record throws, and a failed rule is a line of output. */
  readonly onError?: (error: SlotwiseError, record: RejectedByRule) => unknown;
}

/** Many conditions over one scan of each record. Each rule gets the answer that it would get alone. */
export interface RuleSet<Input = unknown> {
  /** From JSON as a string, with each output as a string of compact JSON. */
  matchJson(json: string, options?: MatchOptions): MatchResult<string>;
  /** From JSON as UTF-8 bytes, with each output as bytes that are yours to keep. */
  matchJson(json: Uint8Array, options?: MatchOptions): MatchResult<Uint8Array<ArrayBuffer>>;
  /** From JSON, with each output in the form that it was given. */
  matchJson(json: string | Uint8Array, options?: MatchOptions): MatchResult<string | Uint8Array<ArrayBuffer>>;
  /** From and to JS values. */
  match(record: Input, options?: MatchOptions): MatchResult<Json>;
  /** From NDJSON, with a line such as `{"line":7,"rule":"id","output":…}` for each match. */
  matchLines(bytes: Uint8Array, options?: MatchLinesOptions): Uint8Array<ArrayBuffer>;
  /** `matchLines` over chunks that are cut anywhere. A change to the set applies to the records that are not yet matched. */
  stream(options?: MatchLinesOptions): TransformStream<Uint8Array, Uint8Array>;
  /** Adds a rule at the end, or replaces one in its place. A bad rule throws, and changes nothing. */
  set(id: string, rule: Rule): this;
  /** Whether there was such a rule. */
  delete(id: string): boolean;
  /** Whether there is such a rule. */
  has(id: string): boolean;
  /** The number of rules. */
  readonly size: number;
  /** Diagnostics that did not stop a rule from compiling, each with the rule's id as `address`. */
  readonly warnings: readonly Diagnostic[];
  /** What runs the JSON methods. A rule that needs the TS engine goes there alone, and does not change this. */
  readonly engine: "wasm" | "ts";
}
