import { basename, join } from "node:path";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { cases, expectReport } from "./expectations.ts";

const { scratch, consumer } = inject("folders");

async function startWorker(entry, compatibilityDate) {
  const outdir = join(scratch, "workers");
  await build({
    entryPoints: [join(consumer, entry)],
    outdir,
    bundle: true,
    format: "esm",
    conditions: ["workerd"],
    loader: { ".wasm": "copy" },
  });
  const worker = new Miniflare({
    host: "127.0.0.1",
    // Or Miniflare fetches a sample `request.cf` from the network.
    cf: false,
    compatibilityDate,
    modules: true,
    modulesRoot: outdir,
    modulesRules: [{ type: "CompiledWasm", include: ["**/*.wasm"] }],
    scriptPath: join(outdir, basename(entry)),
  });
  await worker.ready;
  return worker;
}

const send = async (worker, body, method = "POST") => worker.dispatchFetch(await worker.ready, { method, body });

// The earlier date forbids compiling WASM from bytes even at start-up.
test.each(["2025-01-01", "2026-04-01"])("every case runs on WASM at compatibility date %s", async (date) => {
  const worker = await startWorker("in-worker.js", date);
  onTestFinished(() => worker.dispose());
  expectReport(await (await send(worker, JSON.stringify(cases))).json(), "wasm");
});

describe("the edge example", () => {
  const PAID = `{"type":"order.paid","shop":"acme","order":{"id":9007199254740993,"customer":{"name":"Ada"},
    "items":[{"price":19.99,"qty":3},{"price":0.1,"qty":300}]}}`;
  let worker: Miniflare;
  beforeAll(async () => {
    worker = await startWorker("examples/edge/worker.js", "2025-01-01");
  }, 60_000);
  afterAll(() => worker?.dispose());

  test("routes one order to two tenants on WASM, with exact numbers", async () => {
    const response = await send(worker, PAID);
    const invoice = '{"order":9007199254740993,"label":"order 9007199254740993 for Ada","amounts":[59.97,30]}';
    expect(response.headers.get("x-slotwise-engine")).toBe("wasm");
    expect(await response.text()).toBe(
      `{"deliveries":[{"rule":"acme/invoices","body":${invoice}},{"rule":"globex/bulk","body":9007199254740993}],"failures":[]}`,
    );
  });

  test("a tenant gets only the events of its own settings", async () => {
    const response = await send(worker, PAID.replace("paid", "refunded").replace("acme", "initech"));
    expect((await response.json()).deliveries).toEqual([
      { rule: "initech/chat", body: "Refunded order 9007199254740993 of Ada" },
    ]);
  });

  test("a rule that fails costs no other tenant its delivery", async () => {
    expect(await (await send(worker, PAID.replace("19.99", '"19.99"'))).json()).toMatchObject({
      deliveries: [{ rule: "globex/bulk" }],
      failures: [
        { rule: "acme/invoices", code: "invalid_context", message: expect.stringContaining("order.items[0].price") },
      ],
    });
  });

  test.each([
    ["an event that nobody wants is dropped", "POST", '{"type":"ping","shop":"other"}', 204],
    ["another method is refused", "GET", undefined, 405],
  ])("%s", async (_rule, method, body, status) => {
    expect((await send(worker, body, method)).status).toBe(status);
  });

  test.each([
    ["an empty body", "", "invalid_json", "JSON"],
    ["a body that is cut short", PAID.slice(0, 40), "invalid_json", "JSON"],
    ["a body that is not UTF-8", Uint8Array.of(0x22, 0xff, 0x22), "invalid_json", "UTF-8"],
    ["a body over the limit", PAID.padEnd(1024 * 1024 + 1), "limit_exceeded", "contextLength"],
  ])("%s gets a 400 that names the cause", async (_rule, body, code, cause) => {
    const response = await send(worker, body);
    expect(response.status).toBe(400);
    expect(await response.json()).toEqual({ code, message: expect.stringContaining(cause) });
  });
});
