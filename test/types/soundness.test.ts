import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, conform, parseJson } from "../../src/index.ts";
import { usageOf } from "../../src/languages/expr/calls.ts";
import { callsOf, exprRows } from "../support/calls.ts";
import { engines, outcome, tagged } from "../support/cases.ts";
import { boolean, integer, listOf, mapOf, nullable, number, record, string } from "./support.ts";

const line = record({ n: number, "k?": { ...integer, minimum: 0, default: 2 }, "s?": string });
const schema = record(
  {
    i: integer,
    n: { ...number, maximum: 100 },
    s: { enum: ["k", "n"] },
    b: boolean,
    "oi?": integer,
    "os?": nullable(string),
    mixed: { type: ["integer", "string", "null"] },
    u: {},
    line,
    "maybe?": nullable(line),
    lines: listOf(line),
    "some?": { ...listOf(integer), minItems: 1 },
    rates: mapOf(number),
    either: { anyOf: [record({ s: string }), record({ k: integer, "n?": { ...number, default: 0.5 } }), string] },
    tree: { $ref: "#/$defs/tree" },
  },
  { $defs: { tree: record({ k: integer, "next?": { $ref: "#/$defs/tree" } }) } },
);

const pick = fc.constantFrom;
const [whole, decimal, text] = [fc.integer({ min: -2, max: 3 }), pick(0, 1, -2.5, 0.1, 99), pick("", "k", "é")];
const anything = pick(null, 1, 1.5, "k", true, [], { k: "?" });
const optional = (fields, ...requiredKeys) => fc.record(fields, { requiredKeys });
// Undeclared keys hold anything, under names that other schemas declare.
const lineValue = optional({ n: decimal, k: fc.nat(3), s: text, next: anything }, "n");
const context = optional(
  {
    i: whole,
    n: decimal,
    s: pick("k", "n"),
    b: fc.boolean(),
    mixed: fc.oneof(whole, text, pick(null)),
    u: anything,
    line: lineValue,
    lines: fc.array(lineValue, { maxLength: 2 }),
    rates: optional({ k: decimal, n: decimal }),
    either: fc.oneof(
      optional({ s: text, k: anything, n: anything }, "s"),
      optional({ k: whole, s: pick(1, null) }, "k"),
      text,
    ),
    tree: optional({ k: whole, n: anything, next: fc.record({ k: whole, s: anything }) }, "k"),
    oi: whole,
    os: fc.option(text),
    maybe: fc.option(lineValue),
    some: fc.array(whole, { minLength: 1, maxLength: 2 }),
  },
  ...schema.required,
);

const written = (write, ...parts) => fc.tuple(...parts).map((values) => `(${write(...values)})`);
const literal = pick("0", "1", "-1", "1.5", "2.0", '"k"', "true", "null");
const path = pick(
  ...Object.keys(schema.properties),
  ...["line.k", "line.s", "maybe.k", "maybe.n", "lines[0].k", "lines[i].n", "some[i]", "rates[s]", "rates.k"],
  ...["either.k", "either.n", "either.s", "tree.next", "tree.next.k"],
);
const operator = pick("+", "+", "-", "*", "/", "%", "<", "==", "!=", "&&", "||", "??", "??");

// Most forms are aimed at a kind, so that many pass; `any` strays into them all, so that many are near misses.
const { any } = fc.letrec((tie) => {
  const nested = (...forms) => fc.oneof({ maxDepth: 3, depthIdentifier: "expression" }, ...forms);
  const [value, numeric, test, holder, list] = ["any", "numeric", "test", "holder", "list"].map(tie);
  const narrowed = (use) =>
    written(
      (p, is, to, no) => `${p} ${is} ${to} ? ${use(p)} : ${no}`,
      path,
      pick("==", "!="),
      pick("null", "null", "1", '"k"'),
      numeric,
    );
  return {
    numeric: nested(
      pick("i", "n", "line.k", "1", "0.5"),
      written((a, op, b) => `${a} ${op} ${b}`, numeric, pick("+", "-", "*", "/", "%"), numeric),
      written((a, b) => `${a} ?? ${b}`, path, numeric),
      written((a, b) => `round(${a}, ${b})`, numeric, pick("0", "2", "35")),
      narrowed((p) => `-${p}`),
    ),
    test: nested(
      pick("b", "oi != null", "maybe == null"),
      written((a, op, b) => `${a} ${op} ${b}`, path, pick("==", "!="), fc.oneof(literal, path)),
      written((a, op, b) => `${a} ${op} ${b}`, test, pick("&&", "||"), test),
      written((p, guard) => `${p} ${guard} ${p} < 1`, path, pick("!= null &&", "== null ||", "!= null ||")),
      written((a) => `!(${a})`, test),
    ),
    holder: nested(
      pick("line", "maybe", "either", "tree", "rates", "lines[0]", "find(lines, l => l.n > 0)"),
      written((a, b) => `${a} ?? ${b}`, holder, holder),
      written((c, a, b) => `${c} ? ${a} : ${b}`, test, holder, holder),
      written((a) => `{k: ${a}}`, value),
    ),
    list: nested(
      pick("lines", "some ?? []", "[]", "filter(lines, l => l.k > 0)", "sortBy(lines, l => l.n)"),
      written((a, b) => `[${a}, ${b}]`, value, holder),
      written((xs, name, body) => `map(${xs}, (${name}, at) => ${body})`, list, pick("line", "i", "oi"), value),
    ),
    any: nested(
      fc.oneof(path, literal),
      ...[numeric, test, holder, list],
      written((a, key) => `${a}${key}`, holder, pick(".k", ".n", ".s", ".next", "[s]")),
      written((a, key) => `(${a})${key}`, list, pick("[0]", "[i]", "[1].k")),
      written((a, op, b) => `${a} ${op} ${b}`, value, operator, value),
      written((c, a, b) => `${c} ? ${a} : ${b}`, test, value, value),
    ),
  };
});
const slot = fc.oneof(
  { arbitrary: any.map((expr) => `$: ${expr}`), weight: 5 },
  any.map((expr) => `<\${${expr}}>`),
);

function isExcused(error, source) {
  const { message } = error.diagnostics[0];
  // An unknown value is checked when the program runs, as with no schema.
  const isOfUnknown = error.code === "type_mismatch" && /\bu\b/.test(source);
  return (
    error.code === "division_by_zero" ||
    /number of places|cannot read this string|to replace is empty/.test(message) ||
    isOfUnknown
  );
}

function evaluate(program, source, json) {
  try {
    return program.evaluateJson(json);
  } catch (error) {
    if (!error.diagnostics || !isExcused(error, source)) throw error;
    return JSON.stringify({ failed: error.code });
  }
}

/** Gives how many of the sources passed the checker. */
function countSound(sources, numRuns) {
  let passed = 0;
  const property = fc.property(sources, fc.array(context, { minLength: 4, maxLength: 4 }), (source, contexts) => {
    const programs = engines.map((engine) => outcome(() => compile(source, { schema, engine })).value);
    if (!programs[0]) return;
    passed++;
    expect(programs.map((program) => program.engine)).toEqual(engines);
    for (const json of contexts.map((value) => JSON.stringify(value))) {
      const [first, second] = programs.map((program) => evaluate(program, source, json));
      expect(tagged(first)).toEqual(tagged(second));
      if (!first.startsWith('{"failed"')) conform(programs[0].type, parseJson(first));
    }
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 4), numRuns });
  return passed;
}

test("an expression that passes the checker gives a value of its type, on both engines", () => {
  expect(countSound(slot, 1000)).toBeGreaterThan(400);
});

const FITTING = {
  number: ["n", "i", "line.k", "n / 3", "oi ?? 1"],
  integer: ["i", "1", "line.k"],
  string: ["s", '"1.5"', 'os ?? "2"'],
  boolean: ["b", "oi != null"],
  null: ["null"],
  object: ["rates", "line", "{k: i}"],
  array: [
    "lines",
    "some ?? []",
    "[n, i]",
    "[s, i]",
    "[oi]",
    "[[i], [s]]",
    "[lines]",
    "[]",
    "filter(lines, l => l.k > 0)",
    "sortBy([either], e => 1)",
  ],
};
const OF_ELEMENT = { number: ["x", "x.n", "at"], string: ["x", 'x.s ?? ""'], boolean: ["x != null", "at > 0"] };

function argumentOf({ takes = ["number", "string"], isLambda }) {
  const fitting = takes.flatMap((kind) => [...FITTING[kind], ...(isLambda ? OF_ELEMENT[kind] : [])]);
  return fc.oneof({ arbitrary: pick(...fitting), weight: 6 }, path);
}

test.each(exprRows.map((row) => [usageOf(row), row]))("%s gives a value of its type", (_usage, row) => {
  const calls = callsOf(row, argumentOf).map((call) => `$: ${call}`);
  expect(countSound(calls, 60)).toBeGreaterThan(3);
});
