// What the checker knows of a value, and what the tests around an action add to that.

import { FAILED, isNullable, type Type, withoutNull } from "../../types/type.ts";
import type { PathCursor } from "../path-scope.ts";

export interface KnownOperand {
  readonly type: Type;
  readonly identity: ValueIdentity;
  /** Where it lies, if a path leads to it. */
  readonly cursor?: PathCursor;
  /** What it was read from, and by which key if that is written out. */
  readonly parent?: KnownOperand;
  readonly key?: string;
  /** For the result of a test, what each outcome shows. Any other value shows only, when true, that it is not null. */
  readonly whenTrue?: Narrowings;
  readonly whenFalse?: Narrowings;
}

/** One object for each value, however it is reached: `.a.b`, `index .a "b"`, or `.b` inside `with .a`. */
export class ValueIdentity {
  /** The type that the tests in force have shown it to have. */
  narrowed: Type | undefined;
  #members: Map<unknown, ValueIdentity> | undefined;

  /** `key` is a literal, or the identity of a computed key. */
  member(key: unknown): ValueIdentity {
    this.#members ??= new Map();
    const member = this.#members.get(key) ?? new ValueIdentity();
    this.#members.set(key, member);
    return member;
  }
}

/** Values, each with a narrower type. A later fact about a value replaces an earlier one. */
export type Narrowings = readonly (readonly [ValueIdentity, Type])[];

export function knownOf(type: Type, cursor?: PathCursor): KnownOperand {
  return { type, cursor, identity: new ValueIdentity() };
}

/** For a value whose fault has been reported. */
export function reported(): KnownOperand {
  return knownOf(FAILED);
}

/** The value as the tests in force show it. */
export function current(known: KnownOperand): KnownOperand {
  const { narrowed } = known.identity;
  return narrowed === undefined || narrowed === known.type ? known : { ...known, type: narrowed };
}

/** What follows if a value is not null: nor is anything that it was read from. */
export function notNull(value: KnownOperand): Narrowings {
  const facts: [ValueIdentity, Type][] = [];
  for (let known: KnownOperand | undefined = value; known; known = known.parent) {
    const { identity, type } = current(known);
    if (isNullable(type)) facts.push([identity, withoutNull(type)]);
  }
  return facts;
}

export function whenTrue(known: KnownOperand): Narrowings {
  return known.whenTrue ?? notNull(known);
}

/** The facts in force, which are taken back in the reverse of their order. */
export class Assumptions {
  readonly #replaced: (readonly [ValueIdentity, Type | undefined])[] = [];

  /** How many scopes are open. */
  depth = 0;

  get count(): number {
    return this.#replaced.length;
  }

  assume(facts: Narrowings = []): void {
    for (const [identity, type] of facts) {
      this.#replaced.push([identity, identity.narrowed]);
      identity.narrowed = type;
    }
  }

  /** What `check` assumes is forgotten when it returns. */
  scoped<Result>(check: () => Result): Result {
    const outer = this.#replaced.length;
    this.depth++;
    const result = check();
    this.depth--;
    for (const [identity, type] of this.#replaced.splice(outer).reverse()) identity.narrowed = type;
    return result;
  }
}
