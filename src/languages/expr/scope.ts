import type { Problem } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";
import { fieldNames, fieldType, objectsOf, type Type } from "../../types/type.ts";
import { unknownRoot } from "./type-messages.ts";

/** A type, a refusal, or a type with a warning. */
export interface Reading {
  readonly type?: Type;
  readonly problem?: Problem;
}

/** How many names of a path a scope is asked about. */
export const SCOPE_DEPTH = 3;

/** What a slot may read. */
export interface Scope {
  /**
   * Asked about a root, and then about each literal key after it. Undefined leaves a key to its parent's type, and
   * means that there is no such root.
   */
  read(path: readonly string[], span: Span): Reading | undefined;
}

/** The scope whose roots are the properties of an object type. */
export function typeScope(context: Type): Scope {
  const objects = { members: objectsOf(context) };
  return {
    read: ([root, ...keys]) => {
      if (keys.length > 0) return undefined;
      const type = fieldType(objects, root);
      return type ? { type } : { problem: unknownRoot(root, fieldNames(objects)) };
    },
  };
}
