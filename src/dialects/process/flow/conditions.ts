import { checkExpr } from "../../../languages/expr/check.ts";
import { type Fact, type Facts, NO_FACTS, travellingFacts } from "../../../languages/expr/facts.ts";
import { typePlace } from "../../../languages/type-place.ts";
import type { Budget } from "../../../source/budget.ts";
import { EMPTY } from "../../../types/type.ts";
import type { Clause, Task } from "../model.ts";

/** What the `case` of a clause proves. */
export interface Proof {
  readonly whenTrue: Facts;
  readonly whenFalse: Facts;
}

/** Facts follow from a condition's form alone, so they are found before any type is, in a scope that refuses nothing. */
export function proofOf({ test }: Clause, budget: Budget): Proof {
  const tree = test?.shape.kind === "slot" ? test.shape.slot.tree : undefined;
  return tree
    ? checkExpr(tree, { scope: typePlace(EMPTY, budget), setting: "process", budget })
    : { whenTrue: NO_FACTS, whenFalse: NO_FACTS };
}

/** The facts from a task's switch that still hold in the next task, under the names that they have there. */
export function leavingFacts(facts: Facts, task: Task): Fact[] {
  return [...travellingFacts(facts).values()].flatMap((fact) => {
    const [root, name, ...below] = fact.path;
    if (root === "self" && name === "output") return [{ ...fact, path: ["outputs", task.id, ...below] }];
    // In its own switch `outputs.<id>` is the previous output, which leaving replaces.
    return root === "input" || (root === "outputs" && name !== task.id) ? [fact] : [];
  });
}

/** What each case of one switch knows from the earlier ones having been false, kept once for the whole switch. */
export class EarlierCases {
  readonly #proved = new Map<string, { readonly byCase: number; readonly fact: Fact }[]>();

  constructor(proofs: readonly Proof[]) {
    for (const [byCase, { whenFalse }] of proofs.entries()) {
      for (const [key, fact] of whenFalse) {
        const history = this.#proved.get(key) ?? [];
        const addsNothing = history.some((known) => fact.is === "notNull" || fact.is === known.fact.is);
        if (!addsNothing) this.#proved.set(key, [...history, { byCase, fact }]);
      }
    }
  }

  all(inCase: number): Fact[] {
    return [...this.#proved.keys()].flatMap((key) => this.get(key, inCase) ?? []);
  }

  get(key: string, inCase: number): Fact | undefined {
    return this.#proved.get(key)?.findLast(({ byCase }) => byCase < inCase)?.fact;
  }
}
