import { listNames } from "../source/names.ts";
import { elementType, isEmpty, isMap, isPresent, isUnknown, type Member, type Type, withoutNull } from "./type.ts";

const SHOWN_DEPTH = 3;
const SHOWN_MEMBERS = 8;
const FALLBACKS: Readonly<Record<string, string>> = {
  string: '""',
  boolean: "false",
  integer: "0",
  number: "0",
  array: "[]",
};

/** A type in a few words: `object{id, note?}`, `array<string>`, `integer|null`. */
export function summary(type: Type, depth = SHOWN_DEPTH): string {
  if (isEmpty(type)) return "never";
  const hasNumber = type.members.some((member) => member.kind === "number");
  const words = new Set<string>();
  for (const member of type.members) {
    if (member.kind === "null" || (member.kind === "integer" && hasNumber)) continue;
    words.add(words.size < SHOWN_MEMBERS ? memberSummary(member, depth) : "…");
  }
  if (type.members.some((member) => member.kind === "null")) words.add("null");
  return [...words].join("|");
}

/** A literal of the type, to suggest after `??`. */
export function fallbackFor(type: Type): string | undefined {
  return FALLBACKS[withoutNull(type).members[0]?.kind];
}

function memberSummary(member: Member, depth: number): string {
  if (member.kind === "array") {
    const element = elementType({ members: [member] });
    if (depth === 0 || element === undefined || isEmpty(element) || isUnknown(element)) return "array";
    return `array<${summary(element, depth - 1)}>`;
  }
  if (member.kind !== "object") return member.kind;
  if (member.rest && isMap(member)) return depth === 0 ? "map" : `map<${summary(member.rest, depth - 1)}>`;
  const keys = Array.from(member.fields.keys(), (key) => {
    const field = member.fields.get(key);
    return field && isPresent(field) ? key : `${key}?`;
  });
  return keys.length === 0 ? "object" : `object{${listNames(keys)}}`;
}
