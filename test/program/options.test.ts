import { expect, test } from "vitest";
import { compile, conform, load, stringifyJson } from "../../src/index.ts";
import { ORDER, REVIEW } from "../workspace/samples.ts";

const program = compile("$: a");
const lines = new Uint8Array(0);
const workspace = load({ "order.yaml": ORDER, "loop.yaml": REVIEW });

/** Each method with an options object, a slip for one of its keys, that key, and a value of the wrong kind for it. */
const METHODS = [
  ["compile", (options) => compile("a", options), "limit", "limits", 5],
  ["load", (options) => load({}, options), "engin", "engine", true],
  ["conform", (options) => conform({}, 1, options), "limit", "limits", new Map()],
  ["evaluateLines", (options) => program.evaluateLines(lines, options), "fitler", "filter", "false"],
  ["stream", (options) => program.stream(options), "onerror", "onError", true],
  ["start", (options) => workspace.process("order").start({ id: 1, price: 1 }, options), "evn", "env", new Map()],
];

const refusal = (text) => expect.objectContaining({ code: "invalid_option", message: expect.stringContaining(text) });

test.each(METHODS)("%s refuses an unknown key and a wrong kind", (_method, call, slip, key, wrong) => {
  expect(() => call({ [slip]: undefined })).toThrow(refusal(`did you mean "${key}"`));
  expect(() => call({ [key]: wrong })).toThrow(refusal(`${key} must be`));
  for (const options of [null, [], "cel", true, () => {}, new Map(), Promise.resolve({})]) {
    expect(() => call(options)).toThrow(refusal("must be a plain object"));
  }
  expect(() => call({ [key]: undefined })).not.toThrow();
});

test("process.env is an env", () => {
  expect(workspace.process("order").start({ id: 1, price: 1 }, { env: process.env }).status).toBe("waiting");
});

test("a Loop's defaults are not taken from outside their layer", () => {
  const loop = workspace.loop("review");
  expect(() => loop.effectiveInputs({ topic: "a" }, { topic: "b" })).toThrow(refusal("workspace, global"));
  expect(() => loop.materialize({ topic: "a" }, { globl: {} })).toThrow(refusal('did you mean "global"'));
});

test.each(["doorbell", "wake"])("%s refuses a misspelt workspaceId", (method) => {
  const watch = "{ id: w, class: source, kind: watch-events, events: [{ kind: task.status_changed }] }";
  const loop = load({ "loop.yaml": `meta: { name: w }\ngraph: { nodes: [${watch}] }` }).loop("w");
  expect(() => loop[method]("w", { event: {}, workspaceID: "a" })).toThrow(refusal('did you mean "workspaceId"'));
});

test("stringifyJson refuses a replacer", () => {
  expect(() => stringifyJson({}, ["a"])).toThrow(refusal("no replacer"));
});
