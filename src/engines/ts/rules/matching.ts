// Matches one record: the index finds the rules that are not plainly false, and those are then decided in their order.

import { Form, RuleVerdict, TermResult } from "../../../../assembly/shared/rule-sets.ts";
import type { IndexEdge, PlannedRule, RuleParts } from "../../../ir/rules/plan.ts";
import type { Subject } from "../../../ir/rules/subjects.ts";
import { isJunction, type Junction, type RuleTerm } from "../../../ir/rules/terms.ts";
import type { Budget } from "../../../source/budget.ts";
import type { Value } from "../../../value/value.ts";
import type { RuleListener, StepsOf } from "../../matcher.ts";
import { contextOf } from "../closures.ts";
import type { BranchState, EdgeState } from "./branches.ts";
import type { RuleIndex } from "./rule-index.ts";
import { SubjectEvaluator } from "./subjects.ts";

/** Turns the value of an output into what the caller gets. */
export type FinishOutput<Output> = (result: Value, budget: Budget) => Output;

export class Matching<Rule extends RuleParts, Output> {
  readonly #index: RuleIndex<Rule>;
  readonly #record: unknown;
  readonly #finish: FinishOutput<Output>;
  readonly #evaluator: SubjectEvaluator;
  readonly #stamp: number;
  readonly #causes = new Map<BranchState<Rule>, unknown>();
  readonly #stepsOf: StepsOf = (subject) => this.#evaluator.known(subject)?.steps ?? 0;
  /** The steps of the rule that is being decided. */
  #spent = 0;
  /** Of the last term that failed. */
  #cause: unknown;

  /** The index has caught up. Throws if the record makes no context. */
  constructor(index: RuleIndex<Rule>, record: unknown, finish: FinishOutput<Output>) {
    const { limits, ruleLimits, recordName, compiledSubject } = index;
    this.#index = index;
    this.#record = record;
    this.#finish = finish;
    this.#evaluator = new SubjectEvaluator(
      contextOf(record, recordName, limits),
      ruleLimits,
      limits.steps,
      compiledSubject,
    );
    this.#stamp = ++index.stamp;
  }

  run(first: boolean, listener: RuleListener<Rule, Output>): void {
    const candidates: PlannedRule<Rule>[] = [];
    // The index may take half of the steps. What it leaves unsettled is settled in the order of the rules, from the rest.
    const reserve = Math.min(this.#evaluator.steps, Number.MAX_SAFE_INTEGER) / 2;
    this.#evaluator.steps -= reserve;
    this.#reach(this.#index.root, candidates);
    this.#evaluator.steps += reserve;
    for (const planned of candidates.sort((one, other) => one.position - other.position)) {
      if (this.decide(planned, listener) && first) return;
    }
  }

  /** An edge that is an error is followed too: the rules below it fail, unless another of their tests is false. */
  #reach({ rules = [], branches = [] }: EdgeState<Rule>, candidates: PlannedRule<Rule>[]): void {
    for (const planned of rules) if (!planned.isRemoved) candidates.push(planned);
    for (const branch of branches) {
      this.#settle(branch);
      if (this.#evaluator.steps < 0) branch.stamp = 0;
      const { hits, edges, otherwise, planned } = branch;
      const unlessFalse = otherwise === TermResult.False ? hits : edges;
      for (const edge of planned.isNegated ? edges.filter(({ stamp }) => stamp !== this.#stamp) : unlessFalse)
        this.#reach(edge, candidates);
    }
  }

  /** Tells the listener unless the rule is false, and gives whether it matched. */
  decide(planned: PlannedRule<Rule>, listener: RuleListener<Rule, Output>): boolean {
    const { rule } = planned;
    const answer = this.#evaluator.steps < 0 ? undefined : this.#answerOfRule(planned.terms);
    if (answer === TermResult.False) return false;
    let verdict = this.#verdictOf(answer);
    let output: Output | undefined;
    if (verdict === RuleVerdict.Matched && rule.output) [verdict, output] = this.#outputOf(rule.output);
    if (verdict === RuleVerdict.Matched) listener.matched(rule, output);
    else
      listener.unmatched(
        planned,
        verdict,
        verdict === RuleVerdict.OutputFailed ? rule.output : this.#cause,
        this.#stepsOf,
      );
    return verdict === RuleVerdict.Matched;
  }

  #verdictOf(answer: TermResult | undefined): RuleVerdict {
    if (answer !== undefined && this.#isOverBudget) return RuleVerdict.OverBudget;
    if (answer === TermResult.True) return RuleVerdict.Matched;
    return this.#evaluator.steps < 0 ? RuleVerdict.NotReached : RuleVerdict.Failed;
  }

  #outputOf(subject: Subject): [RuleVerdict, Output?] {
    let output: Output | undefined;
    const { stoppedBy, steps } = this.#evaluator.measure(subject, (budget) => {
      output = this.#finish(this.#index.compiledOutput(subject).attempt(this.#record, budget), budget);
    });
    this.#spent += steps;
    if (this.#isOverBudget) return [RuleVerdict.OverBudget];
    // A step for each character bounds all the outputs of a record together.
    if (typeof output === "string") this.#evaluator.steps -= output.length;
    return stoppedBy ? [RuleVerdict.OutputFailed] : [RuleVerdict.Matched, output];
  }

  get #isOverBudget(): boolean {
    return this.#spent > this.#index.ruleLimits.steps;
  }

  /** The top-level `&&`, where a false term counts even after one that stopped. */
  #answerOfRule(terms: readonly RuleTerm<IndexEdge>[]): TermResult {
    let answer = TermResult.True;
    let cause: unknown;
    this.#spent = 0;
    for (let at = 0; at < terms.length && !this.#isOverBudget; at++) {
      const next = this.#answerOf(terms[at]);
      if (next === TermResult.False) return next;
      if (next > answer) [answer, cause] = [next, this.#cause];
    }
    this.#cause = cause;
    return answer;
  }

  #answerOf(term: RuleTerm<IndexEdge>): TermResult {
    return isJunction(term) ? this.#answerOfJunction(term) : this.#answerOfEdge(term);
  }

  #answerOfJunction({ isOr, terms }: Junction<IndexEdge>): TermResult {
    const decisive = isOr ? TermResult.True : TermResult.False;
    let answer = isOr ? TermResult.False : TermResult.True;
    let cause: unknown;
    for (const term of terms) {
      const next = this.#isOverBudget ? TermResult.Stopped : this.#answerOf(term);
      if (next === decisive || next === TermResult.Stopped) return next;
      if (next === TermResult.Error && answer !== TermResult.Error) [answer, cause] = [next, this.#cause];
    }
    this.#cause = cause;
    return answer;
  }

  #answerOfEdge({ number, branch: { subject, isNegated, number: branchNumber } }: IndexEdge): TermResult {
    const branch = this.#index.branches[branchNumber];
    this.#settle(branch);
    const isHit = this.#index.edges[number].stamp === this.#stamp;
    // Alone, an `exists` would have ended at the turn that hit.
    const evaluated = isHit && subject.form === Form.Each ? undefined : this.#evaluator.known(subject);
    if (evaluated) this.#spent += Math.max(evaluated.steps, evaluated.stoppedBy?.steps ?? 0);
    if (isHit || branch.otherwise === TermResult.False) return isHit !== isNegated ? TermResult.True : TermResult.False;
    this.#cause = this.#causes.get(branch);
    return branch.otherwise;
  }

  #settle(branch: BranchState<Rule>): void {
    const cause = branch.stamp === this.#stamp ? undefined : branch.settle(this.#evaluator, this.#stamp);
    if (cause !== undefined) this.#causes.set(branch, cause);
  }
}
