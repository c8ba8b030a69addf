// What ten times the input costs, in time and in memory.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inChild } from "../child.js";
import { GROWTH_CASES } from "../growth-cases.js";
import { atMost, figure } from "../report.js";
import { inScratchFolder } from "../scratch.js";
import { timeInTurns } from "../timing.js";

const SCALES = [1, 10];
const BOUND = 12;
/** Resident memory moves in steps of megabytes, so a ratio to anything less would be noise. */
const LEAST_MEGABYTES = 4;

/** @param {import("../run.js").Options} options @returns {import("../report.js").Findings} */
export function measure(options) {
  const cases = Object.entries(GROWTH_CASES).filter(([name]) => name.includes(options.grow ?? ""));
  const data = cases.flatMap(([name]) => inScratchFolder((folder) => measureCase(name, folder, options.time)));
  const table = {
    title: `Growth (a memory ratio counts the smaller run as at least ${LEAST_MEGABYTES} MB)`,
    head: ["Input", "n", "ms at n", "ms at 10n", "Ratio", "MB at n", "MB at 10n", "Ratio", "JSON.parse's time ratio"],
    rows: data.map((row) => [
      row.title,
      ...[row.size, ...row.times, row.timeRatio, ...row.memory, row.memoryRatio].map(figure),
      row.parseRatio ? figure(row.parseRatio) : "",
    ]),
  };
  const targets = data
    .filter(({ parseRatio }) => !parseRatio)
    .map(({ title, timeRatio, memoryRatio }) =>
      atMost(`ten times the ${title}: time or memory`, Math.max(timeRatio, memoryRatio), BOUND),
    );
  return { data, tables: [table], targets };
}

/** Every stage has a process of its own, so that building an input is no part of the peak memory of using it. */
function measureCase(name, folder, milliseconds) {
  const { size, engines, isWide } = GROWTH_CASES[name];
  const files = inChild(import.meta.url, "writeInputs", { name, folder });
  const parseRatio = isWide ? inChild(import.meta.url, "parseRatio", { files, milliseconds }) : undefined;
  return engines.map((engine) => {
    const times = inChild(import.meta.url, "timeBoth", { name, engine, files, milliseconds });
    const memory = files.map((file) => inChild(import.meta.url, "peakMegabytes", { name, engine, file }));
    const title = engines.length > 1 ? `${name} (${engine})` : name;
    const memoryRatio = memory[1] / Math.max(memory[0], LEAST_MEGABYTES);
    return { title, size, times, memory, timeRatio: times[1] / times[0], memoryRatio, parseRatio };
  });
}

export function writeInputs({ name, folder }) {
  const { size, write } = GROWTH_CASES[name];
  return SCALES.map((scale) => {
    const file = join(folder, String(scale));
    writeFileSync(file, write(size * scale));
    return file;
  });
}

export function timeBoth({ name, engine, files, milliseconds }) {
  const tasks = files.map((file) => ({ run: GROWTH_CASES[name].prepare(readFileSync(file), engine) }));
  return timeInTurns(tasks, milliseconds);
}

/** A yardstick for how much of a ratio is the processor's cache: the smaller input fits it, and the larger does not. */
export async function parseRatio({ files, milliseconds }) {
  const tasks = files.map((file) => readFileSync(file, "utf8")).map((json) => ({ run: () => JSON.parse(json) }));
  const [small, large] = await timeInTurns(tasks, milliseconds);
  return large / small;
}

/** How far the input and one call raise the peak resident memory of a process that has made one small call. */
export function peakMegabytes({ name, engine, file }) {
  const { write, prepare } = GROWTH_CASES[name];
  prepare(Buffer.from(write(10)), engine)();
  globalThis.gc();
  const before = process.memoryUsage.rss();
  prepare(readFileSync(file), engine)();
  return Math.max(0, process.resourceUsage().maxRSS * 1024 - before) / 1e6;
}
