import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { run } from "../../src/cli/run.ts";

/** A folder with these files in it, which lasts for one test. */
export function folder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), "slotwise-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

function recorder(isTerminal) {
  const written = [];
  return {
    isTerminal,
    isClosed: false,
    write: async (data) => void written.push(Buffer.from(data)),
    text: () => Buffer.concat(written).toString(),
  };
}

/** Runs the command in this process. Standard input comes `piece` bytes at a time, so that lines get cut. */
export async function slotwise(
  args,
  { files, cwd = folder(files), stdin = "", piece = 7, env = {}, terminal = false } = {},
) {
  const input = Buffer.from(stdin);
  let at = 0;
  const read = async (buffer) => {
    const length = input.copy(buffer, 0, at, at + piece);
    at += length;
    return length;
  };
  const [stdout, stderr] = [recorder(terminal), recorder(terminal)];
  const status = await run(args, { cwd, env, stdin: { read }, stdout, stderr });
  return { status, stdout: stdout.text(), stderr: stderr.text() };
}

export const MAIN = fileURLToPath(new URL("../../dist/src/cli/main.js", import.meta.url));

/** Runs a line in `sh`, with the built command as `slotwise`. */
export function shell(line, cwd = folder()) {
  const script = `slotwise() { "$NODE" "$MAIN" "$@"; }; ${line}`;
  const env = { ...process.env, NODE: process.execPath, MAIN };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", script], { cwd, env, encoding: "utf8" });
  return { status, stdout, stderr };
}
