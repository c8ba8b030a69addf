import { expect, test } from "vitest";
import { joined, list, schemaOfA, text, wideObject } from "../stress/hostile/makers.js";
import { compileOn } from "./support.ts";

const TURNS = 20;
const expr = (body, schema?) => ({ source: `$: map(xs, x => ${body})[0]`, schema });
const template = (body) => ({ syntax: "template", source: `{{ range .xs }}${body}{{ end }}` });
const cel = (body) => ({ syntax: "cel", source: `xs.all(x, ${body})` });
const conformed = (schema) => ({ source: "$: a", schema: schemaOfA(schema) });
const long = text(8000);
const items = `[${joined(300, (n) => `{"id":${n},"name":"item ${n}","tags":["a","b"]}`)}]`;
const digits = (count) => "7".repeat(count);
const repeated = (part, operator) => Array(8).fill(part).join(operator);

function passes(engine, { source, ...options }, json, steps) {
  try {
    compileOn(engine, source, { ...options, limits: { steps } }).evaluateJson(json);
    return true;
  } catch (error) {
    expect(error.message).toContain("limits.steps");
    return false;
  }
}

/** A limit that the core is refused by, and one a tenth higher that it keeps. */
function stepsInCore(program, json) {
  let [low, high] = [256, 2 ** 22];
  while (high > low * 1.1) {
    const steps = Math.round(Math.sqrt(low * high));
    if (passes("wasm", program, json, steps)) high = steps;
    else low = steps;
  }
  return [low, high];
}

test.each([
  ["moving records", { source: "$: a" }, items],
  ["moving a wide object", { source: "$: a" }, wideObject(5000)],
  ["moving long texts", { source: "$: a" }, list(20, long)],
  ["repeating a long text", { source: "$: map(xs, x => a)" }, long],
  ["building records", { source: "$: map(a, x => {id: x.id + 1, label: x.name, tags: x.tags})" }, items],
  ["dividing", expr("a / b"), "1", "3"],
  ["adding to a quotient", expr(`a / b + ${repeated("1", " + ")}`), "1", "3"],
  ["adding long numbers", expr("a + b"), digits(900), digits(800)],
  ["multiplying long numbers", expr("a * b"), digits(450), digits(450)],
  ["dividing long numbers", expr("a / b"), digits(900), digits(401)],
  ["a long remainder", expr("a % b"), "1e900", digits(40)],
  ["a part that a formula repeats", expr(repeated("a * a", " - ")), digits(400)],
  ["a repeated part with a sign", expr(repeated("-a * -a", " - ")), digits(400)],
  [
    "a repeated part that reads a parameter",
    { source: `$: map(a, x => ${repeated("x * x", " - ")})` },
    list(20, digits(400)),
  ],
  ["a repeated part that reads an element", expr(repeated("a[0] * a[0]", " - ")), list(1, digits(400))],
  ["a part that several formulas repeat", expr(repeated("a * a > 0", " && ")), digits(400)],
  ["a part that a loop repeats", { source: "$: [a * a > 0, map(xs, x => a * a > 0)]" }, digits(400)],
  ["a repeated comparison", expr(repeated("a == b", " && ")), long, long],
  ["comparing long numbers", expr("a < b"), digits(900), digits(900)],
  ["totalling", expr("[sum(a), sum(a, n => n * 2), max(a)]"), list(500, "1.5")],
  ["sorting texts", expr("sortBy(a, k => k)"), list(300, text(64))],
  ["sorting numbers", expr("sortBy(a, k => k)"), `[${joined(300, (n) => (n * 7919) % 1000)}]`],
  ["grouping", expr("groupBy(a, k => k.name)"), items],
  ["searching and cutting a list", expr("[contains(a, 2), slice(reverse(flatten([a, a])), 1)]"), list(500, "1")],
  ["listing an object", expr("[keys(a), values(a)]"), wideObject(500)],
  ["splitting and joining", expr("join(split(a, ','), ';')"), text(1000, "ab,")],
  ["replacing", expr("replace(a, ',', '; ')"), text(1000, "ab,")],
  ["changing case and trimming", expr("trim(upper(a))"), text(8000, " ")],
  ["joining texts", expr("a + b"), long, long],
  ["comparing texts", expr("a == b"), long, long],
  ["a long computed key", expr("b[a]"), long, wideObject(100)],
  ["printing a text", template("{{ $.a }}"), long],
  ["printing JSON", template("{{ json $.a }}"), items],
  ["printing a wide object", template("{{ json $.a }}"), wideObject(1000)],
  ["printing escapes", template("{{ json $.a }}"), text(2000, "<")],
  ["quoting", template("{{ shellQuote $.a }}"), long],
  ["quoting quotes", template("{{ shellQuote $.a }}"), text(2000, "'")],
  ["joining a list", template('{{ join "," $.a }}'), list(500, '"abc"')],
  ["measuring a text", template("{{ len $.a }}"), long],
  ["measuring an escaped text", template("{{ len $.a }}"), text(4000, "\\n")],
  ["ranging over keys", template("{{ range $k, $v := $.a }}{{ $k }}{{ end }}"), wideObject(500)],
  ["starting on keys", template("{{ range $.a }}{{ break }}{{ end }}"), wideObject(2000)],
  ["comparing records", cel("a == b"), items, items],
  ["comparing wide objects", cel("a == b"), wideObject(1000), wideObject(1000)],
  ["searching a list", cel("!(2 in a)"), list(1000, "1")],
  ["searching a text", cel('!a.contains("y")'), long],
  ["ordering texts", cel("a <= b"), long, long],
  ["ordering a long text and a short one", cel('a.all(y, b > "0123456789")'), list(100, "1"), long],
  ["counting characters", cel("size(a) > 0"), long],
  ["joining lists", cel("size(a + a) > 0"), list(1000, "1")],
  ["filtering", cel("size(a.filter(y, y.id > 9)) > 0"), items],
  ["starting on CEL keys", cel("a.exists(k, true)"), wideObject(2000)],
  ["absorbing errors", cel("a.all(y, y.missing || true)"), items],
  [
    "conforming records",
    conformed({ items: { properties: { id: { type: "integer" }, vat: { default: 0 } }, required: ["id"] } }),
    items,
  ],
  ["matching", conformed({ pattern: "(x+x+)+$" }), long],
  ["unique items", conformed({ uniqueItems: true }), items],
  ["an enum", conformed({ items: { enum: Array.from({ length: 50 }, (_, n) => n) } }), list(500, "49")],
  [
    "branches",
    conformed({ items: { oneOf: [{ type: "string" }, { type: "null" }, { required: ["id"], type: "object" }] } }),
    items,
  ],
])("the engines count steps within a factor of two: %s", (_what, program, a, b = "0") => {
  const json = `{"xs":${list(TURNS, "1")},"a":${a},"b":${b}}`;
  const [low, high] = stepsInCore(program, json);
  expect([low / 2, high * 2].map((steps) => passes("ts", program, json, steps))).toEqual([false, true]);
});
