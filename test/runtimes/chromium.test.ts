import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, expect, inject, test } from "vitest";
import { launchChromium, serveFiles } from "./browser.ts";
import { cases, expectReport } from "./expectations.ts";

const entry = join(inject("folders").consumer, "in-page.js");
const bundle = await build({ entryPoints: [entry], bundle: true, minify: true, format: "esm", write: false });
const files = {
  "index.html": '<!doctype html><meta charset="utf-8"><output></output><script type="module" src="page.js"></script>',
  "page.js": bundle.outputFiles[0].contents,
  "cases.json": JSON.stringify(cases),
};

const browser = await launchChromium();
afterAll(() => browser.close());

async function reportUnder(policy) {
  const page = await browser.newPage();
  const crash = new Promise((_resolve, reject) => page.on("pageerror", reject));
  const report = page.goto(await serveFiles(files, policy)).then(() => page.textContent("output:not(:empty)"));
  return JSON.parse(await Promise.race([crash, report]));
}

test.each([
  ["no policy", undefined],
  ["a policy that allows it", "script-src 'self' 'wasm-unsafe-eval'"],
])("every case runs on WASM under %s", async (_rule, policy) => expectReport(await reportUnder(policy), "wasm"));

test("under script-src 'self' the TS engine takes over, with the same answers and messages", async () => {
  const report = await reportUnder("script-src 'self'");
  expectReport(report, "ts");
  expect(report.outcomes).toEqual((await reportUnder(undefined)).outcomes);
});
