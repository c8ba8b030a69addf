import { CONTENDERS, RIVALS } from "../contenders.js";
import { MODES } from "../modes.js";
import { leadOf, race } from "../race.js";
import { FORMS } from "../records.js";
import { atLeast, figure } from "../report.js";
import { geometricMean } from "../timing.js";

const WASM = "slotwise wasm";
const TS = "slotwise ts";

/** Times faster than the fastest peer engine, as the mean of the workloads: what 0.2.0 had less a tenth, and hoped for. */
const RATIOS = {
  lines: { least: 13.5, goal: 20 },
  bytes: { least: 7.56, goal: 12 },
  string: { least: 3.87, goal: 7 },
  values: { least: 1.71, goal: 3 },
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
    targets: byMode.map(targetOf),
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

function targetOf({ mode, races, main }) {
  const lead = geometricMean(races.map((finished) => leadOf(finished, main)));
  return atLeast(`${MODES[mode].title}: over the fastest peer, mean`, lead, RATIOS[mode].least);
}
