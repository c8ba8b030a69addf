// Rules that are built to defeat the index, or to harm the others. Each set is matched on the core, on the TS engine and
// on JS values. Its first rule is an honest one, which must match whatever the others do.

import { deepStrictEqual } from "node:assert";
import { environment, parseJson } from "slotwise";
import { joined, list, MIB, text, times } from "./makers.js";

const record = (members) => `{"ok":true,${members}}`;
const RUNAWAY = (n) => `xs.all(a, xs.all(b, xs.all(c, a + b + c > -${n})))`;
const MILLION = () => ({ constants: { allowed: times(1e6, (n) => `user-${n}`) } });
const STRINGS = { type: "object", properties: { ok: {} }, additionalProperties: { type: "string" } };

/** Both halves have one hash under the usual multiplier of 31, so all these keys do. */
const colliding = (n) => times(17, (bit) => ((n >> bit) & 1 ? "Aa" : "BB")).join("");

/** Name, the limit in the last error or "passes", the rules, the record, how many of them match, and options. */
const ROWS = [
  [
    "100,000 rules with one shared first term",
    "passes",
    () => times(99_999, (n) => `kind == 'a' && n + ${n} == 7`),
    () => record('"kind":"a","n":0'),
    1,
  ],
  [
    "100,000 copies of one rule",
    "passes",
    () => times(99_999, () => "kind == 'a'"),
    () => record('"kind":"a"'),
    99_999,
  ],
  [
    "100,000 keys that collide under a common hash",
    "passes",
    () => times(99_999, (n) => `key == '${colliding(n)}'`),
    () => record(`"key":"${colliding(5)}"`),
    1,
  ],
  [
    "100,000 rules that each read a key of their own",
    "missing_key",
    () => times(99_999, (n) => `k${n} == 1`),
    () => record('"k5":1'),
    1,
  ],
  [
    "20,000 rules whose data each breaks the schema",
    "invalid_context",
    () => times(20_000, (n) => `k${n} == 'a'`),
    () => record(joined(20_000, (n) => `"k${n}":1`)),
    0,
    () => ({ schema: STRINGS }),
  ],
  [
    "a million values in one `in`",
    "passes",
    () => ["user in allowed"],
    () => record('"user":"user-999999"'),
    1,
    MILLION,
  ],
  [
    "a million values that 1,000 rules name",
    "passes",
    () => times(1000, (n) => `tenant == ${n % 500} && user in allowed`),
    () => record('"tenant":499,"user":"user-7"'),
    2,
    MILLION,
  ],
  [
    "lists that would multiply",
    "passes",
    () => times(1000, (n) => times(8, (key) => `k${key} in [${times(100, (at) => at + n)}]`).join(" && ")),
    () => record(joined(8, (key) => `"k${key}":0`)),
    1,
  ],
  [
    "100,000 elements that each hit 10,000 rules",
    "passes",
    () => times(10_000, (n) => `xs.exists(x, x in [1, ${n + 2}])`),
    () => record(`"xs":${list(100_000, "1")}`),
    10_000,
  ],
  [
    "100,000 rising numbers under 10,000 orderings",
    "passes",
    () => times(10_000, (n) => `xs.exists(x, x > ${n})`),
    () => record(`"xs":[${joined(100_000, String)}]`),
    10_000,
  ],
  [
    "10,000 parts of 8 MB of text",
    "steps",
    () => times(10_000, (n) => `body.contains('aaa${n}aaa')`),
    () => record(`"body":${text(8 * MIB, "a")}`),
    undefined,
  ],
  [
    "50,000 rules that each have an output of their own",
    "passes",
    () => times(50_000, (n) => ({ when: `n == ${n}`, output: { id: n, next: "$: n + 1", text: "$: n * 2" } })),
    () => record('"n":49999'),
    1,
  ],
  ["a runaway rule", "ruleSteps", () => [RUNAWAY(1), "size(xs) > 0"], () => record(`"xs":${list(1000, "1")}`), 1],
  ["10,000 runaway rules", "steps", () => times(10_000, RUNAWAY), () => record(`"xs":${list(1000, "1")}`), 0],
  [
    "10,000 outputs of 4 MB",
    "steps",
    () => times(10_000, () => ({ when: "true", output: "$: body" })),
    () => record(`"body":${text(4 * MIB)}`),
    undefined,
  ],
  [
    "10,000 rules that need the TS engine",
    "passes",
    () => times(10_000, (n) => `uint(n) + ${n}u == 7u`),
    () => record('"n":0'),
    1,
  ],
];

const METHODS = {
  "the core": ["wasm", (set, json) => () => set.matchJson(json)],
  "the TS engine": ["ts", (set, json) => () => set.matchJson(json)],
  "JS values": [
    "ts",
    (set, json, value = parseJson(json)) =>
      () =>
        set.match(value),
  ],
};

export const inputs = ROWS.flatMap(([name, outcome, rules, json, matching, options = () => ({})]) =>
  Object.entries(METHODS).map(([method, [engine, prepare]]) => ({
    name: `${name}, on ${method}`,
    outcome,
    run(timed) {
      const pairs = ["ok", ...rules()].map((rule, n) => [`r${n}`, rule]);
      const set = timed(() => environment({ ...options(), engine }).rules(pairs));
      const { matches, errors } = timed(prepare(set, json()));
      deepStrictEqual([set.engine, matches[0]?.id], [engine, "r0"]);
      if (matching !== undefined) deepStrictEqual(matches.length - 1, matching);
      if (errors.length > 0) throw errors.at(-1).error;
    },
  })),
);
