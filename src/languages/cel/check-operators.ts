// What an operator gives, and the way out when it does not take its operands.

import type { Budget } from "../../source/budget.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { enumFaults } from "../enum-faults.ts";
import { withStringMeant } from "../faults.ts";
import {
  comparable,
  type Known,
  keysOf,
  knownOfKinds,
  listOf,
  mayBe,
  memberOf,
  mustBe,
  numberKindOf,
  oneOf,
} from "./known.ts";
import * as messages from "./messages.ts";
import { operatorNamed } from "./operators.ts";
import type { CelTree, TreeOf } from "./tree.ts";

/** Nothing if it does not take these operands. */
export function operatorResult(name: string, args: readonly Known[], budget: Budget): Known | undefined {
  const [left, right] = args;
  if (name === "equal" || name === "notEqual") return comparable(left, right) ? knownOfKinds(["bool"]) : undefined;
  if (name === "in") return mayHold(right, left) ? knownOfKinds(["bool"]) : undefined;

  const fitting = operatorNamed(name).overloads.filter((kinds) => args.every((arg, at) => mayBe(arg, kinds[at])));
  if (fitting.length === 0) return undefined;
  const result = knownOfKinds([...new Set(fitting.map((kinds) => kinds[args.length]))]);
  return mustBe(result, "list") ? listOf(oneOf([memberOf(left), memberOf(right)], budget)) : result;
}

function mayHold(container: Known, value: Known): boolean {
  if (mayBe(container, "list") && comparable(value, memberOf(container))) return true;
  return mayBe(container, "map") && comparable(value, keysOf(container));
}

export function operatorHelp(name: string, args: readonly Known[]): string | undefined {
  const numbers = args.map(numberKindOf);
  const hasString = args.some((arg) => mayBe(arg, "string"));
  if (name === "remainder" && numbers.every((kind) => kind === "double")) return messages.HELP.remainder;
  if (args.length === 2 && !numbers.includes(undefined) && numbers[0] !== numbers[1] && name !== "in") {
    return numbers.includes("uint") ? messages.HELP.unsigned : messages.HELP.mixedNumbers;
  }
  if (name === "in" && mustBe(args[1], "string")) return messages.HELP.substring;
  if (hasString && args.some((arg) => mustBe(arg, "timestamp") || mustBe(arg, "duration"))) return messages.HELP.time;
  return hasString && numbers.some((kind) => kind !== undefined) ? messages.HELP.convert : undefined;
}

/** The faults in a call's string literals: a value that an `enum` does not allow. */
export function literalFaults({ name, args }: TreeOf<"call">, known: readonly Known[], budget: Budget): Fault[] {
  const [left, right] = args;
  switch (name) {
    case "equal":
    case "notEqual":
      return [...mismatches(known[0], [right], budget), ...mismatches(known[1], [left], budget)];
    case "in":
      if (right.kind === "list") return mismatches(known[0], right.items, budget);
      return mismatches(memberOf(known[1]), [left], budget);
    default:
      return [];
  }
}

function mismatches(field: Known, candidates: readonly CelTree[], budget: Budget): Fault[] {
  const literals = candidates.filter((tree) => tree.kind === "constant");
  return enumFaults(field.type, literals, budget).map(withStringMeant);
}
