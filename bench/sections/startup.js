// What is paid once: compiling, loading the package, and checking a definition.

import { inChild } from "../child.js";
import { CONTENDERS, RIVALS } from "../contenders.js";
import { loopText, processText } from "../definitions.js";
import { linting } from "../growth-cases.js";
import { makeRecords } from "../records.js";
import { figure } from "../report.js";
import { median, timeInTurns } from "../timing.js";
import { WORKLOADS } from "../workloads.js";

const COLD_RUNS = 5;

/** @param {import("../run.js").Options} options @returns {Promise<import("../report.js").Findings>} */
export async function measure(options) {
  const [record] = makeRecords(1);
  const engines = (options.rivals ? RIVALS : CONTENDERS).filter(({ role }) => role === "slotwise" || role === "peer");
  const compile = {};
  for (const name of options.workload)
    compile[name] = await compileTimes(WORKLOADS[name], engines, record, options.time / 2);
  const cold = Object.fromEntries(["wasm", "ts"].map((engine) => [engine, coldTimes(engine, record)]));
  const lint = await lintTimes(options.time);
  const tables = [
    {
      title: "Compiling and the first result, in a warm process: microseconds",
      head: ["Contender", ...options.workload],
      rows: engines.map(({ name }) => [
        name,
        ...Object.values(compile).map((times) => (name in times ? figure(times[name]) : "")),
      ]),
    },
    {
      title: "Cold start in a new process, on the body workload: milliseconds",
      head: ["Engine", "Import", "Compile", "First result"],
      rows: Object.entries(cold).map(([engine, times]) => [engine, ...times.map(figure)]),
    },
    {
      title: "Lint, in a warm process: milliseconds",
      head: ["Definition", "Time"],
      rows: Object.entries(lint).map(([name, time]) => [name, figure(time)]),
    },
  ];
  return { data: { compile, cold, lint }, tables, targets: [] };
}

/** With one evaluation, because slotwise and Handlebars both put off part of compiling until then. */
async function compileTimes(workload, contenders, record, milliseconds) {
  const able = contenders.filter((contender) => contender.prepare(workload));
  const tasks = able.map((contender) => ({ ...contender, run: () => contender.prepare(workload).string(record) }));
  const times = await timeInTurns(tasks, milliseconds);
  return Object.fromEntries(able.map(({ name }, at) => [name, times[at] * 1000]));
}

function coldTimes(engine, record) {
  const job = { source: WORKLOADS.body.source, engine, record };
  const runs = Array.from({ length: COLD_RUNS }, () =>
    inChild(new URL("../cold-start.js", import.meta.url), "coldStart", job),
  );
  return runs[0].map((_, stage) => median(runs.map((run) => run[stage])));
}

async function lintTimes(milliseconds) {
  const texts = { "A process of 20 tasks": processText(20), "A Loop of 20 nodes": loopText(20) };
  const times = await timeInTurns(
    Object.values(texts).map((text) => ({ run: linting(text) })),
    milliseconds * 2,
  );
  return Object.fromEntries(Object.keys(texts).map((name, at) => [name, times[at]]));
}
