// After enough calls of `evaluate` a program is compiled again, with code of its own. Nothing but its speed may change.

import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { allInlineCaches, freeInlineCaches } from "../../src/engines/ts/inline-caches.ts";
import { BUSY_CALLS } from "../../src/engines/ts/runner.ts";
import { compile, Decimal, parseJson } from "../../src/index.ts";
import { readCases } from "../support/cases.ts";

/** The source has one copy of each reader and writer, where the build has hundreds. */
function supply(count) {
  for (const [kind, [copy]] of Object.entries(allInlineCaches()))
    freeInlineCaches()[kind] = new Array(count).fill(copy);
}

const PLENTY = 500;
const taken = (kind) => PLENTY - freeInlineCaches()[kind].length;

beforeEach(() => supply(PLENTY));
afterEach(() => supply(0));

function answer(program, context) {
  try {
    return program.evaluate(context);
  } catch (error) {
    return error.diagnostics ?? error;
  }
}

function busy(source, options, context) {
  const program = compile(source, options);
  for (let call = 0; call < BUSY_CALLS; call++) program.evaluate(context);
  return program;
}

test("every case that has a result gives it again", () => {
  let withCaches = 0;
  for (const { syntax, source, context, error } of [...readCases("expr-eval"), ...readCases("template-eval")]) {
    if (error) continue;
    supply(PLENTY);
    const given = parseJson(context);
    expect(busy(source, { syntax }, given).evaluate(given)).toStrictEqual(compile(source, { syntax }).evaluate(given));
    withCaches += Math.sign(taken("readers"));
  }
  expect(withCaches).toBeGreaterThan(300);
});

class Account {
  b = { c: 2 };
}

class Guarded {
  own = 1;
  get b() {
    throw new Error("an inherited getter ran");
  }
}

/** Answers `in` and a read, but lists no key. */
const lazy = (data) => new Proxy({}, { has: (_, key) => key in data, get: (_, key) => data[key] });

const CONTEXTS = [
  {},
  ...[null, 5, "text", [], [{ c: 1 }], new Date(0), Decimal.from("1.5"), () => 1].flatMap((odd) => [
    { a: odd },
    { a: { b: odd } },
    { a: { b: { c: odd } } },
  ]),
  ...[undefined, Number.NaN, -0, -1, 1.5, 7n, true, {}].map((c) => ({ a: { b: { c } } })),
  { a: Object.create({ b: { c: 1 } }) },
  { a: Object.assign(Object.create(null), { b: { c: 3 } }) },
  { a: Object.assign(new Map(), { b: { c: 4 } }) },
  { a: { constructor: 1, b: { constructor: 2, c: 5 } } },
  { a: new Account() },
  { a: new Guarded() },
  { a: new Proxy({ b: { c: 6 } }, { has: () => false }) },
  { a: lazy({ b: lazy({ c: 7 }) }) },
];

const object = (properties, more) => ({ type: "object", properties, required: Object.keys(properties), ...more });
const around = (c, more) => object({ a: object({ b: object({ c }, more) }) });

describe.each([
  ["no schema", undefined],
  ["a type", around({ type: "integer" })],
  ["a bound", around({ type: "number", minimum: 0 })],
  ["a default", around({ type: "number", default: 9 }, { required: [] })],
])("with %s", (_name, schema) => {
  test.each([
    ["expr", "$: a.b.c"],
    ["expr", { first: "$: a.b.c", whole: "$: a", again: "$: a.b.c" }],
    ["expr", "$: map([a], x => x.b.c)"],
    ["template", "{{ .a.b.c }}{{ with .a }}{{ .b.c }}{{ end }}"],
    ["cel", "a.b.c == 1 || a.b.c > 2"],
  ])("%s %j answers any context as before", (syntax, source) => {
    const program = busy(source, { syntax, schema }, { a: { b: { c: 1 } } });
    expect(taken("readers")).toBeGreaterThan(0);
    for (const context of CONTEXTS) {
      expect(answer(program, context)).toStrictEqual(answer(compile(source, { syntax, schema }), context));
    }
  });
});

test("a key that Object.prototype has, or is given later, counts only where it is own", () => {
  const program = busy("$: [a.toString, a.__proto__, a.late]", {}, { a: { late: 1 } });
  try {
    Object.defineProperty(Object.prototype, "late", { value: "inherited", configurable: true });
    expect(program.evaluate({ a: {} })).toEqual([null, null, null]);
    expect(program.evaluate(JSON.parse('{"a":{"toString":1,"__proto__":2,"late":3}}'))).toEqual([1, 2, 3]);
  } finally {
    delete Object.prototype.late;
  }
});

test.each([
  ["expr", "$: [a.b, a[key], a.absent, a.toString]", [1, 1, null, null]],
  ["template", "b is {{ .a.b }}", "b is 1"],
  ["cel", "a.b == 1 && has(a.b) && !has(a.absent) && !has(a.toString)", true],
])("a key that a proxy says it has is read from the first call on, in %s", (syntax, source, expected) => {
  const context = { a: lazy({ b: 1 }), key: "b" };
  expect(compile(source, { syntax }).evaluate(context)).toEqual(expected);
  expect(busy(source, { syntax }, context).evaluate(context)).toEqual(expected);
});

test("a getter runs once a call, however often its path is written", () => {
  const context = (calls = 0) => ({
    get request() {
      return { id: ++calls };
    },
  });
  const program = busy({ a: "$: request.id", b: "$: request.id * request.id", c: "$: request" }, {}, context());
  expect(taken("readers")).toBeGreaterThan(0);
  expect(program.evaluate(context())).toEqual({ a: 1, b: 1, c: { id: 1 } });
});

test("an object keeps its order, and __proto__ stays a key", () => {
  const program = busy(JSON.parse('{"z":"$: n","a":{"__proto__":"$: n"}}'), {}, { n: 1 });
  expect(taken("writers")).toBe(2);
  expect(JSON.stringify(program.evaluate({ n: 2 }))).toBe('{"z":2,"a":{"__proto__":2}}');
});

test("caches go only to a program that is busy with JS values", () => {
  const program = compile("$: a.b", { engine: "ts" });
  for (let call = 0; call < BUSY_CALLS; call++) program.evaluateJson(`{"a":{}}`);
  for (let call = 1; call < BUSY_CALLS; call++) program.evaluate({ a: {} });
  expect(taken("readers")).toBe(0);
  for (let call = 0; call < 2 * BUSY_CALLS; call++) program.evaluate({ a: {} });
  expect(taken("readers")).toBe(2);
});

test.each([0, 1, 2, 3])("a program runs when only %d caches of each kind are left", (left) => {
  supply(left);
  const context = { a: { b: 1, c: 2 } };
  expect(busy({ x: "$: a.b", y: "$: a.c" }, {}, context).evaluate(context)).toEqual({ x: 1, y: 2 });
});
