import { NUMBER_STEPS, scanSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { Decimal } from "../../../value/decimal.ts";
import { canonical, isNumeric } from "../../../value/number.ts";
import { NumberText } from "../../../value/number-text.ts";
import type { Numeric, Value } from "../../../value/value.ts";
import { arePlaces, fixedText, placesOf, roundLong } from "../arithmetic.ts";
import { compileFormula } from "../formula.ts";
import { compare } from "../logic.ts";
import type { Registers } from "../registers.ts";
import { operandOf, roundBy } from "../rounding.ts";
import type { State } from "../state.ts";
import { Total } from "../total.ts";
import { type Implementation, strict, variadic } from "./calling.ts";
import { elementAt, requireList, requireNumber } from "./kinds.ts";

/** The amount stays in its formula's registers, so that a long quotient is rounded without being printed first. */
export const round: Implementation = ({ args: [amount, places], site }, compiler) => {
  const evaluatePlaces = compiler.node(places);
  return compileFormula(amount, compiler, (state, registers, at) =>
    rounded(state, site, registers, at, evaluatePlaces(state)),
  );
};

export const fixed: Implementation = ({ args: [amount, places], site }, compiler) => {
  const evaluatePlaces = compiler.node(places);
  return compileFormula(amount, compiler, (state, registers, at) => {
    const wanted = evaluatePlaces(state);
    return fixedText(state, rounded(state, site, registers, at, wanted), wanted as Numeric, site);
  });
};

/** The result goes to the spare register after the amount's. */
function rounded(state: State, site: Site, registers: Registers, at: number, places: Value): Numeric {
  const isShort = arePlaces(places) && registers.round(at + 1, at, places);
  if (!isShort) registers.setOther(at + 1, roundLong(state, registers.operand(at), places, site));
  return registers.value(at + 1) as Numeric;
}

export const roundEven = strict((state, site, number, wanted) => {
  if (!isNumeric(number) || !isNumeric(wanted)) return state.wrongKind(site, number, wanted);
  return roundBy(state, site, number, placesOf(state, wanted, site), "halfEven");
});

export const roundDown = strict((state, site, n) => roundBy(state, site, requireNumber(state, site, n), 0, "floor"));
export const roundUp = strict((state, site, n) => roundBy(state, site, requireNumber(state, site, n), 0, "ceil"));

export const absolute = strict((state, site, number) => {
  if (typeof number === "number") return canonical(Math.abs(number));
  const { digits, exponent } = operandOf(state, site, requireNumber(state, site, number));
  return canonical(Decimal.ofDigits(false, digits, exponent));
});

export const sum = strict((state, site, given) => {
  const list = requireList(state, site, given);
  state.spend(list.length * NUMBER_STEPS, site);
  const total = new Total();
  for (let at = 0; at < list.length; at++) {
    total.add(state, site, requireNumber(state, site, elementAt(state, site, list, at)));
  }
  return total.finish();
});

/** Of the elements of one argument, or of several arguments. It gives the earliest of equal ones, as it was spelt. */
function extreme(sign: 1 | -1): Implementation {
  return variadic((state, site, given) => {
    const list = given.length > 1 ? given : requireList(state, site, given[0]);
    let best: Numeric | null = null;
    for (let at = 0; at < list.length; at++) {
      state.spend(NUMBER_STEPS, site);
      const candidate = requireNumber(state, site, elementAt(state, site, list, at));
      // The first is compared with itself, which refuses an exponent that is too long to read.
      if (sign * compare(state, candidate, best ?? candidate, site) > 0 || best === null) best = candidate;
    }
    return best;
  });
}

export const least = extreme(-1);
export const greatest = extreme(1);

const DECIMAL_TEXT = /^[+-]?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
/** A double keeps any number that is written in so few characters, and with no exponent. */
const SHORT_TEXT = /^[+-]?\d{1,9}(?:\.\d{1,6})?$/;

export const numberOf = strict((state, site, value) => {
  if (typeof value !== "string") return requireNumber(state, site, value);
  if (SHORT_TEXT.test(value)) return Number(value) + 0;
  state.spend(scanSteps(value.length), site);
  if (!DECIMAL_TEXT.test(value)) state.fail({ why: "notDecimalText" }, site);
  return canonical(operandOf(state, site, new NumberText(value)));
});
