// Settles all the edges of a branch from one look at its subject.

import { Form, Relation, TermResult } from "../../../../assembly/shared/rule-sets.ts";
import { textSteps } from "../../../../assembly/shared/steps.ts";
import type { IndexBranch, PlannedRule, RuleParts } from "../../../ir/rules/plan.ts";
import type { Scalar } from "../../../ir/rules/terms.ts";
import { errorFrom } from "../../../source/error.ts";
import { isObject, keysOf, kindOf } from "../../../value/kind.ts";
import { type CelNumber, doubleOf, isNumber, orderNumbers } from "../cel/numbers.ts";
import { Boxed, CelError, CelMap, type CelValue, isList, type ValueOrError } from "../cel/values.ts";
import type { SubjectEvaluator } from "./subjects.ts";

/** An edge of the plan, and the node that it leads to. */
export class EdgeState<Rule extends RuleParts> {
  /** The number of the last record on which it was hit. */
  stamp = 0;
  branches: BranchState<Rule>[] | undefined;
  rules: PlannedRule<Rule>[] | undefined;
}

/** Trying this many constants counts as one step. */
const KEYS_PER_STEP = 8;

export class BranchState<Rule extends RuleParts> {
  readonly edges: EdgeState<Rule>[] = [];
  /** The number of the record that the next two are about. */
  stamp = 0;
  /** The edges for which some value has the relation to some constant. */
  hits: EdgeState<Rule>[] = [];
  /** The answer of its other edges, before any negation. */
  otherwise = TermResult.False;
  /** A constant is stamped when it is found, so that a value that comes again does not go through its edges. */
  readonly #byConstant = new Map<Scalar, { stamp: number; readonly edges: EdgeState<Rule>[] }>();
  /** Of its prefixes or suffixes. */
  #lengths: Set<number> | undefined;

  constructor(readonly planned: IndexBranch) {}

  add(edge: EdgeState<Rule>, constants: readonly Scalar[]): void {
    const { relation } = this.planned;
    this.edges.push(edge);
    for (const constant of constants) {
      if (!this.#byConstant.get(constant)?.edges.push(edge))
        this.#byConstant.set(constant, { stamp: 0, edges: [edge] });
      if (relation !== Relation.Prefix && relation !== Relation.Suffix) continue;
      this.#lengths ??= new Set();
      this.#lengths.add(String(constant).length);
    }
  }

  /** Gives the cause of its failure, if it has one that other rules may share. */
  settle(evaluator: SubjectEvaluator, stamp: number): unknown {
    const { subject, relation } = this.planned;
    const evaluated = evaluator.steps < 0 ? undefined : evaluator.evaluate(subject);
    this.stamp = stamp;
    this.hits = [];
    this.otherwise = TermResult.Stopped;
    if (!evaluated) return undefined;
    const [first] = evaluated.values;
    let values = subject.form === Form.Members && first !== undefined ? membersOf(first) : evaluated.values;
    let cause: unknown = values ? undefined : this;
    if (values && values.length > 1 && relation >= Relation.Less) values = withFurthestNumber(values, relation);
    for (let at = 0; values && at < values.length && --evaluator.steps >= 0; at++) {
      const value = values[at] ?? null;
      const answer = value instanceof CelError ? TermResult.Error : this.#test(value, evaluator);
      if (answer === TermResult.Stopped) return this;
      if (answer === TermResult.Error) cause ??= value instanceof CelError ? value : this;
    }
    if (!evaluated.stoppedBy && evaluator.steps >= 0) this.otherwise = cause ? TermResult.Error : TermResult.False;
    return evaluated.stoppedBy ?? cause;
  }

  /** Hits what it can, and gives the answer for the rest. */
  #test(value: CelValue, evaluator: SubjectEvaluator): TermResult {
    const { relation } = this.planned;
    if (relation >= Relation.Less) return isNumber(value) ? this.#testNumber(value, evaluator) : TermResult.Error;
    if (relation >= Relation.Prefix)
      return typeof value === "string" ? this.#testText(value, evaluator) : TermResult.Error;
    if (relation === Relation.Truth && typeof value !== "boolean") return TermResult.Error;
    if (typeof value === "string" || typeof value === "boolean" || value === null) return this.#hit(value);
    if (isNumber(value)) return this.#testNumber(value, evaluator);
    // Nothing has yet checked the members of a list that is searched.
    return value instanceof Boxed || kindOf(value) !== undefined ? TermResult.False : TermResult.Stopped;
  }

  #testText(text: string, evaluator: SubjectEvaluator): TermResult {
    const { relation } = this.planned;
    for (const length of this.#lengths ?? []) {
      if (length > text.length) continue;
      this.#hit(relation === Relation.Prefix ? text.slice(0, length) : text.slice(text.length - length));
    }
    if (relation !== Relation.Contains) return TermResult.False;
    for (const [part, { stamp }] of this.#byConstant) {
      if (stamp === this.stamp) continue;
      evaluator.steps -= 1 + textSteps(text.length);
      if (evaluator.steps < 0) break;
      if (text.includes(part as string)) this.#hit(part);
    }
    return TermResult.False;
  }

  /** Rounding keeps order, so only a constant that the value rounds to is compared with it exactly. */
  #testNumber(number: CelNumber, evaluator: SubjectEvaluator): TermResult {
    const { relation } = this.planned;
    const double = doubleOf(number);
    let tie = 0;
    const mayDiffer = typeof number !== "number" && this.#byConstant.has(double);
    if (mayDiffer && errorFrom(() => (tie = orderNumbers(number, double)))) return TermResult.Stopped;
    if (relation === Relation.Equal) return tie === 0 ? this.#hit(double) : TermResult.False;
    evaluator.steps -= Math.floor(this.#byConstant.size / KEYS_PER_STEP);
    for (const constant of this.#byConstant.keys()) {
      if (holds(relation, double === constant ? tie : double - (constant as number))) this.#hit(constant);
    }
    return TermResult.False;
  }

  #hit(constant: Scalar): TermResult {
    const key = this.#byConstant.get(constant);
    if (key === undefined || key.stamp === this.stamp) return TermResult.False;
    key.stamp = this.stamp;
    for (const edge of key.edges) {
      if (edge.stamp !== this.stamp) this.hits.push(edge);
      edge.stamp = this.stamp;
    }
    return TermResult.False;
  }
}

/** An error stays one. Nothing for a value that has no members. */
function membersOf(container: ValueOrError): readonly ValueOrError[] | undefined {
  if (container instanceof CelError) return [container];
  if (container instanceof CelMap) return container.sortedKeys;
  return isList(container) ? container : isObject(container) ? keysOf(container) : undefined;
}

function holds(relation: Relation, order: number): boolean {
  if (relation === Relation.Less) return order < 0;
  return relation === Relation.LessOrEqual ? order <= 0 : relation === Relation.Greater ? order > 0 : order >= 0;
}

/** Of the numbers under an ordering, the least or the greatest hits all that any of them does. */
function withFurthestNumber(values: readonly ValueOrError[], relation: Relation): readonly ValueOrError[] {
  const sign = relation >= Relation.Greater ? 1 : -1;
  const numbers = values.filter(isNumber).filter((number) => !Number.isNaN(doubleOf(number)));
  if (numbers.length === 0) return values;
  let [furthest] = numbers;
  const tooLong = errorFrom(() => {
    for (const number of numbers) if (orderNumbers(number, furthest) * sign > 0) furthest = number;
  });
  return tooLong ? values : [furthest, ...values.filter((value) => !isNumber(value))];
}
