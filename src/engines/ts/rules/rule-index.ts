// The TS engine's form of a rule set's plan. It keeps up with the plan, and compiles a subject when it is first needed.

import { PathEntry, pathsOf } from "../../../ir/paths.ts";
import { projectionOfPaths } from "../../../ir/projection.ts";
import { ROOT, type RuleParts, type RulePlan, UNINDEXED } from "../../../ir/rules/plan.ts";
import type { Subject } from "../../../ir/rules/subjects.ts";
import type { Limits } from "../../../source/limits.ts";
import { memoized } from "../../../source/once.ts";
import type { Projection } from "../../../value/projection.ts";
import { compileClosures } from "../closures.ts";
import { BranchState, EdgeState } from "./branches.ts";
import { compileSubject } from "./subjects.ts";

export class RuleIndex<Rule extends RuleParts> {
  readonly root = new EdgeState<Rule>();
  /** By their numbers in the plan. */
  readonly branches: BranchState<Rule>[] = [];
  readonly edges: EdgeState<Rule>[] = [];
  /** The limits of one rule. */
  readonly ruleLimits: Limits;
  readonly compiledSubject = memoized((subject: Subject) => compileSubject(subject, this.ruleLimits));
  readonly compiledOutput = memoized(({ ir }: Subject) => compileClosures(ir, this.ruleLimits));
  /** Counts the records. */
  stamp = 0;
  #rules = 0;
  readonly #paths = new PathEntry();
  readonly #projected = new Set<Subject>();
  #unprojected: Subject[] = [];
  #projection: Projection | undefined;

  constructor(
    readonly plan: RulePlan<Rule>,
    readonly limits: Limits,
    readonly recordName: string | undefined,
  ) {
    this.ruleLimits = { ...limits, steps: Math.min(limits.steps, limits.ruleSteps, Number.MAX_SAFE_INTEGER) };
  }

  catchUp(): void {
    const { branches, edges, rules } = this.plan;
    while (this.edges.length < edges.length) {
      const { branch, constants } = edges[this.edges.length];
      // A branch is made for its first edge.
      if (branch.number === this.branches.length) this.#addBranch(new BranchState(branches[branch.number]));
      const edge = new EdgeState<Rule>();
      this.branches[branch.number].add(edge, constants);
      this.edges.push(edge);
    }
    for (; this.#rules < rules.length; this.#rules++) {
      const planned = rules[this.#rules];
      const node = this.#node(planned.leaf);
      if (!node.rules?.push(planned)) node.rules = [planned];
      if (planned.rule.output) this.#willProject(planned.rule.output);
    }
  }

  /** What must be built of a record for all the rules. */
  get projection(): Projection {
    for (const { ir } of this.#unprojected) pathsOf(ir, this.#paths);
    if (this.#unprojected.length > 0) [this.#unprojected, this.#projection] = [[], undefined];
    this.#projection ??= projectionOfPaths(this.#paths, this.recordName);
    return this.#projection;
  }

  #addBranch(branch: BranchState<Rule>): void {
    const { above, subject } = branch.planned;
    this.branches.push(branch);
    this.#willProject(subject);
    const node = above === UNINDEXED ? undefined : this.#node(above);
    if (node && !node.branches?.push(branch)) node.branches = [branch];
  }

  #willProject(subject: Subject): void {
    if (!this.#projected.has(subject)) this.#unprojected.push(subject);
    this.#projected.add(subject);
  }

  #node(edge: number): EdgeState<Rule> {
    return edge === ROOT ? this.root : this.edges[edge];
  }
}
