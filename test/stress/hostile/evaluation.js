// Programs and contexts that try to take too much. Each runs on the core, on the TS engine and on JS values.

import { compile, parseJson } from "slotwise";
import { CEL_ROWS } from "./cel.js";
import { chainedDefs, iterated, joined, list, MIB, nested, repeated, schemaOfA, text, wideObject } from "./makers.js";

const turns = (a = "0", b = "0") => `{"xs":${list(20_000, "1")},"a":${a},"b":${b}}`;
const expr = (body) => ({ source: `$: map(xs, x => map(xs, y => ${body})[0])` });
const template = (body) => ({ syntax: "template", source: `{{ range .xs }}{{ range $.xs }}${body}{{ end }}{{ end }}` });
const once = (call) => ({ syntax: "template", source: `{{ ${call} }}` });
const cel = (body) => ({ syntax: "cel", source: `xs.all(x, xs.all(y, ${body}))`, limits: { cost: Infinity } });
const call = (source) => ({ source: `$: ${source}` });
const manyAnd = (a) => `{"xs":${list(1e6, "1")},"a":${a}}`;
const whole = { source: "$: a" };
const under = (json) => `{"a":${json}}`;
const long = () => text(4 * MIB);
const digits = (count) => "7".repeat(count);
const webhook = () =>
  under(
    `[${joined(150_000, (n) => `{"id":${n},"sku":"sku-${n}","price":19.99,"qty":3,"tags":["a","b"],"note":${text(126)}}`)}]`,
  );
const ITEMS = schemaOfA({
  type: "array",
  items: {
    type: "object",
    properties: { id: { type: "integer" }, sku: { type: "string", pattern: "^sku-" }, vat: { default: 0 } },
  },
});

/** Name, the limit that refuses it or "passes", the program, and its context. */
const ROWS = [
  ["a 30 MB webhook, moved whole", "passes", whole, webhook],
  ["a 30 MB webhook, conformed whole", "passes", { ...whole, schema: ITEMS }, webhook],
  [
    "a 30 MB webhook, mapped",
    "passes",
    { source: "$: map(a, x => {id: x.id, total: x.price * x.qty, note: x.note})" },
    webhook,
  ],
  ["a 30 MB webhook, printed", "passes", { syntax: "template", source: "Read {{ json .a }}" }, webhook],
  [
    "a million elements, mapped",
    "passes",
    { source: "$: map(a, (x, i) => {half: a[i] / 2})" },
    () => under(list(1e6, "3")),
  ],
  [
    "a million elements, filtered",
    "passes",
    { syntax: "cel", source: "size(a.filter(x, x > 2))" },
    () => under(list(1e6, "3")),
  ],
  [
    "a million keys, in order",
    "passes",
    { syntax: "template", source: "{{ range $k, $v := .a }}{{ $k }}{{ end }}" },
    () => under(wideObject(1e6)),
  ],
  ["2.5 million keys, moved whole", "passes", whole, () => under(wideObject(2.5e6))],
  ["four million empty objects", "passes", whole, () => under(list(3_999_990, "{}"))],
  ["four million spelt numbers", "passes", whole, () => under(list(3_999_990, "1.50"))],
  ["32 MiB of empty objects", "contextLength", whole, () => under(list(11e6, "{}"))],
  ["32 MiB of opening brackets", "dataDepth", whole, () => under("[".repeat(31 * MIB))],
  [
    "a million levels of data with no limit",
    "dataDepth",
    { syntax: "template", source: "{{ json .a }}", limits: { dataDepth: Infinity } },
    () => under(nested(1e6, "[", "", "]")),
  ],
  ["32 MiB of escapes", "passes", { syntax: "template", source: "{{ len .a }}" }, () => under(text(15 * MIB, "\\n"))],
  [
    "32 MiB that each need an escape",
    "outputLength",
    { syntax: "template", source: "{{ json .a }}" },
    () => under(text(31 * MIB, "<")),
  ],
  [
    "32 MiB of quotes for a shell",
    "outputLength",
    { syntax: "template", source: "{{ shellQuote .a }}" },
    () => under(text(31 * MIB, "'")),
  ],
  ["a number of 30 million digits, compared", "passes", { source: "$: a > 1" }, () => under(digits(30e6))],
  ["an exponent of 30 million digits", "limit_exceeded", { source: "$: a > 1" }, () => under(`1e${digits(30e6)}`)],

  ["a string that doubles", "outputLength", { source: iterated(60, '"ab"', "v + v") }, () => "{}"],
  ["a list that doubles", "outputLength|steps", { source: iterated(60, "1", "[v, v]") }, () => "{}"],
  [
    "a CEL list that doubles",
    "outputLength|steps",
    { syntax: "cel", source: `[[1]]${".map(v, v + v)".repeat(60)}`, limits: { cost: Infinity } },
    () => "{}",
  ],
  [
    "doubled lists, compared",
    "steps",
    {
      syntax: "cel",
      source: `[1]${".map(v, [v, v])".repeat(60)} == [1]${".map(v, [v, v])".repeat(60)}`,
      limits: { cost: Infinity },
    },
    () => "{}",
  ],
  [
    "a variable that doubles",
    "outputLength|steps",
    { syntax: "template", source: '{{ $s := "<" }}{{ range 99 }}{{ $s = json $s }}{{ end }}' },
    () => "{}",
  ],
  [
    "a sub-template that calls itself",
    "limit_exceeded",
    { syntax: "template", source: '{{ define "t" }}{{ template "t" }}{{ end }}{{ template "t" }}' },
    () => "{}",
  ],
  [
    "sub-templates that each call the next twice",
    "steps",
    {
      syntax: "template",
      source: `${joined(60, (n) => `{{ define "t${n}" }}${`{{ template "t${n + 1}" }}`.repeat(2)}{{ end }}`, "")}{{ define "t60" }}x{{ end }}{{ template "t0" }}`,
    },
    () => "{}",
  ],
  [
    "a range over a huge number",
    "steps",
    { syntax: "template", source: "{{ range .a }}{{ . }}{{ end }}" },
    () => under("1e900"),
  ],
  [
    "a million keys, written many times",
    "outputLength|steps",
    { source: "$: map(xs, x => a)" },
    () => turns(wideObject(1e6)),
  ],
  ["many long strings, kept", "outputLength|steps", { source: '$: map(xs, x => a + "é")' }, () => turns(long())],
  [
    "many long strings, kept in an unused list",
    "outputLength|steps",
    { source: "$: map(xs, x => a + b)[0]" },
    () => turns(text(MIB, "注"), '"x"'),
  ],
  [
    "many long numbers, kept",
    "outputLength|steps",
    { source: "$: map(xs, x => map(xs, y => a + 1))" },
    () => turns(digits(999)),
  ],
  ["many empty lists, kept", "outputLength|steps", { source: "$: map(xs, x => map(xs, y => []))" }, turns],
  ["many references, kept", "outputLength|steps", { source: "$: map(xs, x => map(xs, y => y))" }, turns],
  [
    "many decimals, kept",
    "outputLength|steps",
    { source: "$: map(xs, x => map(xs, y => a + y))" },
    () => turns("0.1234567890123456789"),
  ],

  [
    "a million elements, totalled",
    "passes",
    call("sum(filter(a, x => x > 2), x => x / 7)"),
    () => under(list(1e6, "3.5")),
  ],
  [
    "a million numbers, sorted",
    "passes",
    call("sortBy(a, x => x)[0]"),
    () => under(`[${joined(1e6, (n) => `${(n * 7919) % 1e6}.50`)}]`),
  ],
  [
    "a million long equal numbers, sorted",
    "passes|steps",
    call("sortBy(a, x => x)[0]"),
    () => under(list(1e6, digits(30))),
  ],
  ["a million equal keys, sorted", "passes", call("sortBy(a, x => x)[0]"), () => under(list(1e6, text(15)))],
  ["a million long equal keys, sorted", "steps", call("sortBy(xs, x => a)[0]"), () => manyAnd(text(1000))],
  [
    "a million equal keys of emoji, sorted",
    "passes|steps",
    call("sortBy(xs, x => a)[0]"),
    () => manyAnd(text(7, "📦")),
  ],
  ["a million long equal keys, grouped", "steps", call("len(groupBy(xs, x => a))"), () => manyAnd(text(1000))],
  ["a million keys, grouped", "passes", call("groupBy(xs, (x, i) => string(i))['7']"), () => manyAnd("0")],
  [
    "huge keys that differ at the end, grouped",
    "steps",
    call("len(groupBy(xs, (x, i) => a + string(i + 1e6)))"),
    () => manyAnd(text(20_000)),
  ],
  ["a replace that explodes", "outputLength", call("len(replace(a, 'x', a))"), () => under(text(MIB))],
  ["a replace of 30 million places", "steps", call("len(replace(a, 'x', ''))"), () => under(text(30 * MIB))],
  [
    "a replace that doubles",
    "outputLength|steps",
    { source: iterated(40, "'xx'", "replace(v, 'x', 'xx')") },
    () => "{}",
  ],
  ["a split into 30 million", "steps", call("len(split(a, ''))"), () => under(text(30 * MIB))],
  ["a split into five million", "passes", call("len(split(a, ','))"), () => under(text(5e6, "ab,"))],
  ["a join that explodes", "outputLength", call("len(join(xs, a))"), () => manyAnd(text(1000))],
  ["a flatten that doubles", "steps", { source: iterated(40, "[1]", "flatten([v, v])") }, () => "{}"],
  ["upper case of 30 MB that triples", "outputLength", call("len(upper(a))"), () => under(text(15 * MIB, "ΐ"))],
  ["a number of 30 million digits", "limit_exceeded", call("number(a)"), () => under(text(30 * MIB, "7"))],
  ["each turn changes case", "steps", expr("len(upper(a))"), () => turns(text(100_000, "é"))],
  ["each turn changes the case of a letter", "steps", expr("upper(a)"), () => turns('"é"')],
  ["each turn trims", "steps", expr("trim(a)"), () => turns(text(100_000, "\u3000"))],
  ["each turn measures emoji", "steps", expr("slice(a, -1)"), () => turns(text(100_000, "📦"))],
  ["each turn orders long texts", "steps", expr("a < b"), () => turns(long(), long())],
  [
    "each turn nearly finds a text",
    "steps",
    expr("contains(a, b)"),
    () => turns(long(), `"${"x".repeat(30)}y${"x".repeat(30)}"`),
  ],
  ["each turn nearly finds a short text", "steps", expr("contains(a, b)"), () => turns(long(), '"xxyxx"')],
  ["each turn searches a list", "steps", expr("contains(xs, 2.50)"), turns],
  ["each turn lists keys", "steps", expr("len(keys(a))"), () => turns(wideObject(1000))],
  ["each turn totals", "steps", expr("sum(xs) + max(xs)"), turns],
  ["each turn rounds a long number", "steps", expr("roundEven(a, 2) + floor(a)"), () => turns(`${digits(900)}.125`)],
  [
    "each turn compiles a pattern",
    "steps",
    { source: "$: map(xs, (x, i) => all(xs, (y, j) => !matches('', `a{999}` + string(j))))" },
    turns,
  ],
  ["each turn divides", "steps", expr("a / b"), () => turns("1", "3")],
  ["each turn divides long numbers", "steps", expr("a / b"), () => turns(digits(999), `3${digits(500)}`)],
  ["each turn takes a long remainder", "steps", expr("a % b"), () => turns("1e999", `3${digits(40)}`)],
  ["each turn compares huge numbers", "steps", expr("a < b"), () => turns(digits(MIB), `${digits(MIB - 1)}8`)],
  ["each turn reads a number that is mostly zeros", "steps", expr("a + 1"), () => turns(`1.${"0".repeat(MIB)}`)],
  ["each turn reads a long exponent", "steps", expr("a < 1"), () => turns(`1e${"0".repeat(MIB)}`)],
  ["each turn prints a fixed number", "steps", expr("fixed(a, 34)"), () => turns("1.5")],
  ["each turn compares long strings", "steps", expr("a == b"), () => turns(long(), long())],
  ["each turn compares escaped strings", "steps", expr("a == b"), () => turns(text(MIB, "\\u0078"), text(MIB))],
  ["each turn compares joined strings", "steps", expr('a + "x" == "x" + a'), () => turns(long())],
  ["each turn looks up a long key", "steps", expr('b[a + "x"]'), () => turns(long(), wideObject(100))],
  ["each turn reads among repeated keys", "steps", expr("a.z"), () => turns(`{${repeated(500_000, '"k":1')}}`)],
  [
    "each turn reads among long escaped keys",
    "steps",
    expr("a.z"),
    () => turns(`{${joined(6, (n) => `"${"\\n".repeat(MIB)}${n}":1`)}}`),
  ],
  ["each turn measures a long string", "steps", template("{{ if len $.a }}{{ end }}"), () => turns(text(MIB, "é📦"))],
  ["each turn counts the keys", "steps", template("{{ if len $.a }}{{ end }}"), () => turns(wideObject(200_000))],
  ["each turn tests a wide object", "steps", template("{{ if $.a }}{{ end }}"), () => turns(wideObject(200_000))],
  ["each turn tests a long zero", "steps", template("{{ if $.a }}{{ end }}"), () => turns(`0.${"0".repeat(MIB)}`)],
  [
    "each turn sorts the keys",
    "steps",
    template("{{ range $.a }}{{ break }}{{ end }}"),
    () => turns(wideObject(200_000)),
  ],
  [
    "each turn sorts long keys",
    "steps",
    template("{{ range $.a }}{{ break }}{{ end }}"),
    () => turns(`{${joined(2000, (n) => `"${"é📦".repeat(1000)}${(n * 7919) % 2000}":1`)}}`),
  ],
  ["each turn prints JSON", "steps", template("{{ if json $.a }}{{ end }}"), () => turns(wideObject(1000))],
  ["each turn prints a million keys", "steps", template("{{ if json $.a }}{{ end }}"), () => turns(wideObject(1e6))],
  [
    "each turn sorts a few long keys",
    "steps",
    template("{{ range $.a }}{{ break }}{{ end }}"),
    () => turns(`{${joined(7, (n) => `"${"📦".repeat(MIB)}${n}":1`)}}`),
  ],
  ["each turn prints escapes", "steps", template("{{ if json $.a }}{{ end }}"), () => turns(text(MIB, "<"))],
  ["each turn quotes quotes", "steps", template("{{ if shellQuote $.a }}{{ end }}"), () => turns(text(MIB, "'"))],
  ["a width of a billion", "outputLength", once('printf "%999999999d" 1'), () => "{}"],
  ["a precision of a billion", "outputLength", once('printf "%.999999999f" 1'), () => "{}"],
  ["a whole number of a billion zeros", "outputLength", once('printf "%d" .a'), () => under("1e999999999")],
  ["a million digits in hex", "steps", once('printf "%x" .a'), () => under(digits(MIB))],
  ["a format of 30 MB", "steps", once("printf .a"), () => under(text(15 * MIB, "%%"))],
  ["an indent of a billion", "outputLength", once('indent 1e9 "a"'), () => "{}"],
  ["a wide indent of many lines", "outputLength", once("indent 1e6 .a"), () => under(text(MIB, "\\n"))],
  ["a template's replace that explodes", "outputLength", once('replace "" .a .a'), () => under(text(MIB))],
  ["30 MB of markup, escaped", "outputLength|steps", once("html .a"), () => under(text(30 * MIB, "&"))],
  ["30 MB of a query, escaped", "outputLength|steps", once("urlquery .a"), () => under(text(30 * MIB, "!"))],
  ["30 MB outside ASCII, quoted", "steps", once("quote .a"), () => under(text(15 * MIB, "é"))],
  ["each turn pads", "steps", template('{{ if printf "%1000000d" 1 }}{{ end }}'), () => turns()],
  ["each turn formats a number", "steps", template('{{ if printf "%.2f %x" $.a 255 }}{{ end }}'), () => turns("1.005")],
  ["each turn slices a list", "steps", template("{{ if slice $.xs 1 }}{{ end }}"), () => turns()],
  ["each turn cuts a string's end", "steps", template("{{ if trunc -1 $.a }}{{ end }}"), () => turns(text(MIB, "📦"))],
  ["each turn escapes a query", "steps", template("{{ if urlquery $.a }}{{ end }}"), () => turns(text(MIB, "é"))],
  ["each turn joins empty strings", "steps", template('{{ if join "" $.a }}{{ end }}'), () => turns(list(1e5, '""'))],
  ["macros in macros", "cost", { ...cel("x == y"), limits: {} }, turns],
  ["each turn absorbs an error", "steps", cel("a.missing || true"), () => turns(wideObject(1000))],
  ["each turn compares wide objects", "steps", cel("a == b"), () => turns(wideObject(1e5), wideObject(1e5))],
  ["each turn searches a list", "steps", cel("!(2 in xs)"), turns],
  [
    "each turn searches for a near match",
    "steps",
    cel("!a.contains(b)"),
    () => turns(text(MIB), `"${"x".repeat(5000)}y${"x".repeat(5000)}"`),
  ],
  ["each turn orders long strings", "steps", cel("a <= b"), () => turns(text(MIB, "📦"), text(MIB, "📦"))],
  ["each turn parses a double", "steps", cel("double(a) > 0.0"), () => turns('"1.2345678901234567e-300"')],
  ["each turn prints a double", "steps", cel('string(a) != ""'), () => turns("1.2345678901234567e-300")],
  ["each turn starts on a wide object", "steps", cel("a.exists(k, true)"), () => turns(wideObject(200_000))],
  ["each turn matches a slow pattern", "steps", cel('!a.matches("(x+x+)+[ab]{200}y")'), () => turns(text(10_000))],
  [
    "each turn compiles a pattern",
    "steps",
    { ...cel(""), source: 'a.all(p, a.all(q, !"".matches(p + q)))' },
    () => under(`[${joined(5000, (n) => `"\\\\pL{400}${n}"`)}]`),
  ],
  [
    "each turn asks a time zone",
    "steps",
    cel('timestamp(a).getHours("Europe/Paris") >= 0'),
    () => turns('"2026-01-01T00:00:00Z"'),
  ],
  [
    "each turn asks an unknown time zone",
    "steps",
    cel("timestamp(0).getHours(a) >= 0 || true"),
    () => turns('"Mars/Olympus"'),
  ],
  ["each turn parses a duration", "steps", cel('duration(a) >= duration("0s")'), () => turns(text(100_000, "1s"))],
  ...CEL_ROWS,
  ["each turn makes bytes", "steps", cel("size(bytes(a)) > 0"), () => turns('"x"')],

  [
    "a slow pattern in a schema",
    "steps",
    { ...whole, schema: schemaOfA({ type: "string", pattern: "(x+x+)+[xy]{900}z" }) },
    () => under(text(30 * MIB)),
  ],
  [
    "unique items among 500,000",
    "passes",
    { ...whole, schema: schemaOfA({ type: "array", uniqueItems: true }) },
    () => under(`[${joined(5e5, (n) => `[${n}]`)}]`),
  ],
  [
    "a large enum for each element",
    "passes",
    { ...whole, schema: schemaOfA({ items: { enum: Array.from({ length: 20_000 }, (_, n) => n) } }) },
    () => under(list(1e6, "19999")),
  ],
  [
    "many branches for each element",
    "steps",
    {
      ...whole,
      schema: schemaOfA({
        items: { oneOf: Array.from({ length: 2000 }, (_, n) => ({ required: [`k${n}`], type: "object" })) },
      }),
    },
    () => under(list(1e6, '{"k1":1}')),
  ],
  [
    "a large default for each element",
    "outputLength|steps",
    { ...whole, schema: schemaOfA({ items: { properties: { d: { default: "x".repeat(1000) } } } }) },
    () => under(list(3e6, "{}")),
  ],
  [
    "many defaults for each element",
    "outputLength|steps",
    {
      ...whole,
      schema: schemaOfA({
        items: { properties: Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`k${n}`, { default: 1 }])) },
      }),
    },
    () => under(list(1e6, "{}")),
  ],
  [
    "unions that double",
    "invalid_context",
    {
      ...whole,
      schema: chainedDefs(40, { type: "string" }, (ref) => ({
        anyOf: [
          { type: "array", items: ref },
          { type: "array", items: ref, minItems: 1 },
        ],
      })),
    },
    () => under(nested(40, "[", "1", "]")),
  ],
];

/** JS values have no length, and run the same closures as the TS engine: only how the result is given differs. */
const waysFor = (name, outcome) =>
  name.startsWith("each turn") || outcome === "contextLength" ? ["wasm", "ts"] : ["wasm", "ts", "values"];

export const inputs = ROWS.flatMap(([name, outcome, { source, ...options }, context]) =>
  waysFor(name, outcome).map((way) => ({
    name: `${name} (${way})`,
    outcome,
    run(timed) {
      const json = context();
      const program = timed(() => compile(source, { ...options, engine: way === "wasm" ? "wasm" : "ts" }));
      if (way !== "values") return timed(() => program.evaluateJson(json));
      const value = parseJson(json);
      return timed(() => program.evaluate(value));
    },
  })),
);
