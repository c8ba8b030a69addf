import type { Path } from "../../source/path.ts";
import { deepEqual } from "../../value/equal.ts";
import { isArray, isObject, keysOf } from "../../value/kind.ts";
import type { Value } from "../../value/value.ts";

export interface Difference {
  readonly path: Path;
  readonly expected: Value;
  /** Undefined if there is nothing there. */
  readonly got: Value | undefined;
  /** For a key that is missing, those that its mapping has. */
  readonly keys?: readonly string[];
}

/** A mapping needs only the keys that it names, at any depth. Lists must be as long, and scalars equal. */
export function* differences(expected: Value, got: Value | undefined, path: Path): Generator<Difference> {
  if (isObject(expected) && isObject(got)) {
    for (const key of keysOf(expected)) {
      const wanted = expected[key] ?? null;
      if (Object.hasOwn(got, key)) yield* differences(wanted, got[key], [...path, key]);
      else yield { path: [...path, key], expected: wanted, got: undefined, keys: keysOf(got) };
    }
  } else if (isArray(expected) && isArray(got) && expected.length === got.length) {
    for (const [at, element] of expected.entries()) yield* differences(element, got[at], [...path, at]);
  } else if (got === undefined || !deepEqual(expected, got)) yield { path, expected, got };
}
