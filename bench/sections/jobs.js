// Each job of real-work.js, by every method, against its rival.

import { BY_HAND, CONTENDERS, overValues } from "../contenders.js";
import { MODES } from "../modes.js";
import { JOBS } from "../real-work.js";
import { makeRecords } from "../records.js";
import { atLeast, figure } from "../report.js";
import { timeInTurns } from "../timing.js";

const BATCH = 200;
const ENGINES = CONTENDERS.filter(({ name }) => name === "slotwise wasm" || name === "slotwise ts");

/** @param {import("../run.js").Options} options @returns {Promise<import("../report.js").Findings>} */
export async function measure(options) {
  const findings = { data: {}, tables: [], targets: [] };
  const rows = [];
  for (const [name, job] of Object.entries(JOBS)) {
    const records = makeRecords(BATCH, job.form);
    const runners = [overValues(job.rival.run), ...ENGINES.map((engine) => engine.prepare(job))];
    for (const runner of runners.slice(1)) requireExact(job, runner, records);
    findings.data[name] = {};
    for (const mode of options.mode) {
      const inputs = MODES[mode].inputs(records);
      const tasks = runners.map((runner) => ({ run: () => inputs.map(runner[mode]) }));
      const [rival, wasm, ts] = (await timeInTurns(tasks, options.time)).map((time) => (time * 1e6) / BATCH);
      findings.data[name][mode] = { rival, wasm, ts };
      rows.push([job.title, MODES[mode].title, job.rival.name, ...[rival, rival / wasm, rival / ts].map(figure)]);
      if (mode === "lines") findings.targets.push(atLeast(`${job.title}, evaluateLines`, rival / wasm, job.least));
    }
  }
  const head = ["Job", "Method", "Against", "Its ns a record", "Default engine", "TypeScript engine"];
  findings.tables.push({ title: "Real work: times as fast", head, rows });
  return findings;
}

/** @param {import("../real-work.js").Job} job @param {import("../contenders.js").Runner} runner */
function requireExact(job, runner, records) {
  const reference = BY_HAND.prepare(job).string;
  for (const record of records) {
    const [found, wanted] = [runner.string(record), reference(record)];
    if (found !== wanted) throw new Error(`${job.title} gave\n${found}\ninstead of\n${wanted}`);
  }
}
