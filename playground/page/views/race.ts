import type { Race, Reply, Runner } from "../../protocol.ts";
import { byId, element, note } from "../dom.ts";
import { ENGINE_NAMES } from "./result.ts";

const panel = byId("race", HTMLDivElement);
const roughly = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function showRaceIntroduction(): void {
  panel.replaceChildren(note("Runs the source over copies of the context on both engines, here in your browser."));
}

export function showRaceRunning(): void {
  panel.replaceChildren(note("Racing…"));
}

export function showRace(reply: Reply<Race>): void {
  if ("failure" in reply) {
    panel.replaceChildren(note(`No race: ${reply.failure}.`));
    return;
  }
  const { runners, records, withoutWasm } = reply.answer;
  const fastest = Math.max(...runners.flatMap(({ rates }) => rates));
  const copies = `NDJSON in and out, in batches of ${records.toLocaleString("en")}; each record is the context.`;
  const legend = `A bar is the median of ${runners[0].rates.length} rounds, and a tick is one round.`;
  panel.replaceChildren(
    element("p", "verdict", withoutWasm ? `TypeScript ran alone: ${withoutWasm}.` : verdictOf(runners)),
    ...runners.map((runner) => laneOf(runner, fastest)),
    note(`${copies} ${withoutWasm ? "" : "The outputs are equal, byte for byte. "}${legend}`),
  );
}

function medianOf({ rates }: Runner): number {
  return rates.toSorted((a, b) => a - b)[rates.length >> 1];
}

function verdictOf(runners: readonly Runner[]): string {
  const [winner, loser] = runners.toSorted((a, b) => medianOf(b) - medianOf(a));
  const ratio = (medianOf(winner) / medianOf(loser)).toFixed(1);
  return ratio === "1.0" ? "The engines are level." : `${ENGINE_NAMES[winner.engine]} is ${ratio} times as fast here.`;
}

function laneOf(runner: Runner, fastest: number): HTMLElement {
  const placed = (className: string, rate: number): HTMLElement => {
    const mark = element("span", className);
    mark.style.setProperty("--share", `${(100 * rate) / fastest}%`);
    return mark;
  };
  return element(
    "div",
    `lane ${runner.engine}`,
    element("span", "", ENGINE_NAMES[runner.engine]),
    element("span", "rate", `${roughly.format(medianOf(runner))} records/s`),
    element("div", "track", placed("bar", medianOf(runner)), ...runner.rates.map((rate) => placed("tick", rate))),
  );
}
