import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, inject, test } from "vitest";
import { attempt, CHECKOUT, installInto, run } from "./commands.ts";
import { cases, expectReport } from "./expectations.ts";

const { scratch, repository, consumer } = inject("folders");
const GIT_INSTALL_TIMEOUT = 600_000;

async function reportOfNode(folder, flags = []) {
  return JSON.parse(await run(folder, process.execPath, [...flags, "from-stdin.js"], JSON.stringify(cases)));
}

async function expectCommandOnWasm(folder) {
  const args = ["--no", "slotwise", "eval", "$: price * 3", "-", "--engine", "wasm"];
  expect(await run(folder, "npx", args, '{"price":19.99}')).toBe("59.97\n");
}

describe("installed from the tarball", () => {
  test("the import runs every case on WASM", async () => expectReport(await reportOfNode(consumer), "wasm"));

  test("npx slotwise eval runs on WASM", () => expectCommandOnWasm(consumer));

  test("require gives the same package", async () => {
    const script = `const { engine, evaluateJson } = require("slotwise").compile("$: 0.1 + 0.2");
      console.log(engine, evaluateJson("{}"));`;
    expect(await run(consumer, process.execPath, ["--input-type=commonjs", "-e", script])).toBe("wasm 0.3\n");
  });

  test("under --jitless the TS engine takes over, with the same answers and messages", async () => {
    const report = await reportOfNode(consumer, ["--jitless"]);
    expectReport(report, "ts");
    expect(report.outcomes).toEqual((await reportOfNode(consumer)).outcomes);
  });

  test.each([
    ["nodenext", "nodenext"],
    ["bundler", "preserve"],
  ])("a strict TypeScript project with no other types compiles under %s resolution", async (resolution, module) => {
    const strict = ["--strict", "--exactOptionalPropertyTypes", "--skipLibCheck", "false", "--types", ""];
    const target = ["--target", "es2022", "--module", module, "--moduleResolution", resolution];
    const tsc = join(CHECKOUT, "node_modules/.bin/tsc");
    const ended = await attempt(consumer, tsc, ["--noEmit", ...strict, ...target, "typed.ts"]);
    expect(ended).toEqual({ status: 0, stdout: "", stderr: "" });
  });
});

test("installed from a git URL, the import and the command run on WASM", { timeout: GIT_INSTALL_TIMEOUT }, async () => {
  const folder = join(scratch, "from-git");
  await installInto(folder, `git+${pathToFileURL(repository)}`);
  expectReport(await reportOfNode(folder), "wasm");
  await expectCommandOnWasm(folder);
});

describe("the stream example", () => {
  const totals = (input) => attempt(consumer, process.execPath, ["examples/stream/totals.js"], input);
  const orders = readFileSync(join(consumer, "examples/stream/orders.ndjson"), "utf8");
  const TOTALS = '{"order":9007199254740993,"total":59.97}\n{"order":9007199254740995,"total":8749.65}\n';

  test.each([
    ["keeps the large orders, with exact numbers", 1],
    ["gives the same when records are cut between chunks", 5000],
  ])("%s", async (_rule, times) => {
    expect(await totals(orders.repeat(times))).toEqual({ status: 0, stdout: TOTALS.repeat(times), stderr: "" });
  });

  test("reports a bad record by its line and goes on", async () => {
    const stderr = expect.stringMatching(/^input line 4: .*invalid_json/);
    expect(await totals(`${orders}{"id":\n${orders}`)).toEqual({ status: 1, stdout: TOTALS.repeat(2), stderr });
  });
});
