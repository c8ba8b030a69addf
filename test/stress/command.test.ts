// The command on input that is far larger than the memory that it may use.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { folder, MAIN } from "../cli/support.ts";
import { TIMEOUT } from "./support.ts";

const PROBE = new URL("../../bench/peak-memory.js", import.meta.url).href;
const MEGABYTES_PER_THREAD = 200;

/** The output is counted and dropped. */
async function evaluate(args, input = []) {
  const child = spawn(process.execPath, ["--import", PROBE, MAIN, "eval", ...args], {
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  Readable.from(input).pipe(child.stdin.on("error", () => {}));
  let printed = 0;
  child.stdout.on("data", (chunk) => {
    printed += chunk.length;
  });
  const [stderr, peak, [status]] = await Promise.all([text(child.stderr), text(child.stdio[3]), once(child, "close")]);
  return { status, stderr, printed, megabytes: (Number(peak) * 1024) / 1e6 };
}

/** A small file that unpacks to `piece` many times over. */
function bomb(piece, times) {
  const path = join(folder(), "bomb.gz");
  const member = gzipSync(piece);
  for (let written = 0; written < times; written++) appendFileSync(path, member);
  return path;
}

describe.each([1, 2])("with --jobs %i", (jobs) => {
  const within = async (args, input, expected) => {
    const { megabytes, ...ended } = await evaluate([...args, "--jobs", String(jobs)], input);
    expect(ended).toEqual(expected);
    expect(megabytes).toBeLessThan(jobs * MEGABYTES_PER_THREAD);
  };
  const tooLong = { status: 1, printed: 0, stderr: expect.stringContaining("limits.contextLength") };

  test("an array of 2 GB", { timeout: TIMEOUT }, () => {
    const block = Buffer.from(`\n  {"n": 7, "text": "${"x".repeat(977)}"},`.repeat(1000));
    const input = ["[", ...Array(2000).fill(block), '{"n": 7}]'];
    return within(["--each", "$: n"], input, { status: 0, stderr: "", printed: 2 * 2_000_001 });
  });

  test("an array of tiny values", { timeout: TIMEOUT }, () => {
    const input = ["[", ...Array(20).fill(Buffer.from("7,\n".repeat(1e6))), "7]"];
    return within(["--each", "--as", "n", "$: n"], input, { status: 0, stderr: "", printed: 2 * 20_000_001 });
  });

  test("an archive of 1 GB of records", { timeout: TIMEOUT }, () => {
    const path = bomb(`{"n":7${" ".repeat(992)}}\n`.repeat(50_000), 20);
    return within(["--lines", "$: n", path], [], { status: 0, stderr: "", printed: 2e6 });
  });

  test.each([
    ["one line", "--lines"],
    ["one element", "--each"],
  ])("an archive of 1 GB that is %s", { timeout: TIMEOUT }, (_what, layout) => {
    const path = bomb("[".repeat(5e7), 20);
    return within([layout, "--keep-going", "$: 1", path], [], tooLong);
  });

  test("results that are a thousand times their records", { timeout: TIMEOUT }, () => {
    const input = [Buffer.from("{}\n".repeat(300_000))];
    return within(["--lines", "-r", `\${1}${"x".repeat(2998)}`], input, { status: 0, stderr: "", printed: 9e8 });
  });

  test("a record that indenting makes 500 times as long", { timeout: TIMEOUT }, () => {
    const input = [`${"[".repeat(500)}${"1,".repeat(500_000)}1${"]".repeat(500)}\n`];
    return within(["--lines", "--pretty", "--as", "e", "$: e"], input, { status: 0, stderr: "", printed: 502_002_002 });
  });
});
