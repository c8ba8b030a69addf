// What a call of a function gives. Most rows say so themselves; the others have a rule here.

import { CEL_NUMBERS, type CelKind, celKindsOf, VARIES } from "../../ir/functions/cel-rows.ts";
import { type FunctionRow, parameterAt } from "../../ir/functions/row.ts";
import type { Budget } from "../../source/budget.ts";
import { EMPTY } from "../../types/type.ts";
import {
  DYN,
  innerOf,
  type Known,
  keysOf,
  knownOfKinds,
  knownOfType,
  listOf,
  mapWith,
  mayBe,
  memberOf,
  mustBe,
  nonNull,
  oneOf,
  optionalOf,
  originOf,
} from "./known.ts";
import type { CelTree } from "./tree.ts";

/** The first argument, or element of one, that cannot be of a kind that the function takes. */
export function unfitArgument(
  callee: FunctionRow,
  trees: readonly CelTree[],
  args: readonly Known[],
): Known | undefined {
  for (const [position, arg] of args.entries()) {
    const { takes, elements, repeats } = parameterAt(callee, position);
    // A number that is declared `integer` is exact until an operator takes it.
    const isExact = arg.origin === "value" && trees[position].kind !== "call" && mayBe(arg, "int");
    const kinds = takes && celKindsOf(repeats && args.length > 1 ? ["number"] : takes);
    if (kinds && !mayBe(arg, ...kinds) && !(isExact && kinds.includes("number"))) return arg;
    const wanted = repeats ? CEL_NUMBERS : elements && celKindsOf(elements);
    if (wanted && mustBe(arg, "list") && !mayBe(memberOf(arg), ...wanted)) return memberOf(arg);
  }
  return undefined;
}

export function hasRule({ gives }: FunctionRow): boolean {
  return gives === VARIES;
}

export function functionResult(callee: FunctionRow, args: readonly Known[], budget: Budget): Known {
  if (hasRule(callee)) return RULES[callee.name](args, budget);
  const { gives } = callee;
  return typeof gives === "string" ? knownOfKinds(celKindsOf([gives]).slice(0, 1)) : knownOfType(gives() ?? EMPTY);
}

type ResultRule = (args: readonly Known[], budget: Budget) => Known;

const NOTHING: Known = { type: EMPTY };

function either(first: Known, second: Known, budget: Budget): Known {
  return first === NOTHING ? second : second === NOTHING ? first : oneOf([first, second], budget);
}

/** A number that is made from some of these. Where their kinds differ, it may be exact. */
function numberFrom(parts: readonly Known[], allowed = CEL_NUMBERS): Known {
  const kinds = new Set<CelKind>(parts.flatMap((part) => allowed.filter((kind) => mayBe(part, kind))));
  if (kinds.size > 1) kinds.add("number");
  return { ...knownOfKinds([...kinds]), origin: originOf(parts) };
}

const extremeNumber: ResultRule = (args) =>
  numberFrom(args.flatMap((arg) => (mayBe(arg, "list") ? [arg, memberOf(arg)] : arg)));

const extremeElement: ResultRule = ([list], budget) => {
  const element = nonNull(memberOf(list));
  if (element.kinds === undefined) return { ...DYN, origin: element.origin };
  return mayBe(element, ...CEL_NUMBERS) ? oneOf([element, numberFrom([element])], budget) : element;
};

const rounded: ResultRule = ([number]) =>
  numberFrom([number], mustBe(nonNull(number), "int") ? ["int"] : ["double", "number"]);

const total: ResultRule = ([list], budget) => {
  const element = memberOf(list);
  const terms = numberFrom([element], [...CEL_NUMBERS, "duration"]);
  // The total of no elements is an exact zero, which serves as an int too.
  return mustBe(terms, "int") ? terms : oneOf([terms, knownOfKinds(["number"])], budget);
};

function unwrapped(container: Known): Known {
  if (mustBe(container, "list")) return listOf(innerOf(memberOf(container)));
  return mustBe(container, "map") ? mapWith(keysOf(container), innerOf(memberOf(container))) : DYN;
}

const RULES: Readonly<Record<string, ResultRule>> = {
  dyn: () => DYN,
  "optional.of": ([value]) => optionalOf(value),
  "optional.ofNonZeroValue": ([value]) => optionalOf(nonNull(value)),
  "optional.none": () => optionalOf(NOTHING),
  "optional.unwrap": ([container]) => unwrapped(container),
  value: ([optional]) => innerOf(optional),
  orValue: ([optional, other], budget) => either(innerOf(optional), other, budget),
  or: ([first, second], budget) =>
    mustBe(second, "optional") ? optionalOf(either(innerOf(first), innerOf(second), budget)) : DYN,
  "math.greatest": extremeNumber,
  "math.least": extremeNumber,
  "math.abs": (args) => numberFrom(args),
  "math.floor": rounded,
  "math.ceil": rounded,
  "math.round": rounded,
  sum: total,
  min: extremeElement,
  max: extremeElement,
};
