import { scalarText } from "../../dialects/process/run/scalar-text.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import { SlotwiseError } from "../../source/error.ts";
import type { Path } from "../../source/path.ts";
import { getOwn, isArray, isObject, keysOf } from "../../value/kind.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import { expectsNothing, malformed, unknownName, wrongKind } from "./messages.ts";

export interface Scenario {
  readonly definition: string;
  readonly input?: Value;
  readonly env: Readonly<Record<string, string>>;
  readonly answers: ValueObject;
  /** Without `actions`. */
  readonly expect: ValueObject;
  readonly actions: ValueObject;
}

const KEYS = ["definition", "description", "input", "env", "answers", "expect"];
const EXPECT_KEYS = ["status", "output", "fault", "actions"];
const STATUSES = ["completed", "raised", "failed", "waiting"];

/** Throws with every fault in the scenario's form. */
export function readScenario(root: Value): Scenario {
  const faults: Diagnostic[] = [];
  const mapping = (value: Value | undefined, path: Path, keys?: readonly string[]): ValueObject => {
    if (!isObject(value) && (value ?? null) !== null) faults.push(wrongKind(path, "a mapping"));
    if (!isObject(value)) return {};
    const unknown = keysOf(value).filter((key) => keys && !keys.includes(key));
    faults.push(...unknown.map((key) => unknownName([...path, key], "key", keys ?? [])));
    return value;
  };
  const scenario = mapping(root, [], KEYS);
  const { actions: sent, ...expect } = mapping(getOwn(scenario, "expect"), ["expect"], EXPECT_KEYS);
  const actions = mapping(sent, ["expect", "actions"]);
  const env = mapping(scenario.env, ["env"]);
  const answers = mapping(scenario.answers, ["answers"]);
  const { definition, input } = scenario;
  // An unknown key is likely to be the missing one, misspelt.
  if (faults.length === 0 && typeof definition !== "string") {
    faults.push(malformed(["definition"], "definition must name a process or a Loop", "write definition: <its name>"));
  }
  if (faults.length === 0 && keysOf(expect).length + keysOf(actions).length === 0) faults.push(expectsNothing());
  if (expect.status !== undefined && !STATUSES.includes(String(expect.status))) {
    faults.push(wrongKind(["expect", "status"], `one of ${STATUSES.join(", ")}`));
  }
  for (const id of keysOf(actions)) {
    if (!isArray(actions[id])) faults.push(wrongKind(["expect", "actions", id], "a list, with an entry for each time"));
  }
  for (const [name, value] of Object.entries(env)) {
    if (value === null || isObject(value) || isArray(value)) faults.push(wrongKind(["env", name], "a string"));
  }
  if (faults.length > 0) throw new SlotwiseError("compile", faults);
  const texts = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, scalarText(value)]));
  return { definition: String(definition), input, env: texts, answers, expect, actions };
}
