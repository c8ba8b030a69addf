import type { Place, Reached } from "../../../languages/path-scope.ts";
import { typePlace } from "../../../languages/type-place.ts";
import type { Budget } from "../../../source/budget.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import type { Type } from "../../../types/type.ts";

/** What a name gives in a process: a type, an error, or a type with a warning. */
export interface NameLookup {
  readonly type?: Type;
  readonly problem?: Problem;
}

/** The scope of a process's roots. `member` answers for the key after a root, or leaves it to the root's type. */
export function processScope(
  context: () => Type,
  root: (name: string) => NameLookup,
  member: (root: string, name: string) => NameLookup | undefined,
  budget: Budget,
): Place {
  const reached = ({ type, problem }: NameLookup, placeOf = (known: Type) => typePlace(known, budget)): Reached => ({
    place: type && placeOf(type),
    problem,
  });
  const rootPlace = (name: string, type: Type): Place => {
    const typed = typePlace(type, budget);
    return {
      type,
      field: (key, access) => {
        const reading = member(name, key);
        return reading ? reached(reading) : typed.field(key, access);
      },
      element: (access) => typed.element(access),
      narrowed: (narrower) => rootPlace(name, narrower),
    };
  };
  return {
    get type() {
      return context();
    },
    field: (name) => reached(root(name), (type) => rootPlace(name, type)),
    element: () => ({}),
  };
}
