// The walk of a path over declared types: a field must be declared, and need not be required.

import { SUGGESTION_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import {
  declaredType,
  elementType,
  FAILED,
  fieldNames,
  fieldType,
  hasKind,
  isFailed,
  isOnly,
  isOpen,
  isUnknown,
  OPEN,
  objectsOf,
  type Type,
  UNKNOWN,
  unionOf,
  valueType,
} from "../types/type.ts";
import { unknownField, unknownRoot } from "./path-messages.ts";
import type { Access, Place, Reached } from "./path-scope.ts";

/** What a path finds in an any-value, or in an object that lists no fields. */
export type Unlisted = "refused" | "open";

/** The place of a value of a known type. With the type of the context, it is a whole scope. */
export function typePlace(type: Type, budget: Budget, unlisted: Unlisted = "refused"): Place {
  return new TypePlace(type, budget, unlisted);
}

class TypePlace implements Place {
  readonly type: Type;
  readonly #budget: Budget;
  readonly #unlisted: Unlisted;

  constructor(type: Type, budget: Budget, unlisted: Unlisted) {
    this.type = type;
    this.#budget = budget;
    this.#unlisted = unlisted;
  }

  field(key: string, access: Access): Reached {
    const { type } = this;
    this.#budget.spend(type.members.length);
    // An expression reads null for a key that is absent and for any key of null, and nothing below an open value.
    const isExpr = access.syntax === "expr";
    if (isFailed(type) || (isExpr ? isOnly(type, "null") : isOpen(type))) return { place: this };
    const declared = (isExpr ? fieldType : declaredType)(type, key);
    if (declared) return this.#reach(declared);
    const names = fieldNames(type);
    const listsNothing = isUnknown(type) || (hasKind(type, "object") && names.length === 0);
    if (listsNothing && this.#unlisted === "open") return this.#reach(OPEN);
    this.#budget.spend(names.length * SUGGESTION_STEPS);
    return { problem: access.parent === "" ? unknownRoot(key, names) : unknownField(type, key, access) };
  }

  /** A type with no members to give is not a fault of the path: the operation that asked reports it. */
  element(): Reached {
    const { type } = this;
    if (isUnknown(type)) return { place: this };
    this.#budget.spend(type.members.length + fieldNames(type).length);
    const ofObjects = objectsOf(type).length > 0 ? (valueType(type) ?? UNKNOWN) : undefined;
    const found = [elementType(type), ofObjects].filter((member) => member !== undefined);
    return this.#reach(found.length > 0 ? unionOf(found) : FAILED);
  }

  narrowed(type: Type): Place {
    return new TypePlace(type, this.#budget, this.#unlisted);
  }

  #reach(type: Type): Reached {
    return { place: this.narrowed(type) };
  }
}
