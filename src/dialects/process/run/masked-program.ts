import type { Program } from "../../../program/program.ts";
import { Budget } from "../../../source/budget.ts";
import type { Limits } from "../../../source/limits.ts";
import { appendKey } from "../../../source/path.ts";
import { readJson } from "../../../value/json-reader.ts";
import { writeJson } from "../../../value/json-writer.ts";
import { getOwn, isObject } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import type { ProcessModel } from "../model.ts";
import { rememberSecret, secretMasker } from "./config.ts";

/** A program with its results masked, if it reads secret config. `fromEnv` is the config that it was compiled with. */
export function maskedProgram(
  program: Program,
  { config }: ProcessModel,
  fromEnv: ValueObject,
  limits: Limits,
): ((context: Value) => Value) | undefined {
  const isRead = (name: string): boolean =>
    program.references.some((path) => path === "config" || path === "config[*]" || path === appendKey("config", name));
  const secrets = (config?.variables ?? []).filter(({ name, secret }) => secret && isRead(name));
  if (secrets.length === 0) return undefined;
  return (context) => {
    const result = readJson(program.evaluateJson(writeJson(context, limits)), limits);
    const given = isObject(context) ? getOwn(context, "config") : undefined;
    const masker = secretMasker();
    for (const { name, schema } of secrets) {
      const value = (isObject(given) ? getOwn(given, name) : undefined) ?? getOwn(fromEnv, name) ?? schema.default;
      if (value !== undefined) rememberSecret(masker, value);
    }
    return masker.value(result, { budget: new Budget(limits) });
  };
}
