// The plan of a rule set, which both engines follow. Its index is a tree whose edges are tests: a rule hangs below the
// edges of its cheap tests, so a test that is false rules out all that is below it. The index only skips such rules.
// Whether any other rule matches is decided by all its tests, in written order.

import { Relation } from "../../../assembly/shared/rule-sets.ts";
import type { Subject } from "./subjects.ts";
import { isJunction, isLong, mapLeaves, type RuleTerm, type Scalar, type Test } from "./terms.ts";

/** The edges that leave one node of the index and differ only in their constants. One look at the subject settles all. */
export interface IndexBranch extends Omit<Test, "constants"> {
  /** Its place in `RulePlan.branches`. */
  readonly number: number;
  /** The edge that leads to its node, or `ROOT`. `UNINDEXED` is for tests that are run only when their rule is reached. */
  readonly above: number;
}

export const ROOT = -1;
export const UNINDEXED = -2;

export interface IndexEdge {
  /** Its place in `RulePlan.edges`. */
  readonly number: number;
  readonly branch: IndexBranch;
  readonly constants: readonly Scalar[];
}

export interface RuleParts {
  readonly id: string;
  readonly output: Subject | undefined;
}

export interface PlannedRule<Rule extends RuleParts = RuleParts> {
  readonly rule: Rule;
  /** Its place in `RulePlan.rules`. */
  readonly number: number;
  /** Its place in the order of the rules. A rule that replaces another takes that one's. */
  readonly position: number;
  /** The operands of the rule's top-level `&&`, in written order. */
  readonly terms: readonly RuleTerm<IndexEdge>[];
  /** The edge that it hangs below, or `ROOT`. */
  readonly leaf: number;
  /** Whether the core can run all of it. */
  readonly fitsCore: boolean;
  isRemoved: boolean;
}

/** A rule's other tests are not indexed, which bounds the work that it can cause before its turn. */
const MAX_LEVELS = 8;
/** A long list that many rules name is indexed below this many nodes, and else looked up once for all the others. */
const MAX_COPIES = 4;

/**
 * Its lists only grow, so an engine keeps up with changes by loading what was added since it last looked. What removed
 * rules leave behind stays until the owner makes a new plan.
 */
export class RulePlan<Rule extends RuleParts = RuleParts> {
  readonly branches: IndexBranch[] = [];
  readonly edges: IndexEdge[] = [];
  readonly rules: PlannedRule<Rule>[] = [];
  readonly removed: PlannedRule<Rule>[] = [];
  readonly #branchesByKey = new Map<string, IndexBranch>();
  readonly #edgesByKey = new Map<string, IndexEdge>();
  readonly #longLists = new Map<readonly Scalar[], { readonly id: number; copies: number }>();

  constructor(readonly fitsCore: (subject: Subject) => boolean) {}

  add(rule: Rule, terms: readonly RuleTerm<Test>[], position = this.rules.length): PlannedRule<Rule> {
    const indexed = terms
      .flatMap((term) => (isJunction(term) ? [] : term.implies?.length ? term.implies : term))
      .filter((test) => this.#isIndexed(test))
      .sort((one, other) => rank(one) - rank(other));
    const route = new Map<Test, IndexEdge>();
    let leaf = ROOT;
    for (const test of indexed.slice(0, MAX_LEVELS)) {
      const edge = this.#edge(leaf, test);
      route.set(test, edge);
      leaf = edge.number;
    }
    let fitsCore = !rule.output || this.fitsCore(rule.output);
    const edges = mapLeaves(terms, (test: Test) => {
      fitsCore &&= this.fitsCore(test.subject);
      return route.get(test) ?? this.#edge(UNINDEXED, test);
    });
    const planned = { rule, number: this.rules.length, position, terms: edges, leaf, fitsCore, isRemoved: false };
    this.rules.push(planned);
    return planned;
  }

  remove(rule: PlannedRule<Rule>): void {
    rule.isRemoved = true;
    this.removed.push(rule);
  }

  /** A condition that is no comparison is seldom shared, so it waits until the others have ruled out what they can. */
  #isIndexed({ subject, relation, constants }: Test): boolean {
    if (subject.loops || (relation === Relation.Truth && !subject.isPath) || !this.fitsCore(subject)) return false;
    return (this.#longLists.get(constants)?.copies ?? 0) < MAX_COPIES;
  }

  #edge(above: number, test: Test): IndexEdge {
    const branch = this.#branch(above, test);
    const { constants } = test;
    const list = isLong(test) ? (this.#longLists.get(constants) ?? { id: this.#longLists.size, copies: 0 }) : undefined;
    const key = `${branch.number} ${list ? list.id : JSON.stringify(constants)}`;
    const known = this.#edgesByKey.get(key);
    if (known) return known;
    if (list) this.#longLists.set(constants, { id: list.id, copies: list.copies + 1 });
    const edge = { number: this.edges.length, branch, constants };
    this.edges.push(edge);
    this.#edgesByKey.set(key, edge);
    return edge;
  }

  #branch(above: number, { subject, relation, isNegated, wording, implies }: Test): IndexBranch {
    const key = `${above} ${subject.id} ${relation} ${isNegated} ${wording}`;
    const known = this.#branchesByKey.get(key);
    if (known) return known;
    const branch = { number: this.branches.length, above, subject, relation, isNegated, wording, implies };
    this.branches.push(branch);
    this.#branchesByKey.set(key, branch);
    return branch;
  }
}

export function testOf({ branch, constants }: IndexEdge): Test {
  return { ...branch, constants };
}

/** Tests that are looked up come before those that are tried in turn, and last come those that most records pass. */
function rank({ relation, isNegated }: Test): number {
  if (relation === Relation.Truth) return 0;
  if (isNegated) return 4;
  return relation === Relation.Equal ? 0 : relation <= Relation.Suffix ? 1 : relation === Relation.Contains ? 2 : 3;
}
