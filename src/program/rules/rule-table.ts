// The rules of a set by their ids, and the plan that is made of them.

import { runsInCore } from "../../engines/wasm/supports.ts";
import { type PlannedRule, RulePlan, testOf } from "../../ir/rules/plan.ts";
import { type Subject, Subjects } from "../../ir/rules/subjects.ts";
import { mapLeaves } from "../../ir/rules/terms.ts";
import { bareDiagnostic, type Diagnostic } from "../../source/diagnostic.ts";
import { errorFrom, problemError, SlotwiseError } from "../../source/error.ts";
import { limitExceeded } from "../../source/limits.ts";
import { memoized } from "../../source/once.ts";
import type { Translator } from "../translator.ts";
import { type CompiledRule, compileRule, ofRule, type RuleSource } from "./compile-rule.ts";
import * as messages from "./messages.ts";

/** Reading a rule may throw, so it waits until the fault can be given the rule's id. */
export type UnreadRule = readonly [id: string, read: () => RuleSource];

/** A plan is made anew once its removed rules outweigh the others by this much, so a change costs little on average. */
const SPARE_WEIGHT = 20_000;

export class RuleTable {
  plan: RulePlan<CompiledRule>;
  readonly #byId = new Map<string, PlannedRule<CompiledRule>>();
  readonly #subjects = new Subjects();
  readonly #fitsCore = memoized((subject: Subject) => runsInCore(subject.ir));
  #weight = 0;
  #removedWeight = 0;

  /** @throws {SlotwiseError} with the faults of every bad rule. */
  constructor(
    readonly translator: Translator,
    entries: Iterable<UnreadRule>,
  ) {
    const { limits } = translator;
    const faults: Diagnostic[] = [];
    const refused = new Set<string>();
    this.plan = new RulePlan(this.#fitsCore);
    for (const [id, read] of entries) {
      if (this.size + refused.size >= limits.rules) throw problemError("compile", messages.tooManyRules(limits));
      const isRepeat = this.has(id) || refused.has(id);
      const found = isRepeat
        ? ofRule([bareDiagnostic(messages.REPEATED_ID)], id)
        : errorFrom(() => this.set(id, read))?.diagnostics;
      if (found) refused.add(id);
      if (faults.push(...(found ?? [])) <= limits.diagnostics) continue;
      faults.splice(
        limits.diagnostics,
        Infinity,
        bareDiagnostic(limitExceeded("diagnostics", limits, "the number of faults")),
      );
      break;
    }
    if (faults.length > 0) throw new SlotwiseError("compile", faults);
  }

  get size(): number {
    return this.#byId.size;
  }

  get warnings(): Diagnostic[] {
    return Array.from(this.#byId.values()).flatMap(({ rule }) => rule.warnings);
  }

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  set(id: string, read: () => RuleSource): void {
    const { translator } = this;
    const replaced = this.#byId.get(id);
    let compiled: ReturnType<typeof compileRule>;
    try {
      if (!replaced && this.size >= translator.limits.rules)
        throw problemError("compile", messages.tooManyRules(translator.limits));
      compiled = compileRule(id, read(), translator, this.#subjects);
    } catch (error) {
      throw error instanceof SlotwiseError ? new SlotwiseError("compile", ofRule(error.diagnostics, id)) : error;
    }
    this.#byId.set(id, this.plan.add(compiled.rule, compiled.terms, replaced?.position));
    this.#weight += compiled.rule.weight;
    if (replaced) this.#remove(replaced);
  }

  delete(id: string): boolean {
    const planned = this.#byId.get(id);
    this.#byId.delete(id);
    if (planned) this.#remove(planned);
    return planned !== undefined;
  }

  #remove(planned: PlannedRule<CompiledRule>): void {
    this.plan.remove(planned);
    this.#weight -= planned.rule.weight;
    this.#removedWeight += planned.rule.weight;
    if (this.#removedWeight > this.#weight + SPARE_WEIGHT) this.#replan();
  }

  /** No rule is compiled again. */
  #replan(): void {
    const plan = new RulePlan<CompiledRule>(this.#fitsCore);
    for (const [id, { rule, terms }] of this.#byId) this.#byId.set(id, plan.add(rule, mapLeaves(terms, testOf)));
    this.#subjects.keepOnly([
      ...plan.branches.map(({ subject }) => subject),
      ...plan.rules.flatMap(({ rule }) => rule.output ?? []),
    ]);
    this.plan = plan;
    this.#removedWeight = 0;
  }
}
