// Part of the snapshot format: a change to anything here would strand every stored run. That is why it has lists of its
// own, and does not follow the layout.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { DEFAULT_LIMITS, type Limits } from "../../../source/limits.ts";
import { writeJson } from "../../../value/json-writer.ts";
import { isArray, isObject, keysOf, sortedKeys } from "../../../value/kind.ts";
import { canonical, isNumeric, withinNumberLimit } from "../../../value/number.ts";
import type { Value } from "../../../value/value.ts";

/** Under these is data, where `description` and a header such as `x-api-key` count like any other key. */
const DATA_KEYS = ["output", "body", "headers", "query", "input", "over", "data", "default", "enum", "const"];
/** The keys of these are names that the author chose. */
const NAMING_KEYS = ["properties", "$defs", "children", "raises", "responses"];

const ANY_SIZE: Limits = { ...DEFAULT_LIMITS, outputLength: Infinity, dataDepth: Infinity };

/** Tells one definition from another, whatever its comments, layout, order of keys, descriptions and `x-` keys. */
export function fingerprintOf(document: Value): string {
  return digestOf(essence(document, "structure"));
}

/** SHA-256 of compact JSON with sorted keys. */
export function digestOf(value: Value): string {
  return bytesToHex(sha256(utf8ToBytes(writeJson(value, ANY_SIZE, { keysOf: sortedKeys }))));
}

function essence(value: Value, holds: "structure" | "names" | "data"): Value {
  if (isNumeric(value)) return withinNumberLimit(value) ? canonical(value) : value;
  if (isArray(value)) return value.map((element) => essence(element, holds));
  if (!isObject(value)) return value;
  const isNote = (key: string): boolean => holds === "structure" && (key === "description" || key.startsWith("x-"));
  const below = (key: string): typeof holds => {
    if (holds !== "structure") return holds === "data" ? "data" : "structure";
    return DATA_KEYS.includes(key) ? "data" : NAMING_KEYS.includes(key) ? "names" : "structure";
  };
  const kept = keysOf(value).filter((key) => !isNote(key));
  return Object.fromEntries(kept.map((key) => [key, essence(value[key] ?? null, below(key))]));
}
