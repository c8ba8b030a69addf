// The walk of a path over declared types: a field must be declared, and need not be required.

import { SUGGESTION_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import type { Problem } from "../source/diagnostic.ts";
import { memoized } from "../source/once.ts";
import {
  declarationsOf,
  declaredType,
  elementType,
  FAILED,
  fieldNames,
  fieldType,
  hasKind,
  isFailed,
  isKeyless,
  isOnly,
  isOpen,
  isUnknown,
  lookupSteps,
  OPEN,
  objectsOf,
  type Type,
  UNKNOWN,
  unionOf,
  valueType,
} from "../types/type.ts";
import { defaultIgnored, unknownField, unknownRoot } from "./path-messages.ts";
import type { Access, Place, Reached } from "./path-scope.ts";

/** What a path of a definition finds in an any-value, or in an object that lists no fields. In `compile` they are open. */
export type Unlisted = "refused" | "open";

/** The place of a value of a known type. With the type of the context, it is a whole scope. */
export function typePlace(type: Type, budget: Budget, unlisted: Unlisted = "refused"): Place {
  return new TypePlace(type, budget, unlisted);
}

interface DeclaredField {
  readonly type: Type;
  readonly defaultProblem?: Problem;
}

function declaredField(owner: Type, key: string, isExpr: boolean): DeclaredField | undefined {
  const type = (isExpr ? fieldType : declaredType)(owner, key);
  const defaultProblem = declarationsOf(owner, key).find((one) => one.defaultProblem)?.defaultProblem;
  return type && { type, defaultProblem };
}

/** Every program of an environment reads the same large unions. A definition's types may still be widening. */
const fieldsOfUnions = /* @__PURE__ */ memoized((_union: Type) => new Map<string, DeclaredField>());
const MAX_REMEMBERED_FIELDS = 256;

function rememberedField(type: Type, key: string, isExpr: boolean): DeclaredField | undefined {
  const fields = type.members.length > 2 ? fieldsOfUnions(type) : undefined;
  const name = `${Number(isExpr)}${key}`;
  const field = fields?.get(name) ?? declaredField(type, key, isExpr);
  if (field && fields && fields.size < MAX_REMEMBERED_FIELDS) fields.set(name, field);
  return field;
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
    this.#budget.spend(lookupSteps(type, key));
    // An expression reads null for a key that is absent and for any key of null, and in a process nothing below an open value.
    const isExpr = access.syntax === "expr";
    if (isFailed(type) || (isExpr ? isOnly(type, "null") : isOpen(type))) return { place: this };
    const isCompiled = access.setting === "compile";
    if (isCompiled && (isUnknown(type) || type.members.some(isKeyless))) return this.#reach(OPEN);
    const declared = (isCompiled ? rememberedField : declaredField)(type, key, isExpr);
    if (declared && !isCompiled) return this.#reach(declared.type);
    if (declared) {
      const place = this.narrowed(isUnknown(declared.type) && !isFailed(declared.type) ? OPEN : declared.type);
      const { defaultProblem } = declared;
      return { place, problem: defaultProblem && defaultIgnored(key, defaultProblem) };
    }
    const names = fieldNames(type);
    const listsNothing = isUnknown(type) || (hasKind(type, "object") && names.length === 0);
    if (listsNothing && !isCompiled && this.#unlisted === "open") return this.#reach(OPEN);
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
