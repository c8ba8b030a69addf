// What ten times the input costs, in time and in memory.

import { inChild } from "../child.js";
import { GROWTH_CASES } from "../growth-cases.js";
import { atMost, figure } from "../report.js";
import { timeInTurns } from "../timing.js";

const SCALES = [1, 10];
const BOUND = 12;
/** Resident memory moves in steps of megabytes, so a ratio to anything less would be noise. */
const LEAST_MEGABYTES = 4;

/** @param {import("../run.js").Options} options @returns {import("../report.js").Findings} */
export function measure(options) {
  const cases = Object.entries(GROWTH_CASES).filter(([name]) => name.includes(options.grow ?? ""));
  const data = cases.flatMap(([name, { size, engines }]) =>
    engines.map((engine) => {
      const times = inChild(import.meta.url, "timeBoth", { name, engine, milliseconds: options.time });
      const memory = SCALES.map((scale) => inChild(import.meta.url, "peakMegabytes", { name, engine, scale }));
      const title = engines.length > 1 ? `${name} (${engine})` : name;
      const memoryRatio = memory[1] / Math.max(memory[0], LEAST_MEGABYTES);
      return { title, size, times, memory, timeRatio: times[1] / times[0], memoryRatio };
    }),
  );
  const table = {
    title: `Growth (a memory ratio counts the smaller run as at least ${LEAST_MEGABYTES} MB)`,
    head: ["Input", "n", "ms at n", "ms at 10n", "Ratio", "MB at n", "MB at 10n", "Ratio"],
    rows: data.map((row) => [
      row.title,
      ...[row.size, ...row.times, row.timeRatio, ...row.memory, row.memoryRatio].map(figure),
    ]),
  };
  const targets = data.map(({ title, timeRatio, memoryRatio }) =>
    atMost(`ten times the ${title}: time or memory`, Math.max(timeRatio, memoryRatio), BOUND),
  );
  return { data, tables: [table], targets };
}

export function timeBoth({ name, engine, milliseconds }) {
  const { size, prepare } = GROWTH_CASES[name];
  return timeInTurns(
    SCALES.map((scale) => ({ run: prepare(size * scale, engine) })),
    milliseconds,
  );
}

/** How far building the input and one call raise the process's peak resident memory. */
export function peakMegabytes({ name, engine, scale }) {
  const { size, prepare } = GROWTH_CASES[name];
  prepare(10, engine)();
  globalThis.gc();
  const before = process.memoryUsage.rss();
  prepare(size * scale, engine)();
  return Math.max(0, process.resourceUsage().maxRSS * 1024 - before) / 1e6;
}
