import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { load } from "../../src/index.ts";

const CORPUS = new URL("../../../shared/corpus/genroc/", import.meta.url);

function loadSet(set) {
  const folder = new URL(`${set}/`, CORPUS);
  return load(Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(new URL(file, folder))])));
}

/** Answers each action from a list for its task, and runs each child that is called. */
function drive(workspace, name, input, answers) {
  const run = workspace.process(name).start(input);
  while (run.pending) {
    const { task, action } = run.pending;
    const child = action.type === "child" ? drive(workspace, action.name, action.input, answers) : undefined;
    const answer = child ? { result: child.output, error: child.fault } : answers[task].shift();
    if (answer.error) run.reject(answer.error);
    else run.resolve(answer);
  }
  return run;
}

const visited = (run) => run.trace.map(({ task }) => task).join(" ");

test.each(["batch-invoices", "hello", "order-fulfilment", "polling-task", "weather-logger"])(
  "%s is valid with no warning",
  (set) => expect(loadSet(set).diagnostics).toEqual([]),
);

const ORDER = { base_url: "https://shop.example", order_ref: "o-1", customer: "ada", amount_cents: 1250, sku: "tea" };
const reserved = { result: { reservation_id: "r-1" } };
const shipped = { result: { tracking: "t-1" } };
const placeOrder = (answers) => drive(loadSet("order-fulfilment"), "place-order", ORDER, answers);

test("an order is shipped", () => {
  const run = placeOrder({ reserve: [reserved], charge: [{ result: { charge_id: "c-1" } }], ship: [shipped] });
  expect([visited(run), run.output]).toEqual(["reserve charge ship", { order_ref: "o-1", tracking: "t-1" }]);
});

test("an order is shipped after a retry and an interrupted charge", () => {
  const run = placeOrder({
    reserve: [{ status: 503 }, reserved],
    charge: [{ error: { code: "only_once.interrupted" } }],
    reconcile: [{ result: { charged: true } }],
    ship: [shipped],
  });
  expect([visited(run), run.status]).toEqual(["reserve reserve charge reconcile ship", "completed"]);
});

test("a declined card releases the stock and raises", () => {
  const run = placeOrder({ reserve: [reserved], charge: [{ status: 402 }], declined: [{}] });
  expect([run.status, run.fault.code, run.fault.task]).toEqual(["raised", "payment_declined", "declined"]);
});

const JOB = { url: "https://jobs.example", ref: "j-1", headers: {}, max_attempts: 2 };
const poll = (check) =>
  drive(loadSet("polling-task"), "polling-example", JOB, { kickstart: [{}], check, backoff: [{}, {}] });

test("polling goes round its error route until the job is done", () => {
  expect(poll([{ status: 202 }, { result: { answer: 42 } }]).output).toBeNull();
  const input = { headers: {}, kickoff: { url: "k" }, check: { url: "c" } };
  const answers = { kickstart: [{}], check: [{ status: 202 }, { result: { answer: 42 } }], backoff: [{}] };
  const run = drive(loadSet("polling-task"), "poll-until-done", input, answers);
  expect([visited(run), run.output]).toEqual([
    "kickstart check backoff check",
    { result: { answer: 42 }, attempts: 2 },
  ]);
});

test("the parent catches the poller's timeout", () => {
  const run = poll([{ status: 202 }, { status: 202 }]);
  expect([visited(run), run.status, run.trace[0].error]).toEqual(["run report", "completed", "poll_timeout"]);
});
