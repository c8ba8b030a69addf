// A JS runtime keeps an inline cache at each property access, for the shapes of object that it has met there. Closures of
// one function share those caches, so a closure that serves every key is several times slower than code written for one.
// With no `eval` to write such code, the build repeats each function below that is marked `@copies`, and a busy program
// takes copies for itself. V8 keeps a function's inline cache for good, so each copy serves one program only.

import { once } from "../../source/once.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import type { Closure, Compiler, State } from "./state.ts";

/** Checks the member that was found, or else reads it in the general way. `isPlain`: it is known to be a plain object. */
export type Finish = (state: State, object: Value, found: Value | undefined, isPlain: boolean) => Value;
export type Writer = (state: State, object: Record<string, Value>) => void;

/** `variable` holds the value once this call has read it, and is negative if no other path needs it. */
type CachedReader = (key: string, variable: number, parent: Closure, finish: Finish) => Closure;
type CachedWriter = (key: string, member: Closure, next: Writer) => Writer;

export interface CachingCompiler extends Compiler {
  /** Only a busy program is given any. */
  readonly caches: InlineCaches | undefined;
}

export interface InlineCaches {
  readonly readers: CachedReader[];
  readonly writers: CachedWriter[];
}

const { getPrototypeOf, prototype: PLAIN } = Object;

function isReference(value: Value | undefined): value is ValueObject {
  return typeof value === "object" && value !== null;
}

/** A function, so that the runtime does not compile the copies on import. */
export function allInlineCaches(): InlineCaches {
  // Once `in` has checked the shape, the other two tests cost nothing, which `Object.hasOwn` never does.
  const readers: CachedReader[] = [
    // @copies 512
    (key, variable, parent, finish) => (state) => {
      const known = variable < 0 ? undefined : state.variables[variable];
      if (known !== undefined) return known as Value;
      const object = parent(state);
      const isOwn = isReference(object) && key in object && getPrototypeOf(object) === PLAIN && !(key in PLAIN);
      const found = isOwn ? object[key] : undefined;
      return finish(
        state,
        object,
        found,
        isReference(found) && found.constructor === Object && !found["slotwise.Decimal"],
      );
    },
  ];

  const writers: CachedWriter[] = [
    // @copies 256
    (key, member, next) => (state, object) => {
      object[key] = member(state);
      next(state, object);
    },
  ];

  return { readers, writers };
}

/** The copies that no program has taken yet. */
export const freeInlineCaches: () => InlineCaches = /* @__PURE__ */ once(allInlineCaches);

/** Each field of a chain adds a nested call, so the length of a chain is capped to protect the stack. */
const LONGEST_CHAIN = 32;

/** All of them or none. */
export function take<Copy>(free: Copy[] | undefined, count: number): Copy[] | undefined {
  return count > 0 && count <= Math.min(free?.length ?? 0, LONGEST_CHAIN) ? free?.splice(-count) : undefined;
}
