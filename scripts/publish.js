import { mkdirSync, renameSync, writeFileSync } from "node:fs";

/** Writes a file under dist/, whole or not at all, so that a test run beside the build never loads half a module. */
export function publish(path, contents) {
  const file = new URL(`../dist/${path}`, import.meta.url);
  const draft = new URL(`${file}.${process.pid}`);
  mkdirSync(new URL(".", file), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, file);
}
