// What is made of an engine's verdicts on one record: a result, or lines of NDJSON.

import { RuleVerdict } from "../../../assembly/shared/rule-sets.ts";
import type { BatchBuilder } from "../../engines/batch.ts";
import type { LineRange, RuleListener, StepsOf } from "../../engines/matcher.ts";
import type { ClosureMatcher } from "../../engines/ts/rules/matcher.ts";
import type { PlannedRule, RulePlan } from "../../ir/rules/plan.ts";
import type { SlotwiseError } from "../../source/error.ts";
import { decodeUtf8 } from "../../source/utf8.ts";
import type { CompiledRule } from "./compile-rule.ts";
import { type KeptRecord, RecordErrors, type RuleExplainer } from "./rule-errors.ts";
import type { MatchResult, RuleError, RuleMatch } from "./types.ts";

/** What a listener needs of its rule set. */
export interface Planned {
  readonly plan: RulePlan<CompiledRule>;
  readonly explainer: RuleExplainer;
  closures(): ClosureMatcher<CompiledRule>;
}

abstract class RecordListener<Output> implements RuleListener<CompiledRule, Output> {
  readonly #planned: Planned;
  readonly #first: boolean;
  /** The core does not know when a rule that it left undecided is the first match, so it may tell of later ones. */
  #isDone = false;
  #errors: RecordErrors | undefined;
  #decide: ((planned: PlannedRule<CompiledRule>) => void) | undefined;

  constructor(planned: Planned, first: boolean) {
    this.#planned = planned;
    this.#first = first;
  }

  /** The record, in the form that outputs must have. It is asked for only if a rule fails or is undecided. */
  protected abstract keepRecord(): KeptRecord;
  protected abstract readonly line: number | undefined;
  protected abstract addMatch(id: string, output: Output | undefined): void;
  /** `alike` has the same code and message as `error`, and costs less to read. */
  protected abstract addError(id: string, error: SlotwiseError, alike: SlotwiseError): void;

  matched({ id }: CompiledRule, output: Output | undefined): void {
    if (this.#isDone) return;
    this.#isDone = this.#first;
    this.addMatch(id, output);
  }

  unmatched(planned: PlannedRule<CompiledRule>, verdict: RuleVerdict, cause: unknown, stepsOf: StepsOf): void {
    if (this.#isDone) return;
    const { plan, explainer, closures } = this.#planned;
    if (verdict === RuleVerdict.Undecided) {
      // Only the core leaves a rule undecided, and it is given only JSON text.
      this.#decide ??= closures().decider(
        (this.keepRecord() as { json: string | Uint8Array }).json,
        this as RecordListener<unknown>,
      );
      this.#decide(planned);
      return;
    }
    this.#errors ??= new RecordErrors(explainer, plan, this.keepRecord(), this.line);
    const error = this.#errors.errorOf(planned, verdict, cause, stepsOf);
    this.addError(planned.rule.id, error, this.#errors.alike(error, verdict, cause));
  }
}

export class ResultListener<Output> extends RecordListener<Output> {
  readonly #matches: RuleMatch<Output>[] = [];
  readonly #errors: RuleError[] = [];
  readonly #record: KeptRecord;
  protected readonly line = undefined;

  constructor(planned: Planned, first: boolean, record: KeptRecord) {
    super(planned, first);
    this.#record = record;
  }

  get result(): MatchResult<Output> {
    return { matches: this.#matches, errors: this.#errors };
  }

  protected keepRecord(): KeptRecord {
    const record = this.#record;
    return "json" in record && typeof record.json !== "string" ? { json: new Uint8Array(record.json) } : record;
  }

  protected addMatch(id: string, output: Output | undefined): void {
    this.#matches.push(output === undefined ? { id } : { id, output });
  }

  protected addError(id: string, error: SlotwiseError): void {
    this.#errors.push({ id, error });
  }
}

/** A failed rule becomes a line of output, an event of its batch, or both. */
export interface RuleLinesOptions {
  readonly first: boolean;
  readonly failures: "line" | "event" | "both";
}

export class LineListener extends RecordListener<string> {
  protected readonly line: number;
  readonly #place: LineRange;
  readonly #batch: BatchBuilder;
  readonly #failures: RuleLinesOptions["failures"];
  readonly #head: string;
  #bytes: Uint8Array | undefined;

  constructor(planned: Planned, { first, failures }: RuleLinesOptions, place: LineRange, batch: BatchBuilder) {
    super(planned, first);
    this.line = place.line;
    this.#place = place;
    this.#batch = batch;
    this.#failures = failures;
    this.#head = `{"line":${place.line},"rule":`;
  }

  protected keepRecord(): KeptRecord {
    return { json: decodeUtf8(this.#copy()) };
  }

  protected addMatch(id: string, output: string | undefined): void {
    this.#batch.addText(`${this.#head}${JSON.stringify(id)}${output === undefined ? "" : `,"output":${output}`}}\n`);
  }

  protected addError(id: string, error: SlotwiseError, alike: SlotwiseError): void {
    if (this.#failures !== "event") {
      const [{ code, message }] = alike.diagnostics;
      this.#batch.addText(
        `${this.#head}${JSON.stringify(id)},"error":{"code":"${code}","message":${JSON.stringify(message)}}}\n`,
      );
    }
    if (this.#failures !== "line") this.#batch.reject(this.#copy(), this.line, error, id);
  }

  #copy(): Uint8Array {
    this.#bytes ??= this.#batch.copy(this.#place.start, this.#place.end);
    return this.#bytes;
  }
}
