import { CONTENDERS, RIVALS } from "../contenders.js";
import { MODES } from "../modes.js";
import { leadOf, race, timeOf } from "../race.js";
import { FORMS } from "../records.js";
import { atLeast, figure } from "../report.js";
import { geometricMean } from "../timing.js";

const WASM = "slotwise wasm";
const TS = "slotwise ts";

/** Times faster than the fastest peer engine: as the mean of the workloads, on the worst one, and hoped for. */
const RATIOS = {
  lines: { mean: 8, worst: 6, goal: 15 },
  bytes: { mean: 6, worst: 4.5, goal: 12 },
  string: { mean: 3.5, worst: 3, goal: 7 },
  values: { mean: 1.5, worst: 1, goal: 3 },
};

/** @param {import("../run.js").Options} options @returns {Promise<import("../report.js").Findings>} */
export async function measure(options) {
  const byMode = [];
  for (const mode of options.mode) {
    // JS values run on closures whichever engine is chosen, so the two would be one measured twice.
    const contenders = (options.rivals ? RIVALS : CONTENDERS).filter(
      ({ name }) => mode !== "values" || !name.startsWith(WASM),
    );
    const races = [];
    for (const workload of options.workload)
      races.push(await race(workload, mode, FORMS.plain, contenders, options.time));
    byMode.push({ mode, races, main: mode === "values" ? TS : WASM });
  }
  return {
    data: byMode.flatMap(({ races }) => races),
    tables: [...byMode.map(timeTable), ratioTable(byMode, options.workload)],
    targets: byMode.flatMap(targetsOf),
  };
}

function timeTable({ mode, races }) {
  const rows = CONTENDERS.map(({ name }) => [
    name,
    ...races.map(({ entries }) => {
      const entry = entries.find((found) => found.name === name);
      return entry ? `${entry.isExact ? "" : "~"}${figure(entry.nanoseconds)}` : "";
    }),
  ]);
  return {
    title: `${MODES[mode].title}: nanoseconds a record of ${figure(races[0].recordBytes)} bytes (~ marks inexact results)`,
    head: ["Contender", ...races.map(({ workload }) => workload)],
    rows: rows.filter(([, ...cells]) => cells.some((cell) => cell !== "")),
  };
}

function ratioTable(byMode, workloads) {
  const rows = byMode.flatMap(({ mode, races, main }) =>
    [...new Set([main, TS])].map((name) => {
      const leads = races.map((finished) => leadOf(finished, name));
      const goal = name === main ? String(RATIOS[mode].goal) : "";
      return [`${MODES[mode].title} (${name})`, ...leads.map(figure), figure(geometricMean(leads)), goal];
    }),
  );
  return {
    title: "Times faster than the fastest peer engine",
    head: ["Mode", ...workloads, "Geometric mean", "Goal"],
    rows,
  };
}

function targetsOf({ mode, races, main }) {
  const { title } = MODES[mode];
  const worst = (what, score, bound, unit) => {
    const lowest = races.reduce((found, other) => (score(other) < score(found) ? other : found));
    return atLeast(`${title}: ${what}, at worst (${lowest.workload})`, score(lowest), bound, unit);
  };
  const lead = (finished) => leadOf(finished, main);
  const targets = [
    atLeast(`${title}: over the fastest peer, mean`, geometricMean(races.map(lead)), RATIOS[mode].mean),
    worst("over the fastest peer", lead, RATIOS[mode].worst),
    worst(
      "speed kept with a schema",
      (found) => (100 * timeOf(found, main)) / timeOf(found, `${main} + schema`),
      75,
      "%",
    ),
  ];
  if (mode !== "lines") return targets;
  return [
    ...targets,
    worst("WASM over the TS engine", (found) => timeOf(found, TS) / timeOf(found, WASM), 2.5),
    worst("the TS engine over the fastest peer", (found) => leadOf(found, TS), 1),
  ];
}
