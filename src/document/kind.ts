export type Dialect = "process" | "loop";

/**
 * What a document is, which decides how its YAML is read. A definition is read as its engine reads it, and both engines
 * use Go's yaml.v3. `json` is any JSON file but a Loop, since CompozyOS reads that as YAML too.
 */
export type DocumentKind = Dialect | "data" | "json";

const LOOP_KEYS = ["apiVersion", "kind", "graph", "contract"];

/** The dialect of a definition, given the keys at its top. */
export function dialectOfKeys(hasKey: (key: string) => boolean): Dialect {
  return LOOP_KEYS.some(hasKey) ? "loop" : "process";
}

export function isReadByGo(kind: DocumentKind): kind is Dialect {
  return kind === "process" || kind === "loop";
}
