import { Worker } from "node:worker_threads";
import { Random } from "./random.js";

/** Each is a file in `targets/` that exports `generate(random)` and `check(input, library)`. */
export const TARGETS = ["json", "lines", "slots", "rules", "positions", "definitions"];

const BUILT = new URL("../dist/src/index.js", import.meta.url).href;
/** The stack of a main thread, and the most memory that the limits allow one input. */
const RESOURCES = { stackSizeMb: 1, maxOldGenerationSizeMb: 1024 };
/** How Node ends a thread that awaits something which nothing is left to bring about. */
const UNSETTLED = 13;

/**
 * Runs the cases `seed`, `seed + 1` and so on, until `cases` or `seconds` are used up. Gives their count and the first
 * finding of each kind. A case that takes longer than `patience` seconds is a hang, and ends the run.
 */
export async function fuzz(name, { seed, cases = Infinity, seconds = Infinity, patience = 10, library = BUILT }) {
  const target = new URL(`targets/${name}.js`, import.meta.url).href;
  const started = new Int32Array(new SharedArrayBuffer(4));
  const count = () => Atomics.load(started, 0);
  const worker = new Worker(new URL("worker.js", import.meta.url), {
    workerData: { target, library, seed, cases, seconds, started },
    resourceLimits: RESOURCES,
  });

  const reports = [];
  const reportCurrent = (kind, details) => reports.push({ index: Math.max(0, count() - 1), kind, details });
  worker.on("message", (report) => reports.push(report));
  worker.on("error", (error) => reportCurrent(`crash: ${error.message}`, error.stack));

  let lastCount = 0;
  const watchdog = setInterval(() => {
    if (lastCount > 0 && count() === lastCount) {
      reportCurrent(`hang: no answer in ${patience} s`);
      clearInterval(watchdog);
      worker.terminate();
    }
    lastCount = count();
  }, patience * 1000);
  const status = await new Promise((resolve) => worker.on("exit", resolve));
  clearInterval(watchdog);
  if (status === UNSETTLED) reportCurrent("hang: a promise was never settled");

  const { generate } = await import(target);
  const findings = reports.map(({ index, ...report }) => {
    return { ...report, seed: seed + index, input: generate(new Random(seed + index)) };
  });
  return { cases: count(), findings };
}
