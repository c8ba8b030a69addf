import { Logged, NO_RULE_NUMBER } from "../../../assembly/shared/layout.ts";
import { OWN_CAUSE, RuleVerdict } from "../../../assembly/shared/rule-sets.ts";
import { CoreFailure, readFailure } from "../../../bindings/image.ts";
import type { CoreBatch } from "../../../bindings/instance.ts";
import { homeForRules, isWorn, matchRecords } from "../../../bindings/rule-sets.ts";
import type { RuleParts, RulePlan } from "../../ir/rules/plan.ts";
import { deferredError } from "../../source/deferred-error.ts";
import type { SlotwiseError } from "../../source/error.ts";
import type { Limits } from "../../source/limits.ts";
import { withinStack } from "../../value/walk.ts";
import { BatchBuilder } from "../batch.ts";
import { BATCH_OUTPUT, type LineRunner } from "../engine.ts";
import type { LineListenerFor, Matcher, RuleListener, StepsOf } from "../matcher.ts";
import { errorOfFailure, NO_BYTECODE } from "./failures.ts";
import { LoadedPlan } from "./loaded-plan.ts";
import { runIllFormed } from "./surrogates.ts";

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

export class CoreMatcher<Rule extends RuleParts> implements Matcher<Rule> {
  readonly #plan: RulePlan<Rule>;
  readonly #limits: Limits;
  readonly #recordName: string | undefined;
  #loaded: LoadedPlan | undefined;
  readonly #stepsOf: StepsOf = (subject) => this.#loaded?.stepsOf(subject) ?? 0;

  constructor(plan: RulePlan<Rule>, limits: Limits, recordName: string | undefined) {
    this.#plan = plan;
    this.#limits = limits;
    this.#recordName = recordName;
  }

  matchJson(json: string | Uint8Array, first: boolean, listener: RuleListener<Rule, string | Uint8Array>): void {
    const result = this.#run(json, false, first);
    if (!result) {
      runIllFormed(String(json), (escaped) => this.matchJson(escaped, first, listener));
      return;
    }
    const { log, output } = result;
    if (log[Logged.Rule] === NO_RULE_NUMBER) throw this.#recordError(readFailure(log, Logged.Detail), json);
    // One copy serves all the outputs, since making a buffer takes as long as deciding many rules.
    const outputs = typeof json === "string" || output.length === 0 ? output : output.slice();
    for (let at = 0; at < log.length; at += Logged.Size) {
      const bytes = this.#tellUnlessOutput(log, at, outputs, listener);
      if (bytes) listener.matched(this.#ruleAt(log, at), typeof json === "string" ? decoder.decode(bytes) : bytes);
    }
    this.#leaveIfWorn(json.length);
  }

  lineRunner(first: boolean, listenerFor: LineListenerFor<Rule>): LineRunner {
    return (input, firstLine) => {
      const { log, output, consumed, lines } = this.#run(input, true, first) as CoreBatch;
      const batch = new BatchBuilder(input);
      for (let at = 0; at < log.length; ) {
        const inBatch = log[at + Logged.Line];
        const place = { line: firstLine + inBatch, start: log[at + Logged.Start], end: log[at + Logged.End] };
        if (log[at + Logged.Rule] === NO_RULE_NUMBER) {
          const [failed, record] = [readFailure(log, at + Logged.Detail), batch.copy(place.start, place.end)];
          batch.reject(
            record,
            place.line,
            deferredError(() => this.#recordError(failed, record).diagnostics, place.line),
          );
          at += Logged.Size;
          continue;
        }
        for (const listener = listenerFor(place, batch); log[at + Logged.Line] === inBatch; at += Logged.Size) {
          const bytes = this.#tellUnlessOutput(log, at, output, listener);
          if (bytes) listener.matched(this.#ruleAt(log, at), decoder.decode(bytes));
        }
      }
      this.#leaveIfWorn(input.length);
      return batch.finish(consumed, lines);
    };
  }

  /** Nothing for a string that has a lone surrogate. */
  #run(json: string | Uint8Array, inLines: boolean, first: boolean): CoreBatch | undefined {
    this.#leaveIfWorn(json.length);
    const { core, address } = this.#loaded?.isCurrent ? this.#loaded : this.#load();
    const result = matchRecords(core, address, json, inLines, first, BATCH_OUTPUT);
    if (result instanceof CoreFailure) throw this.#recordError(result, json);
    return result;
  }

  #load(): LoadedPlan {
    const loaded =
      this.#loaded ?? new LoadedPlan(homeForRules(this.#plan.rules.length), this.#plan, this.#limits, this.#recordName);
    // A load that ends halfway must not be used.
    this.#loaded = undefined;
    withinStack(() => loaded.catchUp());
    this.#loaded = loaded;
    return loaded;
  }

  #leaveIfWorn(inputLength: number): void {
    if (this.#loaded && isWorn(this.#loaded.core, inputLength)) this.#loaded = undefined;
  }

  #ruleAt(log: Int32Array, at: number): Rule {
    return this.#plan.rules[log[at + Logged.Rule]].rule;
  }

  /** For a match that has an output, it gives that and leaves the telling to the caller. */
  #tellUnlessOutput(
    log: Int32Array,
    at: number,
    outputs: Uint8Array,
    listener: RuleListener<Rule, never>,
  ): Uint8Array | undefined {
    const verdict: RuleVerdict = log[at + Logged.Verdict];
    const detail = log[at + Logged.Detail];
    if (verdict !== RuleVerdict.Matched) {
      listener.unmatched(
        this.#plan.rules[log[at + Logged.Rule]],
        verdict,
        detail === OWN_CAUSE ? undefined : detail,
        this.#stepsOf,
      );
    } else if (detail === 0) {
      listener.matched(this.#ruleAt(log, at), undefined);
    } else {
      return outputs.subarray(log[at + Logged.OutputOffset], log[at + Logged.OutputOffset] + detail);
    }
    return undefined;
  }

  #recordError(failed: CoreFailure, json: string | Uint8Array): SlotwiseError {
    return errorOfFailure(failed, NO_BYTECODE, this.#limits, () =>
      typeof json === "string" ? new TextEncoder().encode(json) : json,
    );
  }
}
