import type { EvaluationProblem, Problem } from "../../source/diagnostic.ts";
import { type Limits, limitExceeded } from "../../source/limits.ts";
import { quote } from "../../source/names.ts";

export const NOT_RULES: Problem = {
  code: "invalid_option",
  message: "the rules must be an object, or an iterable of [id, rule] pairs",
  help: `write { "acme/opened": "action == 'opened'" }, or give a Map`,
};

export const ID_NOT_TEXT: Problem = {
  code: "invalid_option",
  message: "the id of a rule must be a string",
  help: "write String(id)",
};

export const NOT_A_RULE: Problem = {
  code: "invalid_option",
  message: "a rule must be a CEL condition in a string, or an object with one under when",
  help: "write { when, output?, syntax?, constants? }",
};

export const REPEATED_ID: Problem = {
  code: "duplicate_id",
  message: "another rule has the same id",
  help: "give each rule an id of its own; set() replaces a rule",
};

export function tooManyRules(limits: Limits): Problem {
  return limitExceeded("rules", limits, "the number of rules");
}

export function notBool(found: string): EvaluationProblem {
  return {
    code: "type_mismatch",
    message: `the condition of a rule must give a bool, but got ${found}`,
    help: "compare the value, as in x == true or x != null",
  };
}

export function overBudget(limits: Limits): EvaluationProblem {
  return limitExceeded(limits.ruleSteps <= limits.steps ? "ruleSteps" : "steps", limits, "the work of this rule");
}

export function notReached(limits: Limits, costliest: readonly string[]): EvaluationProblem {
  const { message } = limitExceeded(
    "steps",
    limits,
    "this rule was not reached, since the work of all rules on this record",
  );
  return {
    code: "limit_exceeded",
    message: costliest.length > 0 ? `${message}; the costliest are ${costliest.map(quote).join(", ")}` : message,
    help: "mend or remove the costly rules, or give their owners a rule set of their own",
  };
}
