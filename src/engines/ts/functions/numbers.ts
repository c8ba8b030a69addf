import type { Site } from "../../../ir/nodes.ts";
import type { Numeric, Value } from "../../../value/value.ts";
import { arePlaces, fixedText, roundLong } from "../arithmetic.ts";
import { compileFormula } from "../formula.ts";
import type { Registers } from "../registers.ts";
import type { State } from "../state.ts";
import type { Implementation } from "./calling.ts";

/** The amount stays in its formula's registers, so that a long quotient is rounded without being printed first. */
export const round: Implementation = ({ args: [amount, places], site }, compiler) => {
  const placesOf = compiler.node(places);
  return compileFormula(amount, compiler, (state, registers, at) =>
    rounded(state, site, registers, at, placesOf(state)),
  );
};

export const fixed: Implementation = ({ args: [amount, places], site }, compiler) => {
  const placesOf = compiler.node(places);
  return compileFormula(amount, compiler, (state, registers, at) => {
    const wanted = placesOf(state);
    return fixedText(state, rounded(state, site, registers, at, wanted), wanted as Numeric, site);
  });
};

/** The result goes to the spare register after the amount's. */
function rounded(state: State, site: Site, registers: Registers, at: number, places: Value): Numeric {
  const isShort = arePlaces(places) && registers.round(at + 1, at, places);
  if (!isShort) registers.setOther(at + 1, roundLong(state, registers.operand(at), places, site));
  return registers.value(at + 1) as Numeric;
}
