// `slotwise eval --lines` on a big file: its peak memory, how much of the library's speed it keeps, and what a second thread adds.
// Then the command beside jq and DuckDB.

import { spawnSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "slotwise";
import { raceCommands } from "../command-race.js";
import { makeRecords } from "../records.js";
import { atLeast, figure } from "../report.js";
import { inScratchFolder } from "../scratch.js";
import { median } from "../timing.js";
import { WORKLOADS } from "../workloads.js";

const MAIN = fileURLToPath(new URL("../../dist/src/cli/main.js", import.meta.url));
const PROBE = new URL("../peak-memory.js", import.meta.url).href;
const RUNS = 5;

/** @returns {import("../report.js").Findings} */
export function measure() {
  const block = Buffer.from(`${makeRecords(1000).join("\n")}\n`);
  const blocks = Math.ceil(1e9 / block.length);
  const program = compile(WORKLOADS.body.source);
  const { idle, busy } = runOnFiles(block, blocks, () => timeLibrary(program, block));
  const { blockTime } = busy;

  const megabytes = (blocks * block.length) / 1e6;
  const share = (100 * blockTime * blocks) / busy.milliseconds;
  const gain = busy.milliseconds / busy.threaded.milliseconds;
  const name = `eval --lines on ${figure(megabytes)} MB`;
  const table = {
    title: `slotwise ${name}, with the body workload and its output discarded`,
    head: ["Measure", "Figure"],
    rows: [
      ["Whole run, ms", figure(busy.milliseconds)],
      ["Run on an empty file, ms", figure(idle.milliseconds)],
      ["The command, MB/s", figure((1000 * megabytes) / busy.milliseconds)],
      ["evaluateLines, MB/s", figure(block.length / 1000 / blockTime)],
      ["Share of evaluateLines", `${figure(share)}%`],
      ["Peak memory, MB", figure(busy.peakMegabytes)],
      ["Whole run with --jobs 2, ms", figure(busy.threaded.milliseconds)],
      ["Peak memory with --jobs 2, MB", figure(busy.threaded.peakMegabytes)],
    ],
  };
  const targets = [atLeast(`${name}: --jobs 2 against --jobs 1`, gain, 1.4)];
  const beside = raceCommands(MAIN, block);
  return { data: { megabytes, idle, busy, share, gain, beside: beside.data }, tables: [table, beside.table], targets };
}

/** The median milliseconds that a warm `evaluateLines` takes on the block. */
function timeLibrary(program, block) {
  const times = Array.from({ length: 300 }, () => {
    const started = performance.now();
    program.evaluateLines(block);
    return performance.now() - started;
  });
  return median(times);
}

function runOnFiles(block, blocks, library) {
  return inScratchFolder((folder) => {
    const [shape, records] = [join(folder, "body.json"), join(folder, "records.ndjson")];
    writeFileSync(shape, JSON.stringify(WORKLOADS.body.source));
    writeFileSync(records, "");
    const idle = timeCommand(shape, records, library);
    for (let written = 0; written < blocks; written++) appendFileSync(records, block);
    return { idle, busy: timeCommand(shape, records, library) };
  });
}

/** One thread, two threads and the library take turns, so that a busy moment falls on all. */
function timeCommand(shape, records, library) {
  const runs = Array.from({ length: RUNS }, () => ({
    alone: runOnce(shape, records, 1),
    threaded: runOnce(shape, records, 2),
    blockTime: library(),
  }));
  return {
    ...summary(runs.map((run) => run.alone)),
    threaded: summary(runs.map((run) => run.threaded)),
    blockTime: median(runs.map((run) => run.blockTime)),
  };
}

function runOnce(shape, records, jobs) {
  const started = performance.now();
  const args = ["--import", PROBE, MAIN, "eval", "--lines", "--jobs", String(jobs), "--from-file", shape, records];
  const { status, output } = spawnSync(process.execPath, args, { stdio: ["ignore", "ignore", "pipe", "pipe"] });
  if (status !== 0) throw new Error(`the command failed: ${output[2]}`);
  return { milliseconds: performance.now() - started, peakMegabytes: (Number(output[3]) * 1024) / 1e6 };
}

function summary(runs) {
  return {
    milliseconds: median(runs.map((run) => run.milliseconds)),
    peakMegabytes: Math.max(...runs.map((run) => run.peakMegabytes)),
  };
}
