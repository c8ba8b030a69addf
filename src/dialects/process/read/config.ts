import type { Budget } from "../../../source/budget.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import type { Field } from "../../field.ts";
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
import { readStrictSchema } from "./schemas.ts";

const VARIABLE_NAME = /^[A-Za-z_][A-Za-z0-9_]*$/;
const VARIABLE_TYPES = ["string", "integer", "number", "boolean"];
const REFUSED_KEYWORDS = ["$ref", "oneOf", "anyOf"];

export function readConfig(field: Field | undefined, budget: Budget): Config | undefined {
  if (!field) return undefined;
  const properties = field.get("properties");
  const declared = properties?.node.kind === "map" ? properties.entries() : [];
  const before = field.reporter.errorCount;
  // A `$ref` would be refused a second time, as naming nothing, if the schema were read.
  const isFlat = [field, ...declared.map(([, variable]) => variable)].filter(refuseCombinations).length === 0;
  const schema = isFlat ? readStrictSchema(field, budget, { secrets: true }) : undefined;
  checkNames(declared, field.get("required"));
  if (!schema) return { field, variables: [] };
  if (schema.types?.join() !== "object") reportType(field, configNotObject());
  const variables = declared.flatMap(([name, variable]): ConfigVariable[] => {
    const own = schema.properties?.get(name);
    if (!own || !VARIABLE_TYPES.includes(own.types?.join() ?? "")) {
      reportType(variable, badConfigType(name, VARIABLE_TYPES));
      return [];
    }
    const required = schema.required?.has(name) ?? false;
    return [{ name, field: variable, schema: own, required, secret: variable.get("secret")?.value() === true }];
  });
  return { field, variables, schema: field.reporter.errorCount === before ? schema : undefined };
}

/** Whether it reported anything. */
function refuseCombinations(schema: Field): boolean {
  const used = REFUSED_KEYWORDS.filter((keyword) => schema.get(keyword));
  for (const keyword of used) schema.get(keyword)?.reportAtKey(configKeyword(keyword));
  return used.length > 0;
}

function reportType(schema: Field, problem: Problem): void {
  const type = schema.get("type");
  if (type) type.report(problem);
  else schema.reportAtStart(problem);
}

function checkNames(declared: readonly [string, Field][], required: Field | undefined): void {
  const owners = new Map<string, string>();
  for (const [name, variable] of declared) {
    const inEnv = envName(name);
    const owner = owners.get(inEnv);
    if (!VARIABLE_NAME.test(name)) variable.reportAtKey(badConfigName(name));
    else if (owner === undefined) owners.set(inEnv, name);
    else variable.reportAtKey(sameEnvName(owner, name, inEnv));
  }
  const names = new Set(declared.map(([name]) => name));
  for (const item of required?.node.kind === "list" ? required.items() : []) {
    if (item.text === undefined || names.has(item.text) || item.reporter.isFull) continue;
    item.report(undeclaredRequired(item.text, [...names]));
  }
}
