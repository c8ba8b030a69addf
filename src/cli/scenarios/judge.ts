import type { Diagnostic } from "../../source/diagnostic.ts";
import { suggest } from "../../source/names.ts";
import type { Path } from "../../source/path.ts";
import { writeJson } from "../../value/json-writer.ts";
import { isArray, keysOf } from "../../value/kind.ts";
import type { Value } from "../../value/value.ts";
import type { Answers } from "../dry-run/answers.ts";
import { type Difference, differences } from "./compare.ts";
import { difference, listOf, unknownName, unusedAnswer } from "./messages.ts";
import type { ScenarioOutcome } from "./outcome.ts";
import type { Scenario } from "./read.ts";

const SHOWN_LENGTH = 1000;

/** Every way in which a run is not as its scenario says, with secrets masked. `what` is "task" or "node". */
export function judge(scenario: Scenario, outcome: ScenarioOutcome, answers: Answers, what: string): Diagnostic[] {
  const { ids, status, output, fault, stall } = outcome;
  const known = new Set(ids);
  const unknownIn = (path: Path, names: readonly string[]): Diagnostic[] =>
    names.filter((name) => !known.has(name)).map((name) => unknownName([...path, name], what, ids));
  const unknown = [
    ...unknownIn(["answers"], keysOf(scenario.answers)),
    ...unknownIn(["expect", "actions"], keysOf(scenario.actions)),
  ];
  // Whatever else differs would only follow from these.
  if (unknown.length > 0) return unknown;
  if (stall && scenario.expect.status !== "waiting") return [stall];

  const actions = Object.fromEntries(keysOf(scenario.actions).map((id) => [id, outcome.actionsOf(id)]));
  const expected = { ...scenario.expect, actions: scenario.actions };
  const found = Array.from(differences(expected, { status, output, fault, actions }, ["expect"]));
  const cause = fault ? `the run ended with the fault ${shown(fault, outcome)}` : undefined;
  return [
    ...found.map((one, at) => described(one, outcome, at === 0 && one.path[1] !== "fault" ? cause : undefined)),
    ...Array.from(answers.unused.values(), unusedAnswer),
  ];
}

function described({ path, expected, got, keys }: Difference, outcome: ScenarioOutcome, cause?: string): Diagnostic {
  const words = (value: Value | undefined): string => {
    if (value === undefined) return "nothing";
    return isArray(value) ? listOf(value.length, shown(value, outcome)) : shown(value, outcome);
  };
  const [wanted, found] = [words(expected), words(got)];
  // A key may be a secret too, but the true path is what finds the line.
  const masked = (key: string): string => String(outcome.mask(key));
  const address = path.slice(1).map((step) => (typeof step === "string" ? masked(step) : step));
  const others = keys && suggest(String(address.at(-1)), keys.map(masked), "the keys there are");
  const help = wanted === found ? "they differ in a part that is masked or cut short" : (cause ?? others);
  return difference(path, address, wanted, found, help);
}

/** Masked before it is cut, so that no part of a secret is left. */
function shown(value: Value, { mask }: ScenarioOutcome): string {
  const text = writeJson(mask(value));
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).toWellFormed()}…` : text;
}
