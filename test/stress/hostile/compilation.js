// Slots, shapes and schemas that try to take too much before any data is read.

import { compile } from "slotwise";
import { chainedDefs, filled, iterated, joined, nested, repeated, schemaOfA, times } from "./makers.js";

const expr = (source, more) => ({ source, ...more });
const template = (source, more) => ({ source, syntax: "template", ...more });
const cel = (source, more) => ({ source, syntax: "cel", ...more });
const keyed = (count, make) => Object.fromEntries(times(count, (n) => [`k${n}`, make(n)]));
const wide = (count) => ({ type: "object", properties: keyed(count, () => ({ type: "integer" })) });
const wrapped = (depth, first, next) => times(depth, String).reduce(next, first);
const both = (ref) => ({ type: "object", properties: { l: ref, r: ref } });
// RE2 builds each class when it is first used, by testing every code point.
const SCRIPTS =
  `Adlam Ahom Arabic Armenian Avestan Balinese Bamum Batak Bengali Bopomofo Brahmi Braille Buginese Buhid Carian
  Chakma Cham Cherokee Coptic Cuneiform Cypriot Cyrillic Deseret Devanagari Ethiopic Georgian Glagolitic Gothic Greek Gujarati
  Gurmukhi Han Hangul Hanunoo Hebrew Hiragana Javanese Kannada Katakana Khmer Lao Latin Lepcha Limbu Lisu Lycian Lydian
  Malayalam Mongolian Myanmar Ogham Oriya Runic Sinhala Syriac Tagalog Tamil Telugu Thai Tibetan`.split(/\s+/);
const limits = { sourceDepth: Infinity, sourceLength: Infinity, fileLength: Infinity };

/** Name, the limit or code that refuses it or "passes", and the source with its options. */
const ROWS = [
  ["1 MiB of blocks", "passes", () => expr(filled("${a}"))],
  ["1 MiB of list elements", "passes", () => expr(filled("a,", "$: [", "]"))],
  ["1 MiB of sums", "passes", () => expr(filled("a+1,", "$: [", "]"))],
  ["1 MiB of different paths", "passes", () => expr(`$: [${joined(100_000, (n) => `a.k${n}`)}]`)],
  ["1 MiB of lambdas", "passes", () => expr(filled("map([],x=>x),", "$: [", "]"))],
  ["1 MiB of arguments", "passes", () => expr(filled("1,", "$: max(", ")"))],
  ["1 MiB of patterns", "steps", () => expr(filled("matches('','a{999}'),", "$: [", "]"))],
  [
    "1 MiB of the values of a wide object",
    "steps",
    () =>
      expr(filled("values(a),", "$: [", "]"), { schema: schemaOfA({ ...wide(5000), additionalProperties: false }) }),
  ],
  ["1 MiB of long paths", "passes", () => expr(filled(`a${".b".repeat(490)},`, "$: [", "]"))],
  [
    "1 MiB of facts",
    "passes|steps",
    () =>
      expr(filled(`${joined(400, (n) => `a.k${n}!=null`, "&&")},`, "$: [", "]"), {
        schema: schemaOfA({ type: ["null", "integer", "object"], properties: wide(400).properties }),
      }),
  ],
  ["1 MiB of long literals", "passes|steps", () => expr(filled("1e999>0,", "$: [", "]"))],
  ["1 MiB of hexadecimal digits", "invalid_syntax", () => expr(filled("f", "$: 0x"))],
  [
    "1 MiB of unknown names",
    "unresolvable_path|steps",
    () => expr(filled("${a.kx1}"), { schema: schemaOfA(wide(20_000)) }),
  ],
  ["a union of 60,000 object types", "passes|steps", () => expr(`$: [${joined(60_000, (n) => `{k${n}:1}`)}]`)],
  ["1 MiB of actions", "passes", () => template(filled("{{.a}}"))],
  ["1 MiB of variables", "passes", () => template(joined(45_000, (n) => `{{$v${n}:=1}}{{$v0}}`, ""))],
  ["1 MiB of sub-templates", "passes", () => template(joined(30_000, (n) => `{{block "t${n}" .}}x{{end}}`, ""))],
  ["1 MiB of else if", "passes|sourceDepth", () => template(filled("{{else if .a}}", "{{if .a}}", "{{end}}"))],
  ["1 MiB of pipes", "sourceDepth", () => template(filled("|json", "{{.a", "}}"))],
  ["1 MiB of a template's arguments", "sourceDepth", () => template(filled(" 1", "{{add", "}}"))],
  [
    "1 MiB of assignments",
    "passes",
    () => template(filled("{{$v = .a}}", "{{$v := 1}}"), { schema: schemaOfA({ type: "integer" }) }),
  ],
  ["1 MiB of stray ends and faulty actions", "invalid_syntax", () => template(filled('{{end}}{{"}}{{nope}}'))],
  ["1 MiB of fields", "sourceDepth", () => template(filled(".a", "{{", "}}"))],
  ["1 MiB of unclosed actions", "invalid_syntax", () => template(filled("{{/*"))],
  [
    "1 MiB of unknown fields",
    "unresolvable_path|steps",
    () => template(filled("{{.a.kx1}}"), { schema: schemaOfA(wide(20_000)) }),
  ],
  [
    "1 MiB of tests of a wide object",
    "passes|steps",
    () => template(filled("{{if .a}}{{end}}"), { schema: schemaOfA({ ...wide(20_000), type: ["object", "integer"] }) }),
  ],
  ["1 MiB of CEL list elements", "passes|sourceLength", () => cel(filled("a,", "[", "a]"))],
  ["1 MiB of CEL macros", "passes|sourceLength", () => cel(filled("[].all(x,x),", "[", "a]"))],
  ["1 MiB of CEL alternatives", "passes|sourceLength|sourceDepth", () => cel(filled("a==1||", "", "true"))],
  [
    "CEL uses of a nullable value behind many tests",
    "passes|steps",
    () =>
      cel(`${repeated(400, "b != null", "&&")} ? [${repeated(50_000, "a+1", ",")}] : []`, {
        schema: { properties: { a: { type: ["number", "null"] }, b: {} } },
      }),
  ],
  ["1 MiB of CEL time zones", "steps", () => cel(`[${joined(20_000, (n) => `t.getHours("Mars/N${n}")`)}]`)],
  ["1 MiB of CEL signs", "sourceLength", () => cel(filled("!", "", "true"))],
  ["1 MiB of CEL patterns", "steps", () => cel(`[${joined(30_000, (n) => `"".matches("\\\\pL{900}${n}")`)}]`)],
  ["a CEL pattern of 1 MiB", "invalid_syntax|steps", () => cel(filled("x{999}", '"".matches("', '")'))],
  [
    "a pattern of many scripts",
    "passes|steps",
    () => cel(`"".matches(r"${SCRIPTS.map((name) => `\\p{${name}}`).join("")}")`),
  ],
  ["a chain of 10,000 sums", "sourceDepth", () => expr(`$: ${repeated(10_000, "a", "+")}`)],
  ["a chain of 10,000 CEL sums", "sourceDepth", () => cel(repeated(10_000, "a", "+"))],
  ...[900, 100_000].flatMap((depth) => [
    [
      `a chain of ${depth} sums with no limit`,
      "passes|sourceDepth|dataDepth",
      () => expr(`$: ${repeated(depth, "a", "+")}`, { limits }),
    ],
    [
      `${depth} brackets with no limit`,
      "passes|sourceDepth|dataDepth",
      () => expr(`$: ${nested(depth, "[", "a", "]")}`, { limits }),
    ],
    [
      `${depth} ifs with no limit`,
      "passes|sourceDepth|dataDepth",
      () => template(nested(depth, "{{if .a}}", "x", "{{end}}"), { limits }),
    ],
    [
      `${depth} CEL brackets with no limit`,
      "passes|sourceDepth|dataDepth",
      () => cel(nested(depth, "[", "a", "]"), { limits }),
    ],
    [
      `a shape ${depth} deep with no limit`,
      "passes|sourceDepth|dataDepth",
      () =>
        expr(
          wrapped(depth, "$: a", (inner) => [inner]),
          { limits },
        ),
    ],
    [
      `a schema ${depth} deep with no limit`,
      "invalid_context|steps|dataDepth",
      () => expr("$: a", { limits, schema: schemaOfA(wrapped(depth, {}, (items) => ({ type: "array", items }))) }),
    ],
  ]),
  ["a shape of 180,000 slots", "passes", () => expr(keyed(180_000, (n) => `$: a.k${n}`))],
  ["a shape that doubles", "fileLength", () => expr(wrapped(40, "$: a", (inner) => [inner, inner]))],
  ["a shape of many 1 MiB slots", "steps", () => expr(Array(1000).fill(filled("${a}")))],
  [
    "a shape of two 1 MiB slots",
    "passes",
    () => expr(Array(2).fill(filled("a,", "$: [", "]").replace(/(a,){9999}/, ""))),
  ],
  [
    "a shape of three 1 MiB slots",
    "fileLength",
    () => expr(Array(3).fill(filled("a,", "$: [", "]").replace(/(a,){9999}/, ""))),
  ],
  [
    "a shape with one long key over many slots",
    "passes|steps",
    () => expr({ ["k".repeat(1e6)]: Array(100_000).fill("$: a") }),
  ],
  [
    "a shape with a long key many times",
    "outputLength|steps|fileLength",
    () => expr(Array(90_000).fill({ ["k".repeat(1e6)]: 1 })),
  ],
  ["a shape with 190,000 faults", "invalid_syntax", () => expr(Array(190_000).fill("$: +"))],
  ["a type that doubles", "passes", () => expr(iterated(60, "a", "{l: v, r: v}").replace("$: ", "$: true ? 1 : "))],
  [
    "a schema of 150,000 properties",
    "passes",
    () => expr("$: a", { schema: schemaOfA({ ...wide(150_000), type: ["object", "integer"] }) }),
  ],
  [
    "a wide schema, read 30,000 times",
    "passes|steps",
    () => expr(Array(30_000).fill("$: a"), { schema: schemaOfA({ ...wide(20_000), type: ["object", "integer"] }) }),
  ],
  [
    "a union of 20,000 branches, read 20,000 times",
    "passes|steps",
    () =>
      expr(
        times(20_000, (n) => `$: a.k${n}`),
        {
          schema: schemaOfA({
            anyOf: [{ type: "integer" }, ...times(20_000, (n) => ({ type: "object", properties: { [`k${n}`]: {} } }))],
          }),
        },
      ),
  ],
  [
    "definitions that double",
    "passes",
    () => expr("$: a", { schema: chainedDefs(40, {}, (ref) => ({ ...both(ref), type: ["object", "integer"] })) }),
  ],
  [
    "a chain of 50,000 definitions",
    "invalid_context",
    () => expr("$: a", { schema: chainedDefs(50_000, {}, (ref) => ({ type: "array", items: ref })) }),
  ],
  [
    "a chain of 50,000 unions",
    "sourceDepth|passes",
    () => expr("$: a", { schema: chainedDefs(50_000, {}, (ref) => ({ anyOf: [ref, ref] })) }),
  ],
  [
    "intersections that double",
    "passes|steps",
    () =>
      expr("$: a", {
        schema: chainedDefs(40, {}, (ref, n) => ({
          allOf: [ref, { anyOf: [{ required: [`l${n}`] }, { required: [`r${n}`] }] }],
        })),
      }),
  ],
  [
    "defaults that double",
    "steps",
    () =>
      expr("$: a", {
        schema: chainedDefs(40, { default: 1 }, (ref) => ({ properties: both(ref).properties, default: {} })),
      }),
  ],
  ["a schema object that doubles", "invalid_context", () => expr("$: a", { schema: schemaOfA(wrapped(40, {}, both)) })],
  [
    "30,000 patterns in a schema",
    "steps",
    () => expr("$: a", { schema: schemaOfA({ properties: keyed(30_000, (n) => ({ pattern: `\\p{L}{900}${n}` })) }) }),
  ],
];

export const inputs = ROWS.flatMap(([name, outcome, make]) =>
  ["wasm", "ts"].map((engine) => ({
    name: `${name} (${engine})`,
    outcome,
    run(timed) {
      const { source, ...options } = make();
      const program = timed(() => compile(source, { ...options, engine }));
      timed(() => program.evaluateJson('{"a":1}'));
      timed(() => [program.type, program.references]);
    },
  })),
);
