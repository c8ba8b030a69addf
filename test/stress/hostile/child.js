// Runs one input, named by its module and its name, and prints what came of it and what its slowest call took.

import { compile, SlotwiseError } from "slotwise";

const [module, name] = process.argv.slice(2);
const { inputs } = await import(`./${module}.js`);

let seconds = 0;

/** In processor time, which other work on the machine changes far less than it does the clock. */
function timed(call) {
  const before = process.cpuUsage();
  try {
    return call();
  } finally {
    const { user, system } = process.cpuUsage(before);
    seconds = Math.max(seconds, (user + system) / 1e6);
  }
}

async function outcomeOf(run) {
  try {
    await run(timed);
    return "passes";
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    const [{ message, help }] = error.diagnostics;
    return (error.code === "limit_exceeded" && /limits\.(\w+)/.exec(`${message} ${help}`)?.[1]) || error.code;
  }
}

const outcome = await outcomeOf(inputs.find((input) => input.name === name).run);
const next = ["wasm", "ts"].map((engine) => compile("$: a + 1", { engine }).evaluateJson('{"a":41}'));
console.log(JSON.stringify({ outcome, next, seconds, megabytes: process.resourceUsage().maxRSS / 1024 }));
