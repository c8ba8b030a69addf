import type { Program } from "../../../program/program.ts";
import type { Limits } from "../../../source/limits.ts";
import { getOwn, isObject } from "../../../value/kind.ts";
import type { ValueObject } from "../../../value/value.ts";
import { type MaskedProgram, maskedProgram, reads } from "../../masking/masked-program.ts";
import type { ProcessModel } from "../model.ts";
import { rememberSecret, secretMasker } from "./config.ts";

/** A program with its results masked, if it reads secret config. `fromEnv` is the config that it was compiled with. */
export function maskingConfig(
  program: Program,
  { config }: ProcessModel,
  fromEnv: ValueObject,
  limits: Limits,
): MaskedProgram | undefined {
  const secrets = (config?.variables ?? []).filter(({ name, secret }) => secret && reads(program, "config", name));
  if (secrets.length === 0) return undefined;
  return maskedProgram(program, limits, (context) => {
    const given = isObject(context) ? getOwn(context, "config") : undefined;
    const masker = secretMasker();
    for (const { name, schema } of secrets) {
      const value = (isObject(given) ? getOwn(given, name) : undefined) ?? getOwn(fromEnv, name) ?? schema.default;
      if (value !== undefined) rememberSecret(masker, value);
    }
    return masker;
  });
}
