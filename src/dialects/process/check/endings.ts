import type { Budget } from "../../../source/budget.ts";
import { isError } from "../../../source/diagnostic.ts";
import { unionOf } from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import type { Ending } from "../flow/graph.ts";
import type { SlotModel } from "../model.ts";
import { weightOf } from "../shapes.ts";
import type { AddressedFault } from "./fitting.ts";
import { atEnding } from "./messages.ts";
import type { Scopes } from "./scopes.ts";
import { checkSlot, type Verdict } from "./verdict.ts";

/** Checking a slot takes about as long as walking it this many times. */
const CHECK_WALKS = 4;

/** A fault, the first ending at which it occurs, and the number of endings at which it does. */
interface Tally {
  readonly fault: AddressedFault;
  readonly first: Ending;
  count: number;
}

/** Checks the process output at each ending. An error at any is reported, once; a warning only if it holds at them all. */
export function checkAtEndings(slot: SlotModel, scopes: Scopes, budget: Budget): Verdict {
  const { endings } = scopes.flow;
  budget.spend(Math.max(0, endings.length - 1) * weightOf(slot.shape) * CHECK_WALKS);
  const tallies = new Map<string, Tally>();
  const verdicts = endings.map((ending, index) => {
    // A name that does not exist is missed at every ending, and the first report is the one that is kept.
    const { type, written, passedOn, faults } = checkSlot(slot, scopes.atEnding(ending, index === 0), budget);
    for (const fault of faults) {
      cached(tallies, `${fault.span.start} ${fault.code}`, () => ({ fault, first: ending, count: 0 })).count++;
    }
    return { type, written, passedOn };
  });
  const faults = [...tallies.values()].flatMap(({ fault, first, count }) => {
    if (count >= endings.length) return [fault];
    return isError(fault) ? [{ ...fault, message: atEnding(fault.message, first.clause.field.address) }] : [];
  });
  return {
    type: unionOf(verdicts.map(({ type }) => type)),
    written: unionOf(verdicts.map(({ written }) => written)),
    passedOn: verdicts.flatMap(({ passedOn }) => passedOn),
    faults: withoutRedundantNulls(faults, budget),
  };
}

/** An operand of the wrong type at one ending may be null at another. Only the wrong type is reported. */
function withoutRedundantNulls(faults: readonly AddressedFault[], budget: Budget): AddressedFault[] {
  const causes = faults.filter((fault) => isError(fault) && fault.code !== "nullable_value");
  budget.spend(causes.length * (faults.length - causes.length));
  const holdsCause = ({ span }: AddressedFault): boolean =>
    causes.some((cause) => span.start <= cause.span.start && cause.span.end <= span.end);
  return faults.filter((fault) => fault.code !== "nullable_value" || !holdsCause(fault));
}
