// Runs the cases of one target. It has a thread to itself so that a hang can be seen and ended from outside.

import { parentPort, workerData } from "node:worker_threads";
import { Breach } from "./checks.js";
import { Random } from "./random.js";

const { target, library, seed, cases, seconds, started } = workerData;
const [{ generate, check }, api] = await Promise.all([import(target), import(library)]);
const deadline = performance.now() + seconds * 1000;
const seen = new Set();

for (let index = 0; index < cases && performance.now() < deadline; index++) {
  Atomics.store(started, 0, index + 1);
  const input = generate(new Random(seed + index));
  try {
    await check(input, api);
  } catch (error) {
    const isBreach = error instanceof Breach;
    const kind = isBreach ? `broken: ${error.message}` : `thrown: ${error}`;
    if (!seen.has(kind)) parentPort.postMessage({ index, kind, details: isBreach ? error.details : error?.stack });
    seen.add(kind);
  }
}
