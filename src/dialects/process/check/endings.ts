import type { Budget } from "../../../source/budget.ts";
import { isError } from "../../../source/diagnostic.ts";
import { unionOf } from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import type { Ending } from "../flow/graph.ts";
import type { SlotModel } from "../model.ts";
import { weightOf } from "../shapes.ts";
import type { Finding } from "./fitting.ts";
import { atEnding } from "./messages.ts";
import type { Scopes } from "./scopes.ts";
import { checkSlot, type Verdict } from "./verdict.ts";

/** Checking a slot takes about as long as walking it this many times. */
const CHECK_WALKS = 4;

/** One fault, the first ending that shows it, and how many do. */
interface Tally {
  readonly finding: Finding;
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
    const { type, written, findings } = checkSlot(slot, scopes.atEnding(ending, index === 0), budget);
    for (const finding of findings) {
      cached(tallies, `${finding.span.start} ${finding.code}`, () => ({ finding, first: ending, count: 0 })).count++;
    }
    return { type, written };
  });
  const findings = [...tallies.values()].flatMap(({ finding, first, count }) => {
    if (count >= endings.length) return [finding];
    return isError(finding) ? [{ ...finding, message: atEnding(finding.message, first.clause.field.address) }] : [];
  });
  return {
    type: unionOf(verdicts.map(({ type }) => type)),
    written: unionOf(verdicts.map(({ written }) => written)),
    findings: withoutEchoes(findings, budget),
  };
}

/** An operand that is wrong where its task has published is also null where it has not, which says nothing more. */
function withoutEchoes(findings: readonly Finding[], budget: Budget): Finding[] {
  const causes = findings.filter((finding) => isError(finding) && finding.code !== "nullable_value");
  budget.spend(causes.length * (findings.length - causes.length));
  const holdsCause = ({ span }: Finding): boolean =>
    causes.some((cause) => span.start <= cause.span.start && cause.span.end <= span.end);
  return findings.filter((finding) => finding.code !== "nullable_value" || !holdsCause(finding));
}
