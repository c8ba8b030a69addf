import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../../src/workspace/load.ts";
import { failureOf } from "../support/cases.ts";
import { object, processOf, workspaceOf } from "./support.ts";

const example = (file) => readFileSync(new URL(`../../examples/process/${file}`, import.meta.url), "utf8");
const orderOn = (engine?) =>
  load({ "order.yaml": example("place-order.genroc.yaml") }, { engine }).process("place-order");
const order = orderOn();
const listOf = (properties) => ({ type: "array", items: JSON.parse(object(properties)) });

const forked = processOf(`
  input_schema: ${object({ go: "boolean", lines: { type: "array", items: JSON.parse(object({ sku: "string" })) } })}
  tasks:
    - { id: pick, switch: [{ case: input.go, goto: $step.one }, { goto: $slow }] }
    - { id: step.one, output: { v: 1, user: { name: "n" } }, switch: end }
    - { id: slow, action: { type: child_map, children: { x: { name: p, input: "$: input" } } }, output: { v: 2.5 }, switch: end }
  output: "$: outputs['step.one'].v ?? outputs.slow.v"`);

test("the examples are valid with no warning", () => {
  const files = ["place-order.genroc.yaml", "welcome-user.genroc.yaml"].map((file) => [file, example(file)]);
  expect(load(Object.fromEntries(files)).diagnostics).toEqual([]);
});

describe("typeAt", () => {
  test.each([
    [order, "input.quantity", undefined, "integer"],
    [order, "output.link", undefined, "string"],
    [order, "raises.declined", undefined, "null"],
    [order, "tasks.charge.input.amount", undefined, "number"],
    [order, "tasks.charge.action.input.coupon", undefined, "string"],
    [order, "tasks.reserve.result.hold", undefined, "string"],
    [order, "tasks.reserve.action.result", undefined, "object"],
    [order, "tasks.track.output.polls", undefined, "integer"],
    [order, "tasks.release.last_error.reason", undefined, "string"],
    [order, "tasks.reserve.action.url", undefined, "string"],
    [order, "tasks.track.switch[0].case", undefined, "boolean"],
    [order, "tasks.reserve.output", "self.result.hold", "string"],
    [order, "tasks.reserve.action.url", "input.quantity > 1", "boolean"],
    [order, "tasks.reserve.on_error[0]", "error.data.reason", "string"],
    [order, "tasks.track.switch.1.case", "self.output.tracking", "null"],
    [order, "tasks.track.output.polls", "self.status", "integer"],
    [order, "input", "price * quantity", "number"],
    [order, "tasks.reserve.output.self", "status", "integer"],
    [forked, "input.lines[0].sku", undefined, "string"],
    [forked, 'tasks["step.one"].output.v', undefined, "integer"],
    [forked, 'tasks["step.one"].output.user', "name", "string"],
    [forked, "tasks.slow.input.x.go", undefined, "boolean"],
    [forked, "output", undefined, "number"],
    [forked, "output", "outputs.slow.v", ["number", "null"]],
  ])("%#: $1 $2", (process, address, expression, type) => {
    expect(process.typeAt(address, expression).type).toEqual(type);
    if (expression) expect(process.contextAt(address, expression).type).toEqual(type);
  });

  test.each([
    ["tasks.reserv.output", undefined, "unknown_address", 'did you mean "reserve"'],
    ["input.skew", undefined, "unknown_address", "order_id"],
    ["tasks.reserve.switch", undefined, "unknown_address", "schema context"],
    ["tasks.reserve.output.self.result", undefined, "unknown_address", "schema context"],
    ["tasks.nope", "1", "unknown_address", "reserve"],
    ["tasks.reserve.action", "self.result", "not_available", "succeeded"],
    ["tasks.reserve.output", "input.coupon + 'x'", "nullable_value", "??"],
    ["tasks.reserve.output", "round(1, 0)", "invalid_syntax", "genroc"],
    ["input", "input", "unknown_reference", "order_id"],
  ])("%s %s is refused", (address, expression, code, words) => {
    const error = failureOf(() => order.typeAt(address, expression));
    expect([error.code, error.message]).toEqual([code, expect.stringContaining(words)]);
  });

  test("a definition with errors answers as far as inference gets, and does not compile", () => {
    const process = workspaceOf('tasks: [{ id: a, output: { bad: "$: nope", good: 1 }, switch: end }]').process("p");
    expect(process.typeAt("tasks.a.output").properties).toEqual({ bad: {}, good: { type: "integer" } });
    expect(failureOf(() => process.compile("tasks.a.output.good")).code).toBe("unknown_reference");
  });
});

describe("contextAt", () => {
  test.each([
    ["tasks.reserve.action.self", ["previous"]],
    ["tasks.reserve.output.self", ["previous", "result", "status", "headers"]],
    ["tasks.reserve.switch.self", ["previous", "result", "status", "headers", "output"]],
    ["tasks.reserve.on_error.0", ["input", "config", "outputs", "last_error", "self", "error"]],
    ["tasks.charge.action.body.amount", ["input", "config", "outputs", "last_error", "self"]],
    ["tasks.wait.action.outputs", ["reserve", "track"]],
  ])("%s", (address, keys) => expect(Object.keys(order.contextAt(address).properties)).toEqual(keys));

  test("it shows what the routes have proved", () => {
    expect(order.contextAt("output.outputs.track.tracking")).toEqual({ type: "string" });
  });

  test("the process output has one named arm for each ending", () => {
    expect(forked.contextAt("output").anyOf.map(({ description }) => description)).toEqual([
      'the ending at tasks["step.one"].switch',
      "the ending at tasks.slow.switch",
    ]);
  });

  test("a miss says when the other question has the address", () => {
    expect(failureOf(() => order.contextAt("input")).message).toContain("schema type");
  });
});

describe("overviews", () => {
  const lines = (process, question) =>
    process.summaries(question).map(({ address, summary }) => `${address} ${summary}`);

  test("types are summarized", () => {
    expect(lines(order, "type")).toContain("tasks.track.result object{tracking?}");
  });

  test("contexts mark what is nullable or exactly null, with a line for each ending", () => {
    expect(lines(order, "context")).toContain(
      "tasks.track.action input, config, outputs{reserve, track?}, last_error=null, self{previous?}",
    );
    expect(lines(forked, "context").filter((line) => line.startsWith("output "))).toEqual([
      'output at tasks["step.one"].switch: input, config, outputs{step.one, slow=null}, last_error=null',
      "output at tasks.slow.switch: input, config, outputs{step.one=null, slow}, last_error=null",
    ]);
  });

  test.each([
    ["type", "typeAt"],
    ["context", "contextAt"],
  ])("every listed %s is sorted, answers, and is in the JSON form", (question, method) => {
    const addresses = order.summaries(question).map(({ address }) => address);
    expect(addresses).toEqual(addresses.toSorted());
    expect(Object.keys(order.schemas(question))).toEqual([...addresses, "$defs"]);
    for (const address of addresses)
      expect(order[method](address)).toHaveProperty(address === "output" && question === "context" ? "anyOf" : "type");
  });

  test("every slot has its source and position, and a context", () => {
    expect(order.slots[0]).toEqual({
      address: "tasks.reserve.action.url",
      syntax: "expr",
      source: "${config.shop_url}/stock/${input.sku}/holds",
      position: { line: 24, column: 12, endLine: 24, endColumn: 57 },
    });
    for (const { address } of order.slots) expect(order.typeAt(address, "input.sku")).toEqual({ type: "string" });
  });
});

describe.each(["wasm", "ts"])("compile on %s", (engine) => {
  const context = example("place-order.context.json");

  test.each([
    ["tasks.reserve.action.url", '"https://shop.example/stock/tea-100/holds"', engine],
    ["tasks.reserve.input", '{"quantity":3}', engine],
    ["tasks.charge.action.body.order", "9007199254740993", engine],
    ["tasks.track.output.polls", "1", engine],
    ["tasks.track.action", '{"method":"get","url":"https://shop.example/orders/9007199254740993/parcel"}', engine],
    // Only closures can leave a key out.
    ["tasks.charge.action.body", '{"order":9007199254740993,"amount":59.97}', "ts"],
  ])("%s", (address, json, ran) => {
    const program = orderOn(engine).compile(address);
    expect([program.evaluateJson(context), program.engine]).toEqual([json, ran]);
  });

  test.each([
    ["a null is left out", '{ a: "$: input.maybe" }', { "a?": "integer" }, "{}", "ts"],
    ["so is one in a list", '{ a: [{ b: "$: input.maybe" }] }', { a: listOf({ "b?": "integer" }) }, '{"a":[{}]}', "ts"],
    ["a default is filled", "{}", { "a?": { type: "integer", default: 2 } }, '{"a":2}', "ts"],
    ["an optional key that is never null", '{ a: "$: input.n" }', { "a?": "integer" }, '{"a":1}', engine],
    [
      "a null that is declared",
      '{ a: "$: input.maybe" }',
      { "a?": { type: ["integer", "null"] } },
      '{"a":null}',
      engine,
    ],
  ])("beside a schema, %s", (_rule, body, declared, json, ran) => {
    const process = processOf(
      `
      input_schema: ${object({ n: "integer", "maybe?": "integer" })}
      tasks:
        - { id: a, action: { type: fetch, url: u, body: ${body}, body_schema: ${object(declared)} }, switch: end }`,
      { engine },
    );
    const [slot, action] = ["tasks.a.action.body", "tasks.a.action"].map((address) => process.compile(address));
    expect([slot.evaluateJson('{"input":{"n":1.0}}'), slot.engine]).toEqual([json, ran]);
    expect([action.evaluateJson('{"input":{"n":1.0}}'), action.engine]).toEqual([`{"url":"u","body":${json}}`, ran]);
    expect(process.start({ n: 1 }).pending.action.body).toEqual(JSON.parse(json));
  });

  test("a context may leave out the child_key and child_index of an error", () => {
    const process = processOf(
      `
      tasks:
        - { id: a, action: { type: external }, on_error: [{ goto: $b }], switch: end }
        - { id: b, output: ["$: last_error.code", "$: last_error.child_index"], switch: end }`,
      { engine },
    );
    const program = process.compile("tasks.b.output");
    expect([program.evaluateJson('{"last_error":{"code":"x"}}'), program.engine]).toEqual(['["x",null]', engine]);
  });

  test("a condition compiles, and the program has the slot's type and references", () => {
    const program = orderOn(engine).compile("tasks.track.switch.1.case");
    expect(program.evaluateJson('{"self":{"output":{"polls":3}}}')).toBe("true");
    expect([program.type, program.references]).toEqual([{ type: "boolean" }, ["self.output.polls"]]);
  });

  test("a context that breaks what the slot was checked against is refused", () => {
    const program = orderOn(engine).compile("tasks.reserve.output.total");
    expect(failureOf(() => program.evaluateJson('{"input":{"price":"9"}}')).code).toBe("invalid_context");
  });

  test.each(["tasks.reserve.action.type", "tasks.reserve.output.nope", "nope"])("%s holds no slot", (address) => {
    expect(failureOf(() => orderOn(engine).compile(address)).code).toBe("unknown_address");
  });
});

test("a case of a switch is an address, and knows that the earlier ones were false", () => {
  const process = processOf(`
    input_schema: ${object({ "n?": "integer" })}
    tasks: [{ id: a, switch: [{ case: input.n == null, goto: end }, { goto: end }] }]`);
  expect(process.typeAt("tasks.a.switch.1", "input.n")).toEqual({ type: "integer" });
  expect(process.typeAt("tasks.a.switch.0", "input.n")).toEqual({ type: ["integer", "null"] });
});

test("addresses are sorted by code point, and an expression's faults are capped", () => {
  const text = "name: p\ntasks: [{ id: 𝐀, output: 1, switch: next }, { id: Ａ, output: 1, switch: end }]";
  const process = load({ "p.yaml": text }, { limits: { diagnostics: 2 } }).process("p");
  const addresses = process.summaries("type").map(({ address }) => address);
  expect(addresses.filter((address) => address.startsWith("tasks"))).toEqual(["tasks.Ａ.output", "tasks.𝐀.output"]);
  expect(failureOf(() => process.typeAt("tasks.Ａ.output", "[a, b, c, d, e]")).diagnostics).toHaveLength(3);
});

test.each(["wasm", "ts"])("%s engine: a compiled slot spells a default as a run does", (engine) => {
  const process = processOf(
    `
    input_schema: { type: object, properties: { rate: { type: number, default: 2.50 } } }
    config_schema: { type: object, properties: { version: { type: number, default: 1.10 } } }
    tasks: [{ id: a, action: { type: fetch, url: "/\${input.rate}/\${config.version}" }, switch: end }]`,
    { engine },
  );
  const program = process.compile("tasks.a.action.url");
  expect([program.engine, program.evaluateJson("{}")]).toEqual([engine, '"/2.50/1.10"']);
  expect(process.start({}).pending.action.url).toBe("/2.50/1.10");
});
