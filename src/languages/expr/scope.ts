import type { Budget } from "../../source/budget.ts";
import { objectOf, objectsOf, type Type } from "../../types/type.ts";
import type { Place } from "../path-scope.ts";
import { typePlace } from "../type-place.ts";

/** The scope whose roots are the properties of an object type. A context is never null, whatever its schema allows. */
export function typeScope(context: Type, budget: Budget): Place {
  const members = objectsOf(context);
  return typePlace(members.length > 0 ? { members } : objectOf([]), budget);
}
