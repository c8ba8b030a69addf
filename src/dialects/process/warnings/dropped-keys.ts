// Data enters a process by the first branch of an `anyOf` that it matches, and loses the keys which that branch does
// not declare, even if it was meant for a later branch.

import { BRANCH_PAIR_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Budget } from "../../../source/budget.ts";
import { typeOfSchema } from "../../../types/from-schema.ts";
import { conflictOf } from "../../../types/overlap.ts";
import type { Schema } from "../../../types/schema.ts";
import {
  arraysOf,
  type Declaration,
  EMPTY,
  type Member,
  type ObjectMember,
  objectsOf,
  type Type,
} from "../../../types/type.ts";
import type { Reporter } from "../../reporter.ts";
import { droppedKey } from "./messages.ts";

export function warnOfDroppedKeys(arriving: Iterable<Schema>, reporter: Reporter, budget: Budget): void {
  const reported = new Set<Declaration>();
  for (const { anyOf = [] } of arriving) {
    const branches = anyOf.map(typeOfSchema).filter((type) => objectsOf(type).length + arraysOf(type).length > 0);
    for (const [at, later] of branches.entries()) {
      for (const earlier of branches.slice(0, at)) {
        for (const [key, declaration] of new Losses(budget).between(later, earlier) ?? []) {
          if (reported.has(declaration)) continue;
          reported.add(declaration);
          const place = declaration.locate?.(declaration.path);
          if (place?.file === reporter.file) reporter.report({ ...droppedKey(key), span: place.span }, place.address);
        }
      }
    }
  }
}

type Lost = readonly (readonly [string, Declaration])[];

class Losses {
  readonly #budget: Budget;
  /** Types may have cycles, and a pair that is met again loses nothing new. */
  readonly #met = new Map<Member, Set<Member>>();
  #depth = 0;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** The keys that a value written for `meant` loses to `taken`. Undefined if no such value matches `taken`. */
  between(meant: Type, taken: Type): Lost | undefined {
    this.#budget.spend(BRANCH_PAIR_STEPS * meant.members.length * taken.members.length);
    if (conflictOf(meant, taken, this.#budget)) return undefined;
    if (this.#depth > this.#budget.limits.sourceDepth) return [];
    this.#depth++;
    const ofObjects = objectsOf(meant).flatMap((one) => objectsOf(taken).map((other) => this.#objects(one, other)));
    const ofLists = arraysOf(meant).flatMap((one) =>
      arraysOf(taken).map(
        (other) => (this.#isNew(one, other) && this.between(one.items ?? EMPTY, other.items ?? EMPTY)) || [],
      ),
    );
    this.#depth--;
    const isOnlyObjects = ofObjects.length > 0 && meant.members.every(({ kind }) => kind === "object");
    if (isOnlyObjects && ofObjects.every((lost) => lost === undefined)) return undefined;
    return [...ofObjects, ...ofLists].flatMap((lost) => lost ?? []);
  }

  #objects(meant: ObjectMember, taken: ObjectMember): Lost | undefined {
    if (!this.#isNew(meant, taken)) return [];
    const lost: Lost[] = [];
    for (const key of new Set([...taken.fields.keys(), ...meant.fields.keys()])) {
      this.#budget.spend(BRANCH_PAIR_STEPS);
      const [own, other] = [meant.fields.get(key), taken.fields.get(key)];
      if (!own) {
        if (other?.required) return undefined;
      } else if (other) {
        const below = this.between(own.type, other.type);
        if (!below && (own.required || other.required)) return undefined;
        lost.push(below ?? []);
      } else if (!taken.rest && own.declaration) lost.push([[key, own.declaration]]);
    }
    return lost.flat();
  }

  #isNew(meant: Member, taken: Member): boolean {
    const met = this.#met.get(meant) ?? new Set<Member>();
    this.#met.set(meant, met);
    return meant !== taken && met.size < met.add(taken).size;
  }
}
