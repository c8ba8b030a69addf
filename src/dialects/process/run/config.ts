import { ENV_VARIABLE_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Budget } from "../../../source/budget.ts";
import { problemError } from "../../../source/error.ts";
import { conformValue } from "../../../types/conform.ts";
import { getOwn, setOwn } from "../../../value/kind.ts";
import { canonical, isNumeric, numberFromText, withinNumberLimit } from "../../../value/number.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { Masker } from "../../masking/masker.ts";
import { envName } from "../literals/env-name.ts";
import type { ConfigVariable, ProcessModel } from "../model.ts";
import { unparsableVariable, unsetVariable, violationIn } from "./messages.ts";
import { scalarText } from "./scalar-text.ts";

export type Env = Readonly<Record<string, string | undefined>>;

const NUMBER = /^([+-]?)(\d+)(\.\d+)?([eE][+-]?\d+)?$/;
const BOOLEANS: Readonly<Record<string, boolean>> = { true: true, t: true, 1: true, false: false, f: false, 0: false };

/** Reads the config of one run from its environment. */
export class ConfigSource {
  readonly #variables: readonly { readonly variable: ConfigVariable; readonly sources: readonly string[] }[];

  constructor(
    { name, config }: ProcessModel,
    readonly env: Env,
    readonly masker: Masker,
  ) {
    this.#variables = (config?.variables ?? []).map((variable) => ({
      variable,
      sources: [envName(name), "GLOBAL"].map((scope) => `GENROC_${scope}_${envName(variable.name)}`),
    }));
  }

  read(budget: Budget): ValueObject {
    const fromEnv = this.readEnv(budget);
    const config: Record<string, Value> = {};
    for (const { variable, sources } of this.#variables) {
      const value = getOwn(fromEnv, variable.name) ?? variable.schema.default;
      if (value === undefined && variable.required)
        throw problemError("evaluate", unsetVariable(variable.name, sources));
      if (value === undefined) continue;
      if (variable.secret) rememberSecret(this.masker, value);
      setOwn(config, variable.name, value);
    }
    return config;
  }

  /** For a run that has ended, and so needs no config but still masks. */
  rememberSecrets(): void {
    for (const { variable, sources } of this.#variables) {
      const value = sources.map((name) => this.env[name]).find(Boolean) ?? variable.schema.default;
      if (variable.secret && value !== undefined) rememberSecret(this.masker, value);
    }
  }

  /** Only the variables that the environment sets. */
  readEnv(budget: Budget): ValueObject {
    budget.spend(this.#variables.length * ENV_VARIABLE_STEPS);
    const config: Record<string, Value> = {};
    for (const { variable, sources } of this.#variables) {
      const source = sources.find((name) => (this.env[name] ?? "") !== "");
      if (source !== undefined) setOwn(config, variable.name, this.#parse(variable, source, budget));
    }
    return config;
  }

  #parse({ schema }: ConfigVariable, source: string, budget: Budget): Value {
    const type = schema.types?.[0] ?? "string";
    const parsed = parseAs(type, String(this.env[source]));
    if (parsed === undefined) throw problemError("evaluate", unparsableVariable(source, type));
    const conformed = conformValue(schema, parsed, { budget });
    if (conformed.violation) throw problemError("evaluate", violationIn(source, conformed.violation));
    return conformed.value;
  }
}

export function secretMasker(): Masker {
  return new Masker({ mask: "***" });
}

/** A number prints as it was spelt when it is only moved, and canonically after arithmetic. */
export function rememberSecret(masker: Masker, value: Value): void {
  masker.add(scalarText(value));
  if (isNumeric(value) && withinNumberLimit(value)) masker.add(scalarText(canonical(value)));
}

function parseAs(type: string, text: string): Value | undefined {
  if (type === "string") return text;
  if (type === "boolean") return getOwn(BOOLEANS, text.toLowerCase());
  const [, sign, whole, fraction = "", exponent = ""] = NUMBER.exec(text) ?? [];
  if (whole === undefined) return undefined;
  return numberFromText(`${sign.replace("+", "")}${whole.replace(/^0+(?=\d)/, "")}${fraction}${exponent}`);
}
