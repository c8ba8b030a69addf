import { describe, expect, test } from "vitest";
import { compile, Decimal } from "../../src/index.ts";

function ts(source, options = {}) {
  const program = compile(source, { engine: "ts", ...options });
  expect(program.engine).toBe("ts");
  return program;
}

const template = (source, options = {}) => ts(source, { syntax: "template", ...options });
const failsWith = (code, text = "") =>
  expect.objectContaining({ name: "SlotwiseError", code, message: expect.stringContaining(text) });
const object = (properties, required = []) => ({ type: "object", properties, required });

describe("JS contexts", () => {
  const cycle = { name: "loop" };
  cycle.self = cycle;
  const context = { a: { nan: Number.NaN, list: [1, Infinity], call() {}, at: new Date(0), cycle } };

  test.each([
    ["$: a.nan == null", "a.nan is a number that is not finite"],
    ["$: map(a.list, x => 1)", "a.list[1] is a number that is not finite"],
    ["$: a.call ?? 1", "a.call is a function"],
    ["$: a.at.year", "a.at is an instance of Date"],
    ["$: a.cycle", "self is a cycle"],
  ])("%s is refused", (source, message) => {
    expect(() => ts(source).evaluate(context)).toThrow(failsWith("invalid_context", message));
  });

  test.each([["{{ json .a.cycle }}"], ['{{ join "," .a.list }}'], ["{{ range .a }}{{ end }}"]])(
    "%s is refused",
    (source) => expect(() => template(source).evaluate(context)).toThrow(failsWith("invalid_context")),
  );

  test("what is not read does no harm", () => {
    expect(ts("$: a.cycle.self.self.name").evaluate(context)).toBe("loop");
  });

  test.each([[null], [[]], ["{}"], [new Map()]])("%j is no context", (given) => {
    expect(() => ts("$: 1").evaluate(given)).toThrow(failsWith("invalid_context"));
  });

  test("undefined is absent under a key, and null in a list", () => {
    const given = { a: { gone: undefined, list: [undefined] } };
    expect(ts("$: [a, a.gone, a.list[0]]").evaluate(given)).toStrictEqual([{ list: [null] }, null, null]);
  });

  test("inherited keys and the fields of a Decimal are not members", () => {
    const given = { a: Object.create({ b: 1 }), n: Decimal.from("1.5") };
    expect(ts("$: [a.b, a.constructor, n.digits]").evaluate(given)).toEqual([null, null, null]);
  });

  test("a result shares nothing with the context or the next result", () => {
    const program = ts({ list: "$: list", fixed: [1] });
    const given = { list: [{}] };
    const first = program.evaluate(given);
    first.list[0].changed = true;
    first.fixed.push(2);
    expect(program.evaluate(given)).toEqual({ list: [{}], fixed: [1] });
  });

  test("numbers come back plain unless a double would change them", () => {
    const results = ts({ sum: "$: a + 0.2", id: "$: id + 0", small: "$: n" }).evaluate({
      a: 0.1,
      id: 2n ** 60n,
      n: 5n,
    });
    expect(results).toStrictEqual({ sum: 0.3, id: Decimal.from(2n ** 60n), small: 5 });
  });

  test("a getter may run the same program again", () => {
    const program = ts("$: map(xs, x => [x.inner, x.id, xs[0].id])");
    const outer = {
      id: 1,
      get inner() {
        return program.evaluate({ xs: [{ id: 2 }] });
      },
    };
    expect(program.evaluate({ xs: [outer] })).toEqual([[[[null, 2, 2]], 1, 1]]);
  });

  test("a result that is changed and given back is read as it now is", () => {
    const result = ts({ b: "x", 1: "y" }).evaluate({});
    expect(template("{{ len .a }}").evaluate({ a: Object.assign(result, { c: 1 }) })).toBe("3");
  });

  test("__proto__ is a plain key of a result", () => {
    const result = ts('$: {"__proto__": {id: a}}').evaluate({ a: 1n });
    expect(Object.entries(result)).toEqual([["__proto__", { id: 1 }]]);
  });
});

describe("JSON text is built only as far as it is read", () => {
  const json = `{"a":{"x":{"p":1,"q":[1.50]},"y":{"p":2},"e":{}},"k":"y","xs":[{"p":1,"q":2},{"p":3}],"best":{"score":1}}`;

  test.each([
    ["a test sees keys that are not read", "template", "{{ if .a.x }}1{{ end }}{{ if .a.e }}2{{ end }}", '"1"'],
    ["a size counts them", "template", "{{ len .a }} {{ .a.x.p }} {{ len .xs }}", '"3 1 2"'],
    ["an assigned variable may hold anything", "template", "{{ $v := .k }}{{ $v = .a.x }}{{ $v.q }}", '"[1.50]"'],
    ["a sub-template reads its argument", "template", '{{ block "t" .a.x }}{{ .q }}{{ end }}', '"[1.50]"'],
    ["a computed key may name a member that is also read", "expr", "$: [a[k].p, a.y.z]", "[2,null]"],
    ["two indexes share their fields", "expr", "$: [xs[0].q, xs[1].p]", "[2,3]"],
    ["either side of ?? may be the parent", "expr", "$: (a.none ?? a.x).q", "[1.50]"],
    ["a filter hands on whole elements", "cel", "xs.filter(x, x.p == 1)", '[{"p":1,"q":2}]'],
    ["written keys keep their order", "expr", '$: {b: 1, "2": 2, "1": a.y}', '{"b":1,"2":2,"1":{"p":2}}'],
  ])("%s", (_rule, syntax, source, expected) => expect(ts(source, { syntax }).evaluateJson(json)).toBe(expected));

  test("a fault in a part that is not read is still refused", () => {
    expect(() => ts("$: a").evaluateJson('{"a":1,"b":[01]}')).toThrow(failsWith("invalid_json"));
  });

  test("a misspelt key is matched against keys that are not read", () => {
    const run = () => template("{{ .a.nmae }}").evaluateJson('{"a":{"name":1}}');
    expect(run).toThrow(failsWith("missing_key", 'did you mean "name"'));
  });
});

describe("guards", () => {
  const item = object({ price: { type: "number", minimum: 0 }, unit: { type: "string", default: "kg" } }, ["price"]);
  const schema = object({ order: object({ items: { type: "array", items: item } }, ["items"]) }, ["order"]);

  test.each([
    ["a field", "$: map(order.items, x => x.price)", { price: -1 }, "order.items[1].price breaks minimum"],
    ["a missing field", "$: map(order.items, x => x.price)", {}, "order.items[1].price is required"],
    ["an element", "$: map(order.items, x => x.price)", 1, "order.items[1] must be object"],
    ["a value that is used whole", "$: order.items", { price: "1" }, "order.items[1].price must be number"],
  ])("the violation of %s has its full path", (_what, source, second, message) => {
    const context = { order: { items: [{ price: 1 }, second] } };
    const program = ts(source, { schema });
    expect(() => program.evaluate(context)).toThrow(failsWith("invalid_context", message));
    expect(() => program.evaluateJson(JSON.stringify(context))).toThrow(failsWith("invalid_context", message));
  });

  test("a default is filled without changing the context", () => {
    const context = { order: { items: [Object.freeze({ price: 1 })] } };
    const results = ts("$: [order.items[0].unit, order.items]", { schema }).evaluate(context);
    expect(results).toEqual(["kg", [{ price: 1, unit: "kg" }]]);
  });

  test("a value is conformed once, however often a loop reads it", () => {
    const program = ts("$: map(order.items, x => [order.items][1] == null)", { schema, limits: { steps: 200_000 } });
    const items = Array.from({ length: 1000 }, () => ({ price: 1 }));
    expect(program.evaluate({ order: { items } })).toHaveLength(1000);
  });
});

describe("limits", () => {
  const recursion =
    '{{ define "t" }}{{ with .next }}{{ template "t" . }}{{ end }}{{ .id }}{{ end }}{{ template "t" . }}';
  const chain = (length) => Array.from({ length }).reduce((next) => ({ next, id: 1 }), null);

  test("sub-templates call each other 100 deep", () => {
    expect(template(recursion).evaluate(chain(100))).toBe("1".repeat(100));
    expect(() => template(recursion).evaluate(chain(101))).toThrow(failsWith("limit_exceeded", "100 deep"));
  });

  test("each call of a sub-template has its own variables", () => {
    expect(template(recursion).evaluate({ id: "a", next: { id: "b", next: null } })).toBe("ba");
  });

  test.each([
    ["turns of a loop", "template", "{{ range 1e30 }}{{ end }}", "steps"],
    ["nested loops", "expr", "$: map(xs, a => map(xs, b => map(xs, c => 1)))[0]", "steps"],
    ["text that grows in a loop", "template", "{{ range 1000 }}{{ $.s }}{{ end }}", "outputLength"],
    ["a string that is built and dropped", "expr", '$: s + s == ""', "outputLength"],
    ["a string that doubles", "template", "{{ $s := .s }}{{ range 99 }}{{ $s = json $s }}{{ end }}", "outputLength"],
    ["a value that is shared many times", "expr", "$: map(xs, x => s)", "outputLength"],
  ])("%s", (_what, syntax, source, limit) => {
    const program = ts(source, { syntax, limits: { steps: 10_000, outputLength: 1000 } });
    const context = { xs: Array(100).fill(0), s: "é".repeat(300) };
    expect(() => program.evaluate(context)).toThrow(failsWith("limit_exceeded", `limits.${limit}`));
    expect(() => program.evaluateJson(JSON.stringify(context))).toThrow(failsWith("limit_exceeded", `limits.${limit}`));
  });

  test("a full stack is a limit, and the next call works", () => {
    const program = ts("$: a", { limits: { dataDepth: Infinity } });
    const deep = Array.from({ length: 100_000 }).reduce((inner) => [inner], []);
    expect(() => program.evaluate({ a: deep })).toThrow(failsWith("limit_exceeded"));
    expect(program.evaluate({ a: [[]] })).toEqual([[]]);
  });
});

test("a getter may run the formula that is reading it", () => {
  const sum = compile("$: a / 3 + a * 2 + b");
  const inner = { a: 3, b: 100 };
  const outer = {
    a: 6,
    get b() {
      return sum.evaluate(inner);
    },
  };
  expect([sum.evaluate(inner), sum.evaluate(outer)]).toEqual([107, 121]);
});
