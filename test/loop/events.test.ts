import fc from "fast-check";
import { expect, test } from "vitest";
import { failureOf } from "../support/cases.ts";
import { agent, control, document, validLoop } from "./support.ts";

const INPUTS = "inputs: { task: { type: string } }";
const KINDS = ["task.blocked", "task.recovered"];

function watching(subscriptions, more = "") {
  const node = `{ id: w, class: source, kind: watch-events, events: ${JSON.stringify(subscriptions)}, ${more} }`;
  return validLoop(document([node, agent("a")], "w>a", INPUTS));
}

const event = { kind: KINDS[0], workspace_id: "ws", task_id: "t1", seq: 7, payload: {} };
const arrival = { event, inputs: { task: "t1" }, nodes: { a: { status: "failed" } } };
const blocked = (filter) => ({ kind: KINDS[0], filter });

test.each([
  ["no filter", [blocked()], {}, true, true],
  ["another kind", [{ kind: KINDS[1] }], {}, false, false],
  ["the Loop's workspace", [blocked()], { workspaceId: "ws" }, true, true],
  ["a workspace of null, which is none", [blocked()], { workspaceId: null }, true, true],
  ["another workspace", [blocked()], { workspaceId: "other" }, false, false],
  ["a true filter", [blocked("event.task_id == inputs.task")], {}, true, true],
  ["a false filter", [blocked("event.seq > 7")], {}, false, false],
  ["subscriptions are OR-ed", [blocked("false"), blocked("event.seq == 7")], {}, true, true],
  ["a filter that mentions nodes is not run", [blocked("false && nodes.a.status == 'failed'")], {}, true, false],
  ["a variable called nodes is no mention", [blocked("[1].all(nodes, nodes > 1)")], {}, false, false],
  ["a filter that fails", [blocked("event.payload.reason == 'x'")], {}, true, undefined],
])("%s", (_rule, subscriptions, more, rings, wakes) => {
  const loop = watching(subscriptions);
  expect(loop.doorbell("w", { event, inputs: arrival.inputs, ...more })).toBe(rings);
  expect(loop.wake("w", { ...arrival, ...more })).toMatchObject(
    wakes === undefined ? { ok: false, outcome: "fail" } : { ok: true, value: wakes },
  );
});

test("on_eval_error sets the outcome at wake", () => {
  const loop = watching([blocked("event.payload.reason == 'x'")], "on_eval_error: exit");
  expect(loop.wake("w", arrival)).toMatchObject({ outcome: "exit", error: { code: "predicate_evaluation_failed" } });
});

test("a wait has one subscription, or none", () => {
  const waits = [
    control("w", "wait", "params: { event: { kind: my.kind, filter: event.seq > 1 } }"),
    control("t", "wait", "params: { for: 1h }"),
  ];
  const loop = validLoop(document(waits));
  expect(loop.wake("w", { event: { kind: "my.kind", seq: 2 } }).value).toBe(true);
  expect(loop.doorbell("w", { event: { kind: "my.kind", seq: 1 } })).toBe(false);
  expect(loop.doorbell("t", { event: {} })).toBe(false);
});

test("other nodes have no doorbell, and the event must be an object", () => {
  const loop = watching([blocked()]);
  expect(failureOf(() => loop.doorbell("a", arrival)).code).toBe("unknown_address");
  expect(failureOf(() => loop.doorbell("w", {})).code).toBe("invalid_context");
});

test("the doorbell rings whenever wake is true, and equals it when no filter fails or mentions nodes", () => {
  const atom = fc.constantFrom(
    "event.seq > 1",
    "event.task_id == inputs.task",
    "event.payload.reason == 'a'",
    "has(event.payload.reason)",
    "nodes.a.status == 'failed'",
  );
  const { filter } = fc.letrec((tie) => ({
    filter: fc.oneof(
      { maxDepth: 2 },
      atom,
      tie("filter").map((inner) => `!(${inner})`),
      fc.tuple(tie("filter"), fc.constantFrom("&&", "||"), tie("filter")).map((parts) => `(${parts.join(" ")})`),
    ),
  }));
  const subscription = fc.record({ kind: fc.constantFrom(...KINDS), filter }, { requiredKeys: ["kind"] });
  const word = fc.constantFrom("a", "b");
  const arrivals = fc.record({
    event: fc.record({
      kind: fc.constantFrom(...KINDS),
      workspace_id: word,
      task_id: word,
      seq: fc.nat(3),
      payload: fc.record({ reason: word }, { requiredKeys: [] }),
    }),
    inputs: fc.record({ task: word }, { requiredKeys: [] }),
    nodes: fc.record({ a: fc.constantFrom({}, { status: "failed" }, { status: "succeeded" }) }),
    workspaceId: fc.constantFrom(undefined, "a"),
  });
  const seen = new Set();
  const property = fc.property(
    fc.array(subscription, { minLength: 1, maxLength: 3 }),
    fc.array(arrivals, { minLength: 8, maxLength: 8 }),
    (subscriptions, samples) => {
      const loop = watching(subscriptions);
      const mentionsNodes = subscriptions.some(({ filter }) => filter?.includes("nodes"));
      for (const { nodes, ...known } of samples) {
        const rings = loop.doorbell("w", known);
        const wakes = loop.wake("w", { ...known, nodes });
        seen.add(`${rings} ${wakes.value}`);
        if (!wakes.ok || wakes.value) expect(rings).toBe(true);
        else if (!mentionsNodes) expect(rings).toBe(false);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 80 });
  expect([...seen].sort()).toEqual(["false false", "true false", "true true", "true undefined"]);
});
