// Follows each guide in an empty project. A block after a paragraph that ends in "`name.ext`:" is that file, and each command of
// a `console` block must print what follows it.
import { exec } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { folder, MAIN } from "./cli/support.ts";

const root = fileURLToPath(new URL("../", import.meta.url));
const BLOCK = /(?:`([\w./-]+\.\w+)`:\n\n)?^```(\w+)\n(.*?)^```$/gms;
const SHELL = `exec 2>&1 </dev/null; slotwise() { node "${MAIN}" "$@"; }; npx() { "$@"; }`;

test.each(readdirSync(join(root, "docs/guides")))("the guide %s works as it says", async (name) => {
  const cwd = folder();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/slotwise"));
  symlinkSync(join(root, "node_modules/zod"), join(cwd, "node_modules/zod"));
  const env = {
    ...process.env,
    PATH: `${dirname(process.execPath)}:${join(root, "node_modules/.bin")}:${process.env.PATH}`,
  };
  let commands = 0;
  for (const [, file, language, text] of readFileSync(join(root, "docs/guides", name), "utf8").matchAll(BLOCK)) {
    if (language !== "console") {
      expect(file, `a block that is no file: ${text}`).toBeDefined();
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), text);
      continue;
    }
    for (const [, command, output] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const { stdout } = await promisify(exec)(`${SHELL}\n${command}\nexit 0`, { cwd, env });
      expect.soft(stdout.trimEnd(), command).toBe(output.trimEnd());
      commands++;
    }
  }
  expect(commands).toBeGreaterThan(0);
});
