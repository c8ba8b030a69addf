// A JSON Schema in short words. Depth and width are capped, since a schema may be recursive or huge.
import { Decimal, type Json, type JsonObject } from "slotwise";
import type { ReadablePath } from "../protocol.ts";

const NAME_DEPTH = 3;
const NAMED_PARTS = 6;
const LISTED_PATHS = 200;
const PATH_DEPTH = 6;

type Node = Json | undefined;

interface Field {
  readonly key: string;
  readonly isOptional: boolean;
  readonly schema: Node;
}

function asObject(node: Node): JsonObject {
  return typeof node === "object" && node !== null && !Array.isArray(node) && !(node instanceof Decimal) ? node : {};
}

function asList(node: Node): readonly Json[] {
  if (node === undefined) return [];
  return Array.isArray(node) ? node : [node];
}

function resolved(node: Node, root: Node): JsonObject {
  const schema = asObject(node);
  if (typeof schema.$ref !== "string") return schema;
  return schema.$ref
    .split("/")
    .slice(1)
    .reduce((parent, key) => asObject(parent[key]), asObject(root));
}

/** The members of a union, or the schema alone. */
function membersOf(node: Node, root: Node): JsonObject[] {
  const schema = resolved(node, root);
  return asList(schema.anyOf ?? schema.oneOf ?? schema).map((member) => resolved(member, root));
}

function fieldsOf({ properties, required }: JsonObject): Field[] {
  const requiredKeys = new Set(asList(required));
  return Object.entries(asObject(properties)).map(([key, schema]) => ({
    key,
    isOptional: !requiredKeys.has(key),
    schema,
  }));
}

function abridged(parts: readonly string[], separator: string): string {
  return (parts.length > NAMED_PARTS ? [...parts.slice(0, NAMED_PARTS), "…"] : parts).join(separator);
}

/** Such as `array<number> | null` or `object{id, note?}`. */
export function typeName(node: Node, root = node, depth = NAME_DEPTH): string {
  if (depth === 0) return "…";
  const nameOf = (kind: Json, member: JsonObject): string => {
    if (kind === "array") return `array<${typeName(member.items ?? {}, root, depth - 1)}>`;
    const keys = node === root ? fieldsOf(member).map(({ key, isOptional }) => (isOptional ? `${key}?` : key)) : [];
    return kind === "object" && keys.length > 0 ? `object{${abridged(keys, ", ")}}` : String(kind);
  };
  const names = membersOf(node, root)
    .slice(0, NAMED_PARTS + 1)
    .flatMap((member) => asList(member.type ?? "unknown").map((kind) => nameOf(kind, member)));
  return abridged([...new Set(names)], " | ");
}

/** The paths that a context's schema declares, in order. If there are too many, the shortest are kept. */
export function pathsOf(root: Node): ReadablePath[] {
  const found = new Map<string, ReadablePath>();
  let level: Field[] = [{ key: "", isOptional: false, schema: root }];
  for (let depth = 0; depth < PATH_DEPTH; depth++) {
    level = level.flatMap((field) => childrenOf(field, root)).slice(0, LISTED_PATHS - found.size);
    for (const { key: path, isOptional, schema } of level) {
      found.set(path, { path, type: (isOptional ? "optional " : "") + typeName(schema, root) });
    }
  }
  return [...found.values()].filter(({ path }) => !path.endsWith("]")).sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The fields or elements of a field, each keyed by its whole path. */
function childrenOf({ key: path, schema }: Field, root: Node): Field[] {
  return membersOf(schema, root).flatMap((member): Field[] => {
    if (member.items !== undefined) return [{ key: `${path}[*]`, isOptional: false, schema: member.items }];
    return fieldsOf(member).map((field) => ({ ...field, key: path === "" ? field.key : `${path}.${field.key}` }));
  });
}
