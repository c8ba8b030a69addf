// The engines only say that a rule failed. Its error is the one that it gives alone, on the same record, when that is read.

import { RuleVerdict } from "../../../assembly/shared/rule-sets.ts";
import type { StepsOf } from "../../engines/matcher.ts";
import { kindName } from "../../engines/ts/state.ts";
import type { PlannedRule, RulePlan } from "../../ir/rules/plan.ts";
import { leavesOf } from "../../ir/rules/terms.ts";
import { deferredError } from "../../source/deferred-error.ts";
import { bareDiagnostic, type Diagnostic, type EvaluationProblem, slotDiagnostic } from "../../source/diagnostic.ts";
import { errorFrom, type SlotwiseError } from "../../source/error.ts";
import { readJson } from "../../value/json-reader.ts";
import { createProgram, type Program } from "../program.ts";
import type { Translator } from "../translator.ts";
import { type CompiledRule, irOf, ofRule, translateCondition, translateOutput } from "./compile-rule.ts";
import * as messages from "./messages.ts";

/** JSON text that nothing will change, or a caller's value. */
export type KeptRecord = { readonly json: string | Uint8Array } | { readonly value: unknown };

const KEPT_PROGRAMS = 1000;
const NAMED_RULES = 3;

/** Runs a rule alone. It keeps the programs of those that failed lately, since they are likely to fail again. */
export class RuleExplainer {
  readonly #conditions = new Map<CompiledRule, Program>();
  readonly #outputs = new Map<CompiledRule, Program>();

  constructor(readonly translator: Translator) {}

  /** Nothing if it does not fail alone. */
  explain(rule: CompiledRule, inOutput: boolean, record: KeptRecord): readonly Diagnostic[] | undefined {
    let result: unknown;
    const error = errorFrom(() => {
      const program = this.#program(rule, inOutput);
      result = "value" in record ? program.evaluate(record.value) : readResult(program.evaluateJson(record.json));
    });
    if (error) return error.diagnostics;
    return inOutput || typeof result === "boolean"
      ? undefined
      : [atCondition(rule, messages.notBool(kindName(result)))];
  }

  #program(rule: CompiledRule, inOutput: boolean): Program {
    const programs = inOutput ? this.#outputs : this.#conditions;
    const known = programs.get(rule);
    if (known) return known;
    const { translator } = this;
    const translation = (inOutput ? translateOutput : translateCondition)(rule.source, translator);
    const limits = { ...translator.limits, steps: Math.min(translator.limits.steps, translator.limits.ruleSteps) };
    const program = createProgram(irOf(translation), {
      engine: translator.engine,
      limits,
      type: translation.type,
      warnings: [],
    });
    if (programs.size === KEPT_PROGRAMS) programs.clear();
    programs.set(rule, program);
    return program;
  }
}

function readResult(json: string | Uint8Array): unknown {
  return readJson(typeof json === "string" ? json : new TextDecoder().decode(json));
}

/** Makes the errors of the rules that fail on one record. */
export class RecordErrors {
  readonly #explainer: RuleExplainer;
  readonly #plan: RulePlan<CompiledRule>;
  readonly #record: KeptRecord;
  readonly #line: number | undefined;
  /** For each cause, the error of the first rule that had it. */
  readonly #firstErrors = new Map<unknown, SlotwiseError>();
  #notReached: EvaluationProblem | undefined;

  constructor(explainer: RuleExplainer, plan: RulePlan<CompiledRule>, record: KeptRecord, line?: number) {
    this.#explainer = explainer;
    this.#plan = plan;
    this.#record = record;
    this.#line = line;
  }

  errorOf({ rule }: PlannedRule<CompiledRule>, verdict: RuleVerdict, cause: unknown, stepsOf: StepsOf): SlotwiseError {
    const { limits } = this.#explainer.translator;
    if (verdict === RuleVerdict.OverBudget) return this.#limitError(rule, messages.overBudget(limits));
    if (verdict === RuleVerdict.NotReached) {
      this.#notReached ??= messages.notReached(limits, costliest(this.#plan, stepsOf));
      return this.#limitError(rule, this.#notReached);
    }
    const first = cause === undefined ? undefined : this.#firstErrors.get(cause);
    const explain = (): Diagnostic[] => {
      const alone = this.#explainer.explain(rule, verdict === RuleVerdict.OutputFailed, this.#record);
      if (alone && (!first || alone[0].code === first.code)) return ofRule(alone, rule.id);
      // A value may have been changed since. Else only a limit can fail a rule in its set and not alone.
      return ofRule(
        [first ? bareDiagnostic(first.diagnostics[0]) : atCondition(rule, messages.overBudget(limits))],
        rule.id,
      );
    };
    if (first) return deferredError(explain, this.#line, () => first.code);
    // The caller may change its value before it reads an error, so each cause is found now.
    const found = "value" in this.#record ? explain() : undefined;
    const error = deferredError(found ? () => found : explain, this.#line);
    if (cause !== undefined) this.#firstErrors.set(cause, error);
    return error;
  }

  /** An error with the same code and message as one that `errorOf` gave for this cause, which may have been read already. */
  alike(error: SlotwiseError, verdict: RuleVerdict, cause: unknown): SlotwiseError {
    return verdict === RuleVerdict.Failed || verdict === RuleVerdict.OutputFailed
      ? (this.#firstErrors.get(cause) ?? error)
      : error;
  }

  #limitError(rule: CompiledRule, problem: EvaluationProblem): SlotwiseError {
    return deferredError(
      () => ofRule([atCondition(rule, problem)], rule.id),
      this.#line,
      () => problem.code,
    );
  }
}

function atCondition({ source: { when } }: CompiledRule, problem: EvaluationProblem): Diagnostic {
  return slotDiagnostic({ ...problem, span: { start: 0, end: when.text.trimEnd().length } }, when);
}

function costliest({ rules }: RulePlan<CompiledRule>, stepsOf: StepsOf): string[] {
  const costs = rules.flatMap(({ rule: { id, output }, terms, isRemoved }) => {
    const steps = leavesOf(terms).reduce(
      (sum, { branch }) => sum + stepsOf(branch.subject),
      output ? stepsOf(output) : 0,
    );
    return isRemoved || steps === 0 ? [] : { id, steps };
  });
  return costs
    .sort((one, other) => other.steps - one.steps)
    .slice(0, NAMED_RULES)
    .map(({ id }) => id);
}
