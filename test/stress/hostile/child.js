// Runs one input, named by its module and its name, and prints what came of it and what it took.

import { compile, SlotwiseError } from "slotwise";

const [module, name] = process.argv.slice(2);
const { inputs } = await import(`./${module}.js`);

async function outcomeOf(run) {
  try {
    await run();
    return "passes";
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    return (error.code === "limit_exceeded" && /limits\.(\w+)/.exec(error.message)?.[1]) || error.code;
  }
}

const outcome = await outcomeOf(inputs.find((input) => input.name === name).run);
const next = ["wasm", "ts"].map((engine) => compile("$: a + 1", { engine }).evaluateJson('{"a":41}'));
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
console.log(JSON.stringify({ outcome, next, seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 }));
