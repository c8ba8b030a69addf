// The roots that describe the occasion of a slot: `event` for a filter, and `effect` for an effect.

import type { Place, Reached } from "../../../languages/path-scope.ts";
import { declaredType, FAILED, OPEN, objectsOf, type Type } from "../../../types/type.ts";
import * as messages from "../messages/references.ts";
import { payloadFields } from "../tables/event-kinds.ts";
import { EFFECT, EVENT, NODE_EFFECT_FIELDS } from "../tables/types.ts";
import type { Members, Places } from "./places.ts";

export function eventPlace(kind: string, places: Places): Reached {
  const fields = payloadFields(kind);
  if (!fields) return places.typed(EVENT);
  const payload = places.of({
    names: () => fields,
    get: (key, { indexed }) => (indexed || fields.includes(key) ? places.typed(OPEN) : undefined),
    isOptional: () => true,
    missing: (key) => ({
      problem: messages.notInPayload(kind, key, places.suggester.about(key, fields, "its fields are")),
    }),
  });
  const event = fieldsOf(EVENT, places);
  const get: Members["get"] = (key, access) => (key === "payload" ? { place: payload } : event.get(key, access));
  return { place: places.of({ ...event, get }) };
}

export function effectPlace(isOfNode: boolean, places: Places): Reached {
  if (isOfNode) return places.typed(EFFECT);
  const effect = fieldsOf(EFFECT, places);
  const get: Members["get"] = (key, access) =>
    key === "identity" || key === "links"
      ? { place: withoutNodeFields(declaredType(EFFECT, key) ?? FAILED, places) }
      : effect.get(key, access);
  return { place: places.of({ ...effect, get }) };
}

function withoutNodeFields(type: Type, places: Places): Place {
  const all = fieldsOf(type, places);
  const names = all.names().filter((name) => !NODE_EFFECT_FIELDS.includes(name));
  return places.of({
    ...all,
    names: () => names,
    get: (key, access) => (names.includes(key) ? all.get(key, access) : undefined),
    missing: (key, { parent }) => ({
      problem: all.names().includes(key)
        ? messages.onlyInNodeEffects(parent, key, names)
        : messages.unknownField(parent, key, places.suggester.about(key, names, "its fields are")),
    }),
  });
}

/** The fields of an object type, with a missing one reported as for any schema. */
function fieldsOf(type: Type, places: Places): Members {
  return {
    ...places.membersOf(type),
    isOptional: (key) => objectsOf(type).some(({ fields }) => !fields.get(key)?.required),
    missing: (key, access) => places.typed(type).place?.field(key, access) ?? places.reported,
  };
}
