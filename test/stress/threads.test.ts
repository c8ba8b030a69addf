// The command on several threads, held to what it prints on one.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { folder, shell } from "../cli/support.ts";
import { REVIEW } from "../workspace/samples.ts";

const numbers = (length) => Array.from({ length }, (_, n) => `${n}\n`).join("");

describe("--jobs", () => {
  const record = (n) =>
    n % 9973 === 5000
      ? `{"n":${n}`
      : `{"n":${n},"inputs":{"topic":"t${n}"},"pad":"${"x".repeat(n % 50_000 ? 40 : 700_000)}"}`;
  const records = Array.from({ length: 120_000 }, (_, n) => record(n));
  const files = {
    "in.ndjson": `${records.join("\r\n")}`,
    "in.json.gz": gzipSync(`[${records.map((text) => (text.endsWith("}") ? text : "0")).join(",\n")}]`, { level: 1 }),
    "loop.yaml": REVIEW,
    "rules.yaml": "odd: n % 7 == 1\nlate: n > 100000 && nope\nrare: { when: n % 999 == 0, output: '$: 1 / (n % 2)' }",
    // Holds the main thread until each worker is ready, notes that a chunk was shared, and can end a worker at its third.
    "probe.cjs": `const threads = require("node:worker_threads");
      const { existsSync, writeFileSync } = require("node:fs");
      const ready = (thread) => "ready-" + process.pid + "-" + thread.threadId;
      threads.Worker = class extends threads.Worker {
        constructor(...args) {
          super(...args);
          while (!existsSync(ready(this))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
        }
        postMessage(...args) { writeFileSync("shared", ""); super.postMessage(...args); }
      };
      let messages = 0;
      if (!threads.isMainThread) threads.parentPort.postMessage = function (...args) {
        if (++messages > 3 && process.env.DIE) process.exit(9);
        MessagePort.prototype.postMessage.apply(this, args);
        if (messages === 1) writeFileSync(ready(threads), "");
      };`,
  };
  const probed = 'export NODE_OPTIONS="--require ./probe.cjs";';

  test.each([
    ["results and reports", "eval --lines '$: n * 2' in.ndjson in.ndjson --rejects bad --overwrite"],
    ["the results before a bad record", "eval --each --as e '$: 1 / (e.n - 110000)' good.json"],
    ["a packed array", "eval --each --from-file - --pretty --keep-going in.json.gz < source.txt"],
    ["results far longer than their input", `eval --lines -r '\${pad}${"y".repeat(900)}' --keep-going in.ndjson`],
    ["route", "route rules.yaml in.ndjson in.ndjson --keep-going"],
    ["render", "render review contract.goal --lines --keep-going -f loop.yaml < in.ndjson"],
  ])("%s are those of one thread", (_what, args) => {
    const cwd = folder({
      ...files,
      "source.txt": "$: [n]",
      bad: "",
      "good.json": records.filter((text) => text.endsWith("}")).join("\n"),
    });
    const run = (jobs) =>
      shell(
        `${probed} { slotwise ${args.replace(/ /, ` --jobs ${jobs} `)}; echo $?; } 2>&1 | cksum; cksum bad; ls shared`,
        cwd,
      ).stdout;
    const alone = run(1);
    expect(alone).not.toContain("shared");
    expect(run(3)).toBe(`${alone}shared\n`);
  });

  test("a thread that dies is an error, after every earlier result", () => {
    const cwd = folder({
      "probe.cjs": files["probe.cjs"],
      "in.ndjson": numbers(1_000_000).replace(/\d+/g, '{"n":$&}'),
    });
    const ended = shell(`${probed} export DIE=1; slotwise eval --lines --jobs 2 '$: n' in.ndjson > out`, cwd);
    expect(ended).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/^error: a worker thread died: .*status 9/),
    });
    const printed = readFileSync(join(cwd, "out"), "utf8");
    expect(printed.length).toBeGreaterThan(100_000);
    expect(printed === numbers(printed.split("\n").length - 1)).toBe(true);
  });
});
