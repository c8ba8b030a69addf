// The walk of a path over declared types: a field must be declared, and need not be required.

import type { Budget } from "../source/budget.ts";
import type { Problem } from "../source/diagnostic.ts";
import { quote, shorten, suggest } from "../source/names.ts";
import { summary } from "../types/summary.ts";
import {
  declaredType,
  elementType,
  FAILED,
  fieldNames,
  hasKind,
  isFailed,
  isOpen,
  isUnknown,
  OPEN,
  objectsOf,
  type Type,
  UNKNOWN,
  unionOf,
  valueType,
} from "../types/type.ts";
import type { Access, Place, Reached } from "./path-scope.ts";

/** What a path finds in an any-value, or in an object that lists no fields. */
export type Unlisted = "refused" | "open";

/** The place of a value of a known type. With the type of the context, it is a whole scope. */
export function typePlace(type: Type, budget: Budget, unlisted: Unlisted = "refused"): Place {
  return new TypePlace(type, budget, unlisted);
}

/** Comparing a name with a misspelt one is far more work than a lookup. */
export const SUGGESTION_STEPS = 20;

class TypePlace implements Place {
  constructor(
    readonly type: Type,
    private readonly budget: Budget,
    private readonly unlisted: Unlisted,
  ) {}

  field(key: string, { parent }: Access): Reached {
    const { type } = this;
    this.budget.spend(type.members.length);
    if (isOpen(type) || isFailed(type)) return { place: this };
    const declared = declaredType(type, key);
    if (declared) return this.#reach(declared);
    const names = fieldNames(type);
    const listsNothing = isUnknown(type) || (hasKind(type, "object") && names.length === 0);
    if (listsNothing && this.unlisted === "open") return this.#reach(OPEN);
    this.budget.spend(names.length * SUGGESTION_STEPS);
    if (parent === "") return { problem: unknownRoot(key, names) };
    return { problem: listsNothing ? nothingDeclared(parent, key) : unknownField(parent, type, key, names) };
  }

  /** A type with no members to give is not a fault of the path: the operation that asked reports it. */
  element(): Reached {
    const { type } = this;
    if (isUnknown(type)) return { place: this };
    this.budget.spend(type.members.length + fieldNames(type).length);
    const ofObjects = objectsOf(type).length > 0 ? (valueType(type) ?? UNKNOWN) : undefined;
    const found = [elementType(type), ofObjects].filter((member) => member !== undefined);
    return this.#reach(found.length > 0 ? unionOf(found) : FAILED);
  }

  #reach(type: Type): Reached {
    return { place: new TypePlace(type, this.budget, this.unlisted) };
  }
}

function unknownRoot(key: string, names: readonly string[]): Problem {
  const help = suggest(key, names, "it has") ?? "declare it under the schema's properties";
  return { code: "unknown_reference", message: `the context has no ${quote(key)}`, help };
}

function nothingDeclared(parent: string, key: string): Problem {
  return {
    code: "unresolvable_path",
    message: `${shorten(parent)} declares no fields, so ${quote(key)} cannot be checked`,
    help: "declare the field in its schema, or allow any with additionalProperties: true",
  };
}

function unknownField(parent: string, type: Type, key: string, names: readonly string[]): Problem {
  const code = "unresolvable_path";
  const help = suggest(key, names, "its fields are");
  if (help) return { code, message: `${shorten(parent)} has no field ${quote(key)}`, help };
  return {
    code,
    message: `${shorten(parent)} is ${summary(type)}, so it has no field ${quote(key)}`,
    help: hasKind(type, "array")
      ? "reach its elements with range in a template, or with an index or a macro in CEL"
      : `end the path at ${shorten(parent)}`,
  };
}
