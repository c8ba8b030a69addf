// The copy of a rule set's plan in one instance of the core, to which each change is added.

import { Kind, MAX_BYTES_PER_UNIT } from "../../../assembly/shared/layout.ts";
import { Form } from "../../../assembly/shared/rule-sets.ts";
import type { Instance } from "../../../bindings/instance.ts";
import { type IndexEdge, type PlannedRule, ROOT, type RulePlan, UNINDEXED } from "../../ir/rules/plan.ts";
import type { Subject } from "../../ir/rules/subjects.ts";
import { isJunction, type RuleTerm, type Scalar } from "../../ir/rules/terms.ts";
import type { Limits } from "../../source/limits.ts";
import { emitProgram } from "./emit.ts";
import { emitSubject } from "./emit-subject.ts";
import { imageOf } from "./image.ts";

export class LoadedPlan {
  /** Of the rule set. */
  readonly address: number;
  readonly #plan: RulePlan;
  readonly #limits: Limits;
  readonly #root: number;
  // The addresses of the parts. Those of the plan's lists are by their numbers, and 0 where the core cannot run one.
  readonly #subjects = new Map<Subject, number>();
  readonly #branches: number[] = [];
  readonly #edges: number[] = [];
  readonly #rules: number[] = [];
  #removed = 0;

  constructor(
    readonly core: Instance,
    plan: RulePlan,
    limits: Limits,
    recordName: string | undefined,
  ) {
    this.#plan = plan;
    this.#limits = limits;
    const head = emitProgram({ root: { op: "constant", value: null }, routines: [], variables: 0, recordName }, limits);
    this.address = core.exports.newRuleSet(core.keep(imageOf(head)), limits.ruleSteps);
    this.#root = core.exports.rootOf(this.address);
  }

  get isCurrent(): boolean {
    return this.#rules.length === this.#plan.rules.length && this.#removed === this.#plan.removed.length;
  }

  /** Loads what the plan has gained since the last time. An edge comes after the one above its branch. */
  catchUp(): void {
    const { edges, rules, removed } = this.#plan;
    while (this.#edges.length < edges.length) this.#edges.push(this.#addEdge(edges[this.#edges.length]));
    while (this.#rules.length < rules.length) this.#rules.push(this.#addRule(rules[this.#rules.length]));
    while (this.#removed < removed.length) this.core.exports.removeRule(this.#rules[removed[this.#removed++].number]);
  }

  stepsOf(subject: Subject): number {
    const address = this.#subjects.get(subject);
    return address === undefined ? 0 : this.core.exports.stepsOfSubject(address);
  }

  #addEdge({ branch, constants }: IndexEdge): number {
    const { exports } = this.core;
    const { number, above, subject, relation, isNegated } = branch;
    // A branch is made for its first edge.
    if (number === this.#branches.length) {
      const node = above === UNINDEXED ? 0 : this.#node(above);
      const fits = this.#plan.fitsCore(subject);
      this.#branches.push(
        fits ? exports.newBranch(this.address, node, this.#subject(subject), relation, isNegated) : 0,
      );
    }
    if (this.#branches[number] === 0) return 0;
    const edge = exports.newEdge(this.#branches[number]);
    for (const constant of constants) this.#addKey(edge, constant);
    return edge;
  }

  #addKey(edge: number, constant: Scalar): void {
    const { core } = this;
    const text = typeof constant === "string" ? constant : "";
    const number = typeof constant === "number" ? constant : 0;
    const start = core.exports.newKey(edge, kindOfScalar(constant), number, text.length * MAX_BYTES_PER_UNIT);
    core.exports.addKey(start, core.writeShortText(text, start));
  }

  #addRule({ rule, number, position, terms, leaf, fitsCore }: PlannedRule): number {
    const condition = fitsCore ? this.#junction(false, terms) : 0;
    const output = fitsCore && rule.output ? this.#subject(rule.output) : 0;
    return this.core.exports.newRule(this.address, this.#node(leaf), number, position, condition, output);
  }

  #junction(isOr: boolean, terms: readonly RuleTerm<IndexEdge>[]): number {
    const { exports } = this.core;
    const junction = exports.newJunction(isOr, terms.length);
    for (const term of terms) {
      if (isJunction(term)) exports.addTerm(junction, this.#junction(term.isOr, term.terms), true);
      else exports.addTerm(junction, this.#edges[term.number], false);
    }
    return junction;
  }

  #node(edge: number): number {
    return edge === ROOT ? this.#root : this.#edges[edge];
  }

  #subject(subject: Subject): number {
    const known = this.#subjects.get(subject);
    if (known !== undefined) return known;
    const { bytecode, result } =
      subject.form === Form.Output
        ? { bytecode: emitProgram(subject.ir, this.#limits), result: undefined }
        : emitSubject(subject, this.#limits, (path) => this.#subject(path));
    const program = this.core.keep(imageOf(bytecode));
    const address = this.core.exports.newSubject(subject.form, program, result === undefined ? 0 : program + result);
    this.#subjects.set(subject, address);
    return address;
  }
}

function kindOfScalar(scalar: Scalar): Kind {
  if (typeof scalar === "string") return Kind.String;
  return typeof scalar === "number" ? Kind.Double : scalar === null ? Kind.Null : scalar ? Kind.True : Kind.False;
}
