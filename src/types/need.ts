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

const NO_USES: Uses = { isWhole: false, isCompared: false, isCounted: false, isTested: false, hidesUndeclared: false };

export class Needs {
  readonly #byText = new Map<string, Need>();

  get size(): number {
    return this.#byText.size;
  }

  of(given: Partial<Uses>, below: ReadonlyMap<Selector, Need>): Need {
    const uses = { ...NO_USES, ...given };
    const members = uses.isWhole ? new Map<Selector, Need>() : below;
    const text = JSON.stringify([Object.values(uses), Array.from(members, ([step, need]) => [step, need.id])]);
    const handsOn = uses.isWhole || [...members.values()].some((need) => need.handsOn);
    const need = this.#byText.get(text) ?? { ...uses, id: this.#byText.size, members, handsOn };
    this.#byText.set(text, need);
    return need;
  }
}
