// The durable example on workerd, against a mock shop. Both listen on loopback only.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, inject, test, vi } from "vitest";
import { CHECKOUT } from "./commands.ts";

const { scratch, consumer } = inject("folders");
const example = join(consumer, "durable-copy");
const TOKEN = "test-token";
const ID = "9007199254740993";
const PATIENTLY = { timeout: 50_000, interval: 200 };

/** Each request that the shop has had. It fails the first shipment of an order, and leaves the charge of `ID` unanswered. */
const requests = [];
const shop = createServer(async (request, response) => {
  const line = `${request.method} ${request.url} ${await text(request)}`.trim();
  const isRepeat = requests.includes(line);
  requests.push(line);
  if (line.startsWith("PUT")) response.writeHead(isRepeat ? 204 : 503).end();
  else if (!(line.startsWith("POST") && line.includes(ID)))
    response.writeHead(line.startsWith("POST") ? 201 : 200).end('{"id":"ch-1"}');
});

let host: ReturnType<typeof spawn>;
let url: string;

async function startHost() {
  const env = {
    PATH: process.env.PATH,
    TOKEN,
    PORT: "0",
    STORAGE: join(scratch, "durable"),
    GENROC_GLOBAL_SHOP_URL: `http://127.0.0.1:${shop.address().port}`,
  };
  // In a process group of its own, so that workerd can be killed with it.
  host = spawn(process.execPath, ["serve.js"], {
    cwd: example,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(host.stdout, "data");
  url = /http:\S+/.exec(line)[0];
}

async function killHost() {
  process.kill(-host.pid, "SIGKILL");
  await once(host, "exit");
}

async function call(method, path, body?, token = TOKEN) {
  const response = await fetch(new URL(path, url), { method, body, headers: { authorization: `Bearer ${token}` } });
  const json = await response.text();
  return { status: response.status, json, body: JSON.parse(json) };
}

const start = (run, id) => call("PUT", `runs/${run}`, `{"process":"order","input":{"id":${id},"amount":19.99}}`);
const approve = (run, approved = true) => call("POST", `runs/${run}/steps/1`, JSON.stringify({ result: { approved } }));
const ended = (run) =>
  vi.waitFor(async () => {
    const shown = await call("GET", `runs/${run}`);
    expect(shown.body.status).toMatch(/completed|raised|failed/);
    return shown;
  }, PATIENTLY);

beforeAll(async () => {
  cpSync(join(consumer, "examples/durable"), example, { recursive: true });
  mkdirSync(join(example, "node_modules"));
  for (const tool of ["esbuild", "miniflare"])
    symlinkSync(join(CHECKOUT, "node_modules", tool), join(example, "node_modules", tool));
  await once(shop.listen(0, "127.0.0.1"), "listening");
  await startHost();
}, 60_000);

afterAll(async () => {
  await killHost();
  shop.close().closeAllConnections();
});

test("a run outlives a crash and a deploy, and its only_once action is sent once", async () => {
  expect((await start("crash", ID)).body).toMatchObject({ status: "waiting", step: 1, pending: { task: "approve" } });
  await approve("crash");
  await vi.waitFor(() => expect(requests).toHaveLength(1), PATIENTLY);
  expect((await call("GET", "runs/crash.2.0")).body.pending.action.headers).toEqual({ authorization: "Bearer ***" });

  await killHost();
  const definition = join(example, "order.genroc.yaml");
  writeFileSync(definition, readFileSync(definition, "utf8").replace("/shipment", "/parcel"));
  await startHost();

  // Nothing asks about the run, so only its stored alarms can have moved it on.
  await vi.waitFor(() => expect(requests).toHaveLength(4), PATIENTLY);
  expect((await ended("crash")).json).toContain(`"output":{"order":${ID},"charge":"ch-1"}`);
  expect(requests).toEqual([
    `POST /charges {"order":${ID},"amount":19.99}`,
    `GET /charges?order=${ID}`,
    `PUT /orders/${ID}/shipment`,
    `PUT /orders/${ID}/shipment`,
  ]);
  expect((await call("GET", "runs/crash.2.0")).body.trace[0].error).toBe("only_once.interrupted");
}, 120_000);

test("of many answers to one step, one is taken", async () => {
  await start("race", 7);
  const answers = await Promise.all([1, 2, 3, 4].map(() => approve("race")));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  expect((await ended("race")).body.status).toBe("completed");
  expect(requests.filter((line) => line.includes('"order":7,'))).toHaveLength(1);
});

test("a bad request gets a 4xx that names the cause, and leaves the run as it was", async () => {
  await start("open", 8);
  const rows = [
    [401, "unauthorized", "GET", "runs/open", undefined, "wrong"],
    [401, "unauthorized", "POST", "runs/open/steps/1", "{}", ""],
    [401, "unauthorized", "GET", "", undefined, ""],
    [404, "unknown_path", "GET", "runs"],
    [404, "unknown_run", "GET", "runs/none"],
    [404, "unknown_run", "POST", "runs/none/steps/1", "{}"],
    [405, "wrong_method", "DELETE", "runs/open"],
    [405, "wrong_method", "PUT", "runs/open.2.0", "{}"],
    [409, "run_exists", "PUT", "runs/open", '{"process":"order"}'],
    [400, "invalid_json", "PUT", "runs/new", '{"process":'],
    [400, "invalid_request", "PUT", "runs/new", '{"process":"order","inptu":{}}'],
    [400, "invalid_request", "PUT", "runs/new", "null"],
    [400, "unknown_definition", "PUT", "runs/new", '{"process":"ordre"}'],
    [400, "invalid_context", "PUT", "runs/new", '{"process":"order","input":{"id":"x"}}'],
    [413, "body_too_large", "PUT", "runs/new", " ".repeat(1024 * 1024 + 1)],
    [409, "not_waiting", "POST", "runs/open/steps/2", "{}"],
    [400, "invalid_json", "POST", "runs/open/steps/1", ""],
    [400, "invalid_context", "POST", "runs/open/steps/1", '{"approved":true}'],
    [400, "invalid_context", "POST", "runs/open/steps/1", '{"error":"no"}'],
    [422, "result.invalid", "POST", "runs/open/steps/1", '{"result":{"approved":"yes"}}'],
  ];
  for (const [status, code, ...request] of rows) {
    expect(await call(...request), code).toMatchObject({ status, body: { code, message: expect.any(String) } });
  }
  expect((await approve("open", false)).body).toMatchObject({ status: "raised", fault: { code: "refused" } });
});
