// A call that would fail on its constant argument, whatever the data, is refused when compiling.

import { PATTERN_STEPS, ZONE_LOAD_STEPS } from "../../../assembly/shared/steps.ts";
import { type EvaluationFailure, problemOf } from "../../ir/failures.ts";
import type { Budget } from "../../source/budget.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { compileRe2 } from "../../types/pattern.ts";
import { boolOfString, doubleOfString, wholeOfString } from "../../value/cel-text.ts";
import { isDuration, isTimestamp, readDuration, readTimestamp, SECOND } from "../../value/time.ts";
import { isLoadedZone, isOffsetOrUtc, timeZoneNamed } from "../../value/time-zones.ts";
import * as messages from "./messages.ts";
import type { CelTree, TreeOf } from "./tree.ts";

export function constantFault({ name, args }: TreeOf<"call">, budget: Budget): Fault | undefined {
  const last = args[args.length - 1];
  const position =
    name === "charAt" || name === "substring" || name === "indexOf" || name === "lastIndexOf"
      ? args.find(isNegative)
      : undefined;
  if (position) return { ...problemOf({ why: "outsideString" }), span: position.span };
  const text = last && stringOf(last);
  if (name === "matches") return text === undefined ? undefined : patternFault(last, text, budget);
  const failure = name.startsWith("get") ? zoneFailure(text, budget) : last && conversionFailure(name, last);
  // `compile` refuses it. A definition can still be evaluated, and the call fails only if it is reached.
  return failure && { ...problemOf(failure), span: last.span, onlyFailsLint: true };
}

/** The value of a string literal, or of a sum of them. */
export function stringOf(tree: CelTree): string | undefined {
  if (tree.kind === "constant") return typeof tree.value === "string" ? tree.value : undefined;
  if (tree.kind !== "call" || tree.name !== "add") return undefined;
  const right = stringOf(tree.args[1]);
  const left = right === undefined ? undefined : stringOf(tree.args[0]);
  return left === undefined ? undefined : left + right;
}

function patternFault(tree: CelTree, source: string, budget: Budget): Fault | undefined {
  const pattern = compileRe2(source);
  if (typeof pattern === "string") return messages.badPattern(tree.span, source, pattern);
  budget.spend(pattern.size * PATTERN_STEPS);
  return undefined;
}

function zoneFailure(zone: string | undefined, budget: Budget): EvaluationFailure | undefined {
  if (zone === undefined) return undefined;
  if (!isOffsetOrUtc(zone) && !isLoadedZone(zone)) budget.spend(ZONE_LOAD_STEPS);
  return timeZoneNamed(zone) ? undefined : { why: "unknownZone" };
}

const OVERFLOW: EvaluationFailure = { why: "intOverflow" };
const OUT_OF_RANGE: EvaluationFailure = { why: "timeOutOfRange" };

function conversionFailure(target: string, argument: CelTree): EvaluationFailure | undefined {
  const text = target === "add" ? undefined : stringOf(argument);
  const whole = wholeOfLiteral(argument);
  if (text === undefined && whole === undefined) return undefined;
  switch (target) {
    case "int":
    case "uint": {
      const value = text === undefined ? whole : wholeOfString(text, target === "int");
      if (value === undefined) return { why: "unreadable", target };
      return (target === "int" ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value)) === value ? undefined : OVERFLOW;
    }
    case "double": {
      const double = doubleOfString(text ?? "0");
      return double === "unreadable" ? { why: double, target } : double === "overflow" ? OVERFLOW : undefined;
    }
    case "bool":
      return boolOfString(text ?? "") === undefined ? { why: "unreadable", target } : undefined;
    case "timestamp": {
      const time = whole === undefined ? readTimestamp(text ?? "") : whole * SECOND;
      return time === undefined ? { why: "unreadable", target } : isTimestamp(time) ? undefined : OUT_OF_RANGE;
    }
    case "duration": {
      const time = readDuration(text ?? "");
      return time === undefined ? { why: "unreadable", target } : isDuration(time) ? undefined : OUT_OF_RANGE;
    }
    default:
      return undefined;
  }
}

function isNegative(tree: CelTree): boolean {
  return (wholeOfLiteral(tree) ?? 0n) < 0n;
}

function wholeOfLiteral(tree: CelTree): bigint | undefined {
  const value = tree.kind === "literal" ? tree.literal.value : undefined;
  return typeof value === "number" ? BigInt(Math.trunc(value)) : typeof value === "bigint" ? value : undefined;
}
