import type { PlannedRule, RuleParts, RulePlan } from "../../../ir/rules/plan.ts";
import { undeferred } from "../../../source/deferred-error.ts";
import type { Limits } from "../../../source/limits.ts";
import { decodeUtf8 } from "../../../source/utf8.ts";
import { toJson } from "../../../value/json.ts";
import { readProjected } from "../../../value/json-reader.ts";
import { writeJson } from "../../../value/json-writer.ts";
import type { Json } from "../../../value/value.ts";
import type { LineRunner } from "../../engine.ts";
import type { LineListenerFor, Matcher, RuleListener } from "../../matcher.ts";
import { eachLine } from "../lines.ts";
import { type FinishOutput, Matching } from "./matching.ts";
import { RuleIndex } from "./rule-index.ts";

const encoder = /* @__PURE__ */ new TextEncoder();

type Text = string | Uint8Array;

export class ClosureMatcher<Rule extends RuleParts> implements Matcher<Rule> {
  readonly #index: RuleIndex<Rule>;
  readonly #asText: FinishOutput<string>;

  constructor(plan: RulePlan<Rule>, limits: Limits, recordName: string | undefined) {
    this.#index = new RuleIndex(plan, limits, recordName);
    // JSON text has had its depth checked and has no cycle, and an output may wrap it.
    const outputLimits = { ...limits, dataDepth: Infinity };
    this.#asText = (result, budget) => writeJson(result, outputLimits, { budget });
  }

  matchValue(record: unknown, first: boolean, listener: RuleListener<Rule, Json>): void {
    this.#index.catchUp();
    thrownToCaller(() => new Matching(this.#index, record, toJson)).run(first, listener);
  }

  matchJson(json: Text, first: boolean, listener: RuleListener<Rule, Text>): void {
    thrownToCaller(() => this.#begin(json)).run(first, inFormOf(json, listener));
  }

  lineRunner(first: boolean, listenerFor: LineListenerFor<Rule>): LineRunner {
    return eachLine((record, batch) => this.#begin(record.text).run(first, listenerFor(record, batch)));
  }

  /** For the rules of a record that the core has left undecided. The record is sound, and is read once for all of them. */
  decider(json: Text, listener: RuleListener<Rule, Text>): (planned: PlannedRule<Rule>) => void {
    const matching = this.#begin(json);
    const own = inFormOf(json, listener);
    return (planned) => void matching.decide(planned, own);
  }

  #begin(json: Text): Matching<Rule, string> {
    const index = this.#index;
    index.catchUp();
    const record = readProjected(typeof json === "string" ? json : decodeUtf8(json), index.projection, index.limits);
    return new Matching(index, record, this.#asText);
  }
}

function thrownToCaller<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw undeferred(error);
  }
}

function inFormOf<Rule extends RuleParts>(json: Text, listener: RuleListener<Rule, Text>): RuleListener<Rule, string> {
  if (typeof json === "string") return listener;
  return {
    matched: (rule, output) => listener.matched(rule, output === undefined ? undefined : encoder.encode(output)),
    unmatched: (...told) => listener.unmatched(...told),
  };
}
