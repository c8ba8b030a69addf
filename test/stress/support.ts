import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** Only for a child that hangs. A busy machine may make one many times slower than it is alone. */
export const TIMEOUT = 300_000;

/** Runs a script of this folder on the built package, with a heap of 1 GB, and gives the JSON that it prints. */
export async function inChild(script, ...args) {
  const file = fileURLToPath(new URL(script, import.meta.url));
  const flags = ["--max-old-space-size=1024", "--expose-gc"];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, file, ...args], { timeout: TIMEOUT });
  return JSON.parse(stdout);
}
