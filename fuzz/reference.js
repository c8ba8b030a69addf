// What JSON text holds, according to `JSON.parse` and nothing of slotwise.

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Undefined for bytes that are not UTF-8. */
export function textOf(bytes) {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/**
 * The value of JSON text, or undefined if it is not JSON. Every string and key gains the prefix `s`, and every number
 * becomes its spelling after `n`, so that neither a digit nor the order of keys is lost.
 */
export function exactValue(json) {
  try {
    JSON.parse(json);
  } catch {
    return undefined;
  }
  return JSON.parse(json.replace(TOKEN, (token) => (token[0] === '"' ? `"s${token.slice(1)}` : `"n${token}"`)));
}

/** Equal for two texts that differ only in white space, escapes and repeated keys. */
export function canonical(json) {
  return JSON.stringify(exactValue(json));
}

export function isCompact(json) {
  return !/\s/.test(json.replace(TOKEN, ""));
}

export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What `expr` finds at a path of an exact value. Undefined for an absent root, or a step of the wrong kind. */
export function valueAt(record, path) {
  if (record[`s${path[0]}`] === undefined) return undefined;
  return path.reduce((value, step) => {
    if (value === null) return null;
    if (typeof step === "number") return Array.isArray(value) ? (value[step] ?? null) : undefined;
    return isRecord(value) ? (value[`s${step}`] ?? null) : undefined;
  }, record);
}
