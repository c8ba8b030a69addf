import type { RuleVerdict } from "../../assembly/shared/rule-sets.ts";
import type { PlannedRule, RuleParts } from "../ir/rules/plan.ts";
import type { Subject } from "../ir/rules/subjects.ts";
import type { BatchBuilder } from "./batch.ts";
import type { LineRunner } from "./engine.ts";

/** Is called for each rule that matches or fails on one record, in the order of the rules. */
export interface RuleListener<Rule extends RuleParts, Output> {
  matched(rule: Rule, output: Output | undefined): void;
  /** Rules of one record that have the same `cause` have failed with the same words. An absent one is the rule's own. */
  unmatched(planned: PlannedRule<Rule>, verdict: RuleVerdict, cause: unknown, stepsOf: StepsOf): void;
}

/** The steps that a subject took on this record. It is valid only during the call of the listener. */
export type StepsOf = (subject: Subject) => number;

/** Where a record of NDJSON lies in its batch. */
export interface LineRange {
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

export type LineListenerFor<Rule extends RuleParts> = (
  place: LineRange,
  batch: BatchBuilder,
) => RuleListener<Rule, string>;

/** One plan on one engine. It keeps up with the plan's changes. With `first`, it ends at the first match. */
export interface Matcher<Rule extends RuleParts> {
  /** Outputs have the form of `json`. Throws if that is no record. */
  matchJson(json: string | Uint8Array, first: boolean, listener: RuleListener<Rule, string | Uint8Array>): void;
  lineRunner(first: boolean, listenerFor: LineListenerFor<Rule>): LineRunner;
}
