// CompozyOS follows fewer paths than a schema declares: only `properties`, the fields of shorthand, and the `items` of
// a schema whose type is exactly `array`. A path that it does not follow fails lint, and can still be evaluated.

import type { Place, Reached } from "../../../languages/path-scope.ts";
import { fieldNames, hasKind, isFailed } from "../../../types/type.ts";
import { getOwn, isArray, isObject } from "../../../value/kind.ts";
import type { Value } from "../../../value/value.ts";
import { isJsonSchema } from "../check/schemas.ts";
import { notFollowed } from "../messages/references.ts";
import type { KindName } from "../tables/kinds.ts";
import { EVENT } from "../tables/types.ts";

/** A declaration as CompozyOS has it, in JSON Schema or shorthand. */
export interface Followed {
  readonly declaration: Value;
  /** What to write to read further. */
  readonly help: string;
  /** It lies inside a JSON Schema, where there is no shorthand. */
  readonly isSchema?: boolean;
}

export const DECLARE_PROPERTIES = "declare the field in properties or, in a condition, put dyn(…) around its parent";
const DECLARE_PRODUCES = "declare it with produces";

/** An object of which nothing below the fields is declared. */
export function onlyFields(names: Iterable<string>, help = DECLARE_PRODUCES): Followed {
  return { declaration: { properties: Object.fromEntries(Array.from(names, (name) => [name, {}])) }, help };
}

export const RUNTIME_INPUT = onlyFields(["provider", "model", "reasoning"], "in a condition, put dyn(…) around it");

/** The outputs of which CompozyOS declares less than they hold, unless the node has `produces`. */
export const FOLLOWED_OUTPUTS: Readonly<Partial<Record<KindName, Followed>>> = {
  "run-loop": onlyFields(["status", "outputs"]),
  "watch-events": {
    declaration: { events: [onlyFields(fieldNames(EVENT)).declaration], cursors: "object" },
    help: DECLARE_PRODUCES,
  },
};

/** CompozyOS declares nothing of the past outputs of these kinds, unless the node has `produces`. */
export const UNDECLARED_IN_HISTORY: Readonly<Partial<Record<KindName, Followed>>> = {
  collect: onlyFields([]),
  "file-import": onlyFields([]),
};

/** Without a declaration, CompozyOS follows every path that slotwise does. */
export function following(reached: Reached, followed: Followed | undefined): Reached {
  const { place } = reached;
  return place && followed && !isFailed(place.type) ? { ...reached, place: followedPlace(place, followed) } : reached;
}

function followedPlace(place: Place, followed: Followed): Place {
  return {
    type: place.type,
    field: (key, access) => {
      const reached = place.field(key, access);
      const below = fieldOf(followed, key);
      if (below || !reached.place) return following(reached, below);
      return { ...reached, warnings: [notFollowed(access.parent, key, followed.help)] };
    },
    // CompozyOS passes over list positions, and in a condition its path ends at a computed key.
    element: (access) => {
      const isComputedKey = access.syntax === "cel" && !hasKind(place.type, "array");
      return following(place.element(access), isComputedKey ? undefined : followed);
    },
  };
}

function fieldOf({ declaration, help, isSchema }: Followed, key: string): Followed | undefined {
  if (isArray(declaration)) return fieldOf({ declaration: declaration[0] ?? null, help }, key);
  if (!isObject(declaration)) return undefined;
  if (!isSchema && !isJsonSchema(declaration)) {
    const field = getOwn(declaration, key);
    return field === undefined ? undefined : { declaration: field, help };
  }
  const { properties, items = null, type } = declaration;
  if (!isObject(properties))
    return type === "array" ? fieldOf({ declaration: items, help, isSchema: true }, key) : undefined;
  const field = getOwn(properties, key);
  return field === undefined ? undefined : { declaration: field, help, isSchema: true };
}
