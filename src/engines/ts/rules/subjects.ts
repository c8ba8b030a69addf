// Evaluates the subjects of a rule set on one record, each with a budget of its own and at most once.

import { Form } from "../../../../assembly/shared/rule-sets.ts";
import type { Node } from "../../../ir/nodes.ts";
import type { Subject } from "../../../ir/rules/subjects.ts";
import { Budget } from "../../../source/budget.ts";
import { SlotwiseError } from "../../../source/error.ts";
import type { Limits } from "../../../source/limits.ts";
import type { ValueObject } from "../../../value/value.ts";
import { exhaustionAsLimit } from "../../../value/walk.ts";
import { compileLoop } from "../cel/macros.ts";
import type { ValueOrError } from "../cel/values.ts";
import { NodeCompiler } from "../compiler.ts";
import { type Closure, State } from "../state.ts";

/** What a subject came to on one record. */
export class Evaluated {
  /** One value, or for `Form.Each` those of the turns that it finished. */
  readonly values: ValueOrError[] = [];
  /** If it stopped, the subject in which that happened: itself, or a path that it reads. */
  stoppedBy: Evaluated | undefined;
  steps = 0;
}

export type CompiledSubject = (evaluator: SubjectEvaluator, budget: Budget, values: ValueOrError[]) => void;

export function compileSubject(subject: Subject, limits: Limits): CompiledSubject {
  const compiler = new SubjectCompiler(subject, limits);
  const { root } = subject.ir;
  const turns =
    subject.form === Form.Each && (root.op === "exists" || root.op === "all")
      ? compileLoop(root, (node) => compiler.node(node))
      : undefined;
  const value = turns ? undefined : compiler.node(root);
  return (evaluator, budget, values) => {
    const state = new State(evaluator.context, budget, limits, compiler.variables + 1);
    state.variables[compiler.variables] = evaluator;
    const last = turns ? turns(state, (_verdict, _element, each) => void values.push(each)) : value?.(state);
    if (last !== undefined) values.push(last);
  };
}

/** The variable after the program's own holds the evaluator, which has the values of the paths. */
class SubjectCompiler extends NodeCompiler {
  readonly #inputs: Subject["inputs"];

  constructor({ ir, inputs }: Subject, limits: Limits) {
    super(ir, limits, undefined);
    this.#inputs = inputs;
  }

  override node(node: Node): Closure {
    const path = this.#inputs.get(node);
    if (!path) return super.node(node);
    const { variables } = this;
    return ((state) =>
      (state.variables[variables] as SubjectEvaluator).sharedValue(path)) satisfies Closure<ValueOrError> as Closure;
  }
}

export class SubjectEvaluator {
  /** What all the rules together have left. Negative once they have used it up. */
  steps: number;
  readonly #evaluated = new Map<Subject, Evaluated>();
  readonly #compiled: (subject: Subject) => CompiledSubject;

  /** The steps of `ruleLimits` are those of one rule. */
  constructor(
    readonly context: ValueObject,
    readonly ruleLimits: Limits,
    steps: number,
    compiled: (subject: Subject) => CompiledSubject,
  ) {
    this.steps = steps;
    this.#compiled = compiled;
  }

  known(subject: Subject): Evaluated | undefined {
    return this.#evaluated.get(subject);
  }

  evaluate(subject: Subject): Evaluated {
    return (
      this.known(subject) ??
      this.measure(subject, (budget, { values }) => this.#compiled(subject)(this, budget, values))
    );
  }

  /** Does the work of a subject under a fresh budget, and notes how that ended. */
  measure(subject: Subject, work: (budget: Budget, evaluated: Evaluated) => void): Evaluated {
    const evaluated = new Evaluated();
    const budget = new Budget(this.ruleLimits);
    this.#evaluated.set(subject, evaluated);
    try {
      work(budget, evaluated);
    } catch (thrown) {
      if (!(thrown instanceof Evaluated || exhaustionAsLimit(thrown) instanceof SlotwiseError)) throw thrown;
      evaluated.stoppedBy = thrown instanceof Evaluated ? thrown : evaluated;
    }
    // Work is paid for before it is done, so what went past the budget was never spent.
    evaluated.steps = this.ruleLimits.steps - Math.max(budget.steps, -1);
    this.steps -= evaluated.steps;
    return evaluated;
  }

  /** A path that has stopped stops the subject that reads it. */
  sharedValue(path: Subject): ValueOrError {
    const { values, stoppedBy } = this.evaluate(path);
    if (stoppedBy) throw stoppedBy;
    return values[0];
  }
}
