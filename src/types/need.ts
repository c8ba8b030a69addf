// What a program needs of one value of its context, which decides how much of the schema is checked there.

/** A key, an index, any element of a list, or any member of a list or an object. */
export type Selector = string | number | typeof ANY_ELEMENT | typeof ANY_MEMBER;
export const ANY_ELEMENT = false;
export const ANY_MEMBER = true;

/** With none of these, only the kind of the value matters. */
export interface Uses {
  /** It is computed with, printed or returned. */
  readonly isWhole: boolean;
  /** It is compared with something that may be a container too. */
  readonly isCompared: boolean;
  /** Its size or its keys are asked for. */
  readonly isCounted: boolean;
  /** It is asked whether it is empty. */
  readonly isTested: boolean;
  /** It is read by an expression, where a key that its object does not declare is null. */
  readonly hidesUndeclared: boolean;
}

export interface Need extends Uses {
  /** Equal needs from one `Needs` are the same object, with the same number. */
  readonly id: number;
  readonly members: ReadonlyMap<Selector, Need>;
  /** It or something below it is used whole. */
  readonly handsOn: boolean;
}

const USES = ["isWhole", "isCompared", "isCounted", "isTested", "hidesUndeclared"] as const;

export const NO_USES: Uses = {
  isWhole: false,
  isCompared: false,
  isCounted: false,
  isTested: false,
  hidesUndeclared: false,
};

export class Needs {
  readonly #byText = new Map<string, Need>();

  get size(): number {
    return this.#byText.size;
  }

  /** A value that is used whole has no `members`. */
  of(uses: Uses, members: ReadonlyMap<Selector, Need>): Need {
    let text = String(USES.reduce((bits, use) => 2 * bits + Number(uses[use]), 0));
    for (const [step, { id }] of members) text += ` ${id}:${JSON.stringify(step)}`;
    let need = this.#byText.get(text);
    if (!need) {
      const handsOn = uses.isWhole || [...members.values()].some((member) => member.handsOn);
      need = { ...uses, id: this.#byText.size, members, handsOn };
      this.#byText.set(text, need);
    }
    return need;
  }
}
