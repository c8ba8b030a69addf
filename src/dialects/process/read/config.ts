import type { Problem } from "../../../source/diagnostic.ts";
import { isStrictKeyword, TYPE_NAMES } from "../../../types/keywords.ts";
import type { Schema } from "../../../types/schema.ts";
import type { YamlField } from "../../field.ts";
import { envName } from "../literals/env-name.ts";
import type { Config, ConfigVariable } from "../model.ts";
import {
  badConfigName,
  badConfigType,
  configKeyword,
  configNotObject,
  sameEnvName,
  undeclaredRequired,
} from "./messages.ts";
import type { DeclaredSchemaReader } from "./schemas.ts";

const VARIABLE_NAME = /^[A-Za-z_][A-Za-z0-9_]*$/;
const VARIABLE_TYPES = ["string", "integer", "number", "boolean"];
const REFUSED_KEYWORDS = ["$ref", "oneOf", "anyOf"];

export function readConfig(field: YamlField | undefined, schemas: DeclaredSchemaReader): Config | undefined {
  if (!field) return undefined;
  const properties = field.get("properties");
  const declared = properties?.entries() ?? [];
  const before = field.reporter.errorCount;
  // A schema with a refused keyword is not read, or a `$ref` would be reported a second time, as naming nothing.
  const combined = new Set([field, ...declared.map(([, variable]) => variable)].filter(refuseCombinations));
  const schema = combined.size === 0 ? schemas.config(field) : undefined;
  const mayDeclareMore = field.node.isUnchecked || properties?.node.isUnchecked;
  checkNames(declared, mayDeclareMore ? undefined : field.get("required"));
  if (!combined.has(field)) checkType(field, ["object"], configNotObject());
  for (const [name, variable] of declared) {
    if (!combined.has(variable)) checkType(variable, VARIABLE_TYPES, badConfigType(name, VARIABLE_TYPES));
  }
  if (!schema || field.reporter.errorCount > before) return { field, variables: [] };
  const variables = Array.from(schema.properties ?? [], ([name, own]): ConfigVariable => {
    const written = properties?.get(name);
    // Where a directive may say that it is a secret, it is taken for one.
    const secret = written?.node.isUnchecked || (written?.get("secret")?.value() ?? false) !== false;
    return { name, schema: own, required: schema.required?.has(name) ?? false, secret };
  });
  return { field, variables, schema: withoutSecretDefaults(schema, variables) };
}

/** Types are printed, so they must not hold a secret's default. Such a variable is still always there. */
function withoutSecretDefaults(schema: Schema, variables: readonly ConfigVariable[]): Schema {
  const properties = new Map(schema.properties);
  const required = new Set(schema.required);
  for (const { name, schema: own, secret } of variables) {
    if (!secret || own.default === undefined) continue;
    properties.set(name, { ...own, default: undefined });
    required.add(name);
  }
  return { ...schema, properties, required };
}

/** Whether it reported anything. */
function refuseCombinations(schema: YamlField): boolean {
  const used = REFUSED_KEYWORDS.filter((keyword) => schema.get(keyword));
  for (const keyword of used) schema.get(keyword)?.reportAtKey(configKeyword(keyword));
  return used.length > 0;
}

/** Reads `type` as written, so that a fault elsewhere in the schema does not hide this one. */
function checkType(schema: YamlField, allowed: readonly string[], problem: Problem): void {
  const type = schema.get("type");
  if (!type) {
    // A key that no schema has may be a slip for `type`, and has been reported.
    const keys = schema.node.kind === "map" ? [...schema.node.entries.keys()] : undefined;
    if (keys?.every(isStrictKeyword)) schema.reportAtStart(problem);
    return;
  }
  const names = new Set(type.node.kind === "list" ? type.items().map(({ text }) => text) : [type.text]);
  const known = TYPE_NAMES.filter((name) => names.has(name));
  if (known.length > 0 && known.length === names.size && !allowed.includes(known.join())) type.report(problem);
}

function checkNames(declared: readonly [string, YamlField][], required: YamlField | undefined): void {
  const owners = new Map<string, string>();
  for (const [name, variable] of declared) {
    const inEnv = envName(name);
    const owner = owners.get(inEnv);
    if (!VARIABLE_NAME.test(name)) variable.reportAtKey(badConfigName(name));
    else if (owner === undefined) owners.set(inEnv, name);
    else variable.reportAtKey(sameEnvName(owner, name, inEnv));
  }
  const names = new Set(declared.map(([name]) => name));
  for (const item of required?.items() ?? []) {
    if (item.text === undefined || names.has(item.text) || item.reporter.isFull) continue;
    item.report(undeclaredRequired(item.text, [...names]));
  }
}
