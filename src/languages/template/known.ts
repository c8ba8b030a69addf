// What the checker knows of a value, and what the tests around an action add to that.

import { FAILED, isNullable, type Type, withoutNull } from "../../types/type.ts";
import type { PathCursor } from "../path-scope.ts";

export interface Known {
  readonly type: Type;
  readonly identity: Identity;
  /** Where it lies, if a path leads to it. */
  readonly cursor?: PathCursor;
  /** What it was read from, and by which key if that is written out. */
  readonly parent?: Known;
  readonly key?: string;
  /** For the result of a test, what each outcome shows. Any other value shows only, when true, that it is not null. */
  readonly whenTrue?: Facts;
  readonly whenFalse?: Facts;
}

/** One object for each value, however it is reached: `.a.b`, `index .a "b"`, or `.b` inside `with .a`. */
export class Identity {
  /** The type that the tests in force have shown it to have. */
  narrowed: Type | undefined;
  #members: Map<unknown, Identity> | undefined;

  /** `key` is a literal, or the identity of a computed key. */
  member(key: unknown): Identity {
    this.#members ??= new Map();
    const member = this.#members.get(key) ?? new Identity();
    this.#members.set(key, member);
    return member;
  }
}

/** Values, each with a narrower type. A later fact about a value replaces an earlier one. */
export type Facts = readonly (readonly [Identity, Type])[];

export function knownOf(type: Type, cursor?: PathCursor): Known {
  return { type, cursor, identity: new Identity() };
}

/** For a value whose fault has been reported. */
export function reported(): Known {
  return knownOf(FAILED);
}

/** The value as the tests in force show it. */
export function current(known: Known): Known {
  const { narrowed } = known.identity;
  return narrowed === undefined || narrowed === known.type ? known : { ...known, type: narrowed };
}

/** What follows if a value is not null: nor is anything that it was read from. */
export function notNull(value: Known): Facts {
  const facts: [Identity, Type][] = [];
  for (let known: Known | undefined = value; known; known = known.parent) {
    const { identity, type } = current(known);
    if (isNullable(type)) facts.push([identity, withoutNull(type)]);
  }
  return facts;
}

export function whenTrue(known: Known): Facts {
  return known.whenTrue ?? notNull(known);
}

/** The facts in force, which are taken back in the reverse of their order. */
export class Assumptions {
  readonly #replaced: (readonly [Identity, Type | undefined])[] = [];

  /** How many scopes are open. */
  depth = 0;

  get count(): number {
    return this.#replaced.length;
  }

  assume(facts: Facts = []): void {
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
