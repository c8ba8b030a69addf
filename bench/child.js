// Runs one exported function in a process of its own, for a fresh heap and code that the JIT has not seen.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const SELF = fileURLToPath(import.meta.url);

/** The argument and the result travel as JSON. @param {string | URL} module @param {string} name @param {unknown} argument */
export function inChild(module, name, argument) {
  const call = JSON.stringify([String(module), name, argument]);
  const stdio = ["ignore", "pipe", "inherit"];
  return JSON.parse(execFileSync(process.execPath, ["--expose-gc", SELF, call], { stdio, encoding: "utf8" }));
}

async function serve([module, name, argument]) {
  const exported = await import(module);
  process.stdout.write(JSON.stringify(await exported[name](argument)));
}

// Not awaited: the module that it loads may import this one.
if (process.argv[1] === SELF) serve(JSON.parse(process.argv[2]));
