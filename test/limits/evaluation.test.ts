import { describe, expect, test } from "vitest";
import { compile, conform } from "../../src/index.ts";
import { iterated, joined, list, nested, repeated, schemaOfA, text, times } from "../stress/hostile/makers.js";
import { failureOf } from "../support/cases.ts";
import { compileOn, decode, ENGINES, encode, refusal } from "./support.ts";

const WAYS = {
  text: (program, json) => program.evaluateJson(json),
  bytes: (program, json) => decode(program.evaluateJson(encode(json))),
  lines: (program, json) => decode(program.evaluateLines(encode(`${json}\n`))).trimEnd(),
};

const a = (json) => `{"a":${json}}`;
const ones = (count) => a(list(count, "1"));
const expr = (source, schema?) => ({ source, schema });
const template = (source) => ({ source, syntax: "template" });
const cel = (source) => ({ source, syntax: "cel" });

/** By limit and its value: a name, the program, a context under the limit, its result, and a context over it. */
const ROWS = {
  dataDepth: [
    5,
    ["data that is read", expr("$: a"), a("[[[[1]]]]"), "[[[[1]]]]", a("[[[[[1]]]]]")],
    ["data that is not read", expr("$: 1"), a(nested(4, '{"b":', "1", "}")), "1", a(nested(5, '{"b":', "1", "}"))],
  ],
  contextLength: [
    20,
    ["ASCII", expr("$: 1"), a(text(12)), "1", a(text(13))],
    ["bytes, not characters", expr("$: 1"), a(text(4, "注")), "1", a(text(5, "注"))],
  ],
  outputLength: [
    20,
    ["a string that is moved", expr("$: a"), a(text(18)), text(18), a(text(19))],
    ["a list that is moved", expr("$: a"), a(`[${text(16)}]`), `[${text(16)}]`, a(`[${text(17)}]`)],
    ["bytes, not characters", expr("$: a"), a(text(6, "注")), text(6, "注"), a(text(7, "注"))],
    ["a list that is built", expr("$: map(a, x => 100)"), ones(4), list(4, "100"), ones(5)],
    ["a template", template("{{ range .a }}abc{{ end }}"), a(6), text(6, "abc"), a(7)],
    ["a string on the way", expr('$: a + a == ""'), a(text(9)), "false", a(text(11))],
    ["a CEL string on the way", cel("size(a + a)"), a(text(9)), "18", a(text(11))],
    ["JSON on the way", template("{{ len (json .a) }}"), ones(8), '"17"', ones(10)],
    ["a joined list on the way", template('{{ len (join "--" .a) }}'), ones(6), '"16"', ones(8)],
    ["a quoted word on the way", template("{{ len (shellQuote .a) }}"), a('"\'"'), '"7"', a(text(4, "'"))],
    ["a string that doubles", expr(`${iterated(40, "a", "v + v")} == ""`), a('""'), "true", a('"x"')],
  ],
  steps: [
    2000,
    ["nested maps", expr("$: map(a, x => map(a, y => y)[0])[0]"), ones(5), "1", ones(50)],
    ["nested ranges", template("{{ range .a }}{{ range $.a }}{{ end }}{{ end }}"), ones(5), '""', ones(50)],
    ["nested macros", cel("a.all(x, a.all(y, x == y))"), ones(5), "true", ones(50)],
    ["a range over a number", template("{{ range .a }}{{ end }}"), a(100), '""', a("1e900")],
    ["a long loop body", template(`{{ range .a }}${"{{ if . }}{{ end }}".repeat(4)}{{ end }}`), a(50), '""', a(200)],
    [
      "sub-templates that call themselves twice",
      template(
        '{{ define "t" }}{{ range . }}{{ template "t" . }}{{ template "t" . }}{{ end }}{{ end }}{{ template "t" .a }}',
      ),
      a("[[[]]]"),
      '""',
      a(nested(40, "[", "", "]")),
    ],
    ["comparing in each turn", expr('$: map([1, 2], x => a + "" == a)[0]'), a(text(100)), "true", a(text(40_000))],
    [
      "sorting",
      template("{{ range .a }}{{ break }}{{ end }}"),
      a("{}"),
      '""',
      a(`{${joined(2000, (n) => `"k${n}":1`)}}`),
    ],
    ["long arithmetic", expr("$: a * a * 0 + a * a * 0"), a(7), "0", a("7".repeat(499))],
    ["conforming", expr("$: [a][0][0]", schemaOfA({ type: "array", items: { minimum: 0 } })), ones(9), "1", ones(5000)],
    ["matching", expr("$: [a, 1][1]", schemaOfA({ pattern: "(x+x+)+$" })), a(text(9)), "1", a(text(50_000))],
    ["the slots of a shape together", expr(Array(5).fill("$: map(a, x => x)[0]")), ones(9), list(5, "1"), ones(200)],
  ],
  cost: [100, ["a macro", cel("a.all(x, x > 0)"), ones(20), "true", ones(100)]],
};

describe.each(ENGINES)("on %s", (engine) => {
  describe.each(Object.entries(ROWS))("limits.%s", (name, [value, ...rows]) => {
    test.each(rows)("%s", (_what, { source, ...options }, under, result, over) => {
      const program = compileOn(engine, source, { ...options, limits: { [name]: value } });
      for (const run of Object.values(WAYS)) {
        expect(run(program, under)).toBe(result);
        expect(failureOf(() => run(program, over)).diagnostics).toMatchObject([refusal(name, value)]);
        expect(run(program, under)).toBe(result);
      }
    });
  });

  test("a result may wrap data that is as deep as the limit", () => {
    const program = compileOn(engine, "$: [[a]]", { limits: { dataDepth: 3 } });
    expect(program.evaluateJson(a("[[1]]"))).toBe("[[[[1]]]]");
  });

  test("each record has its own steps", () => {
    const program = compileOn(engine, "$: map(a, x => x)[0]", { limits: { steps: 1000 } });
    expect(decode(program.evaluateLines(encode(`${ones(100)}\n`.repeat(50))))).toBe("1\n".repeat(50));
  });

  test("a long enum is searched, and holds values of every kind", () => {
    const words = times(500, (n) => `w${(n * 7) % 500}`);
    const allowed = [...words, "", "\n", "📦", "\uffff", 10, -1, 2.5, 1e30, null, true, [1], { k: 1 }];
    const schema = schemaOfA({ items: { enum: allowed } });
    const program = compileOn(engine, "$: a", { schema, limits: { steps: 50_000 } });
    expect(JSON.parse(program.evaluateJson(a(JSON.stringify(allowed))))).toEqual(allowed);
    expect(program.evaluateJson(a("[1e1,2.50]"))).toBe("[1e1,2.50]");
    for (const other of ['"w"', '"w500"', '"10"', "9", "1e31", "false", "[2]", "{}"]) {
      expect(failureOf(() => program.evaluateJson(a(`[${other}]`))).code).toBe("invalid_context");
    }
  });

  test("sub-templates go 100 deep and no deeper", () => {
    const source = '{{ define "t" }}{{ range . }}{{ template "t" . }}{{ end }}{{ end }}{{ template "t" .a }}';
    const program = compileOn(engine, source, { syntax: "template" });
    const [fault] = failureOf(() => program.evaluateJson(a(nested(101, "[", "", "]")))).diagnostics;
    expect(fault).toMatchObject({ code: "limit_exceeded", message: expect.stringContaining("100 deep") });
    expect(program.evaluateJson(a(nested(100, "[", "", "]")))).toBe('""');
  });

  test.each(["1e999999999", "1e-999999999"])("%s is moved and compared, and never expanded", (huge) => {
    expect(compileOn(engine, "$: [a, a > 0]").evaluateJson(a(huge))).toBe(`[${huge},true]`);
    for (const source of ["$: a + 1", "$: a * 2", "$: 1 / a"]) {
      expect(failureOf(() => compileOn(engine, source).evaluateJson(a(huge))).code).toBe("limit_exceeded");
    }
  });

  test("a flat chain works up to twice limits.sourceDepth", () => {
    expect(compileOn(engine, `$: ${repeated(499, "a", " + ")}`).evaluateJson(a(1))).toBe("499");
    expect(compileOn(engine, repeated(499, "a", " + "), { syntax: "cel" }).evaluateJson(a(1))).toBe("499");
  });

  test("a line that never ends is refused before its end, and the stream goes on", async () => {
    const rejected = [];
    const program = compileOn(engine, "$: a", { limits: { contextLength: 100 } });
    const { readable, writable } = program.stream({ onError: (error) => void rejected.push(...error.diagnostics) });
    const output = new Response(readable).text();
    const writer = writable.getWriter();
    for (let piece = 0; piece < 20; piece++) await writer.write(encode("[".padStart(10)));
    expect(rejected).toMatchObject([refusal("contextLength", 100)]);
    await writer.write(encode(`[[[\n${a(7)}\n`));
    await writer.close();
    expect({ output: await output, faults: rejected.length }).toEqual({ output: "7\n", faults: 1 });
  });
});

describe("on JS values", () => {
  // A JS value is already in memory, and only what a program walks has a depth.
  const rows = Object.entries(ROWS)
    .filter(([name]) => name !== "contextLength")
    .flatMap(([name, [value, ...cases]]) => cases.map((row) => [name, ...row, value]))
    .filter(([, what]) => !/^data that|^a range over a number|^long arithmetic/.test(what));

  test.each(rows)("limits.%s: %s", (name, _what, { source, ...options }, under, result, over, value) => {
    const program = compile(source, { ...options, limits: { [name]: value } });
    expect(failureOf(() => program.evaluate(JSON.parse(over))).diagnostics).toMatchObject([refusal(name, value)]);
    expect(program.evaluate(JSON.parse(under))).toEqual(JSON.parse(result));
  });

  test("limits.dataDepth bounds what is copied into the result", () => {
    const program = compile("$: a", { limits: { dataDepth: 3 } });
    expect(failureOf(() => program.evaluate({ a: [[[[1]]]] })).diagnostics).toMatchObject([refusal("dataDepth", 3)]);
    expect(program.evaluate({ a: [[[1]]] })).toEqual([[[1]]]);
  });

  test("conform stops at the default depth", () => {
    const schema = { items: { $ref: "#" } };
    const deep = (depth) => JSON.parse(nested(depth, "[", "", "]"));
    expect(failureOf(() => conform(schema, deep(1001))).diagnostics).toMatchObject([refusal("dataDepth", 1000)]);
    expect(JSON.stringify(conform(schema, deep(1000)))).toHaveLength(2000);
  });
});
