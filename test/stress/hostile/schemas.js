// Schemas that try to take too much with conditions, unevaluated members, references and patterns.

import { compile } from "slotwise";
import { chainedDefs, joined, list, nested, schemaOfA, text, times, wideObject } from "./makers.js";

const keyed = (count, make) => Object.fromEntries(times(count, make));
const THEN = "then";
const condition = (test, yes, no) => ({ if: test, [THEN]: yes, else: no });
const object = (properties, more) => ({ type: "object", properties, ...more });
const tagged = (n, more) => object({ kind: { const: `k${n}` }, ...more }, { required: ["kind"] });
const integer = { type: "integer" };

/** Name, the limit or code that refuses it or "passes", and the source, the schema and the value of `a`. */
const ROWS = [
  [
    "conditions that each use the one before three times",
    "passes",
    () => ["$: a", chainedDefs(80, integer, (ref) => condition(ref, ref, ref)), "1"],
  ],
  [
    "such conditions on the way",
    "passes",
    () => [
      "$: a.n",
      chainedDefs(80, object({ n: integer }), (ref) => ({ ...object({ n: {} }), ...condition(ref, ref, ref) })),
      '{"n":1}',
    ],
  ],
  [
    "conditions 50,000 deep",
    "sourceDepth|steps",
    () => ["$: a", chainedDefs(50_000, integer, (ref) => condition(ref, true, false)), "1"],
  ],
  [
    "5,000 conditions over one wide object",
    "steps",
    () => {
      const wide = object(keyed(20_000, (n) => [`k${n}`, integer]));
      return ["$: a", schemaOfA({ allOf: times(5000, () => condition(wide, true, true)) }), "{}"];
    },
  ],
  [
    "20,000 dependencies for each element",
    "steps",
    () => [
      "$: a",
      schemaOfA({ items: { dependentRequired: keyed(20_000, (n) => [`k${n}`, ["x"]]) } }),
      list(1e5, "{}"),
    ],
  ],
  [
    "unevaluated properties at each of 80 doubling levels",
    "passes",
    () => [
      "$: a",
      chainedDefs(80, object({ n: integer }), (ref) => ({
        anyOf: [ref, { allOf: [ref], minProperties: 1 }],
        unevaluatedProperties: false,
      })),
      '{"n":1}',
    ],
  ],
  [
    "unevaluated properties of a wide object, 100 times",
    "steps",
    () => [
      "$: a",
      schemaOfA({ allOf: times(100, (n) => ({ minProperties: n, unevaluatedProperties: integer })) }),
      wideObject(1e6),
    ],
  ],
  [
    "unevaluated items as deep as data may be",
    "passes|dataDepth|limit_exceeded",
    () => [
      "$: a",
      schemaOfA({ anyOf: [{ contains: { $ref: "#/properties/a" } }, integer], unevaluatedItems: false }),
      nested(990, "[", "1", "]"),
    ],
  ],
  [
    "a cycle through a condition",
    "invalid_schema",
    () => ["$: a", schemaOfA(condition({ $ref: "#/properties/a" }, true, true)), "1"],
  ],
  [
    "a cycle through anchors",
    "invalid_schema",
    () => [
      "$: a",
      schemaOfA({ $ref: "#x", $defs: { x: { $anchor: "x", $ref: "#y" }, y: { $anchor: "y", not: { $ref: "#x" } } } }),
      "1",
    ],
  ],
  [
    "100,000 references by $id",
    "passes|steps",
    () => [
      "$: a",
      schemaOfA({
        $ref: "d0",
        $defs: keyed(100_001, (n) => [`d${n}`, { $id: `d${n}`, ...(n < 1e5 && { $ref: `d${n + 1}` }) }]),
      }),
      "1",
    ],
  ],
  [
    "5,000 patterns for each of many keys",
    "steps",
    () => ["$: a", schemaOfA({ patternProperties: keyed(5000, (n) => [`^x${n}$`, integer]) }), wideObject(1e5)],
  ],
  [
    "5,000 patterns for each of many reads",
    "steps",
    () => [
      times(20_000, (n) => `$: a.y${n}`),
      schemaOfA({
        type: "object",
        patternProperties: keyed(5000, (n) => [`^x${n}$`, integer]),
        additionalProperties: integer,
      }),
      "{}",
    ],
  ],
  [
    "a thousand lookaheads over a long text",
    "steps",
    () => ["$: a", schemaOfA({ pattern: `^${"(?!.*y)".repeat(1000)}` }), text(4e6)],
  ],
  [
    "lookaheads within lookaheads",
    "invalid_schema",
    () => ["$: a", schemaOfA({ pattern: `^${nested(1500, "(?=", "a", ")")}` }), '"a"'],
  ],
  [
    "1,000 branches that disagree, for each element",
    "passes|steps",
    () => [
      "$: map(a, x => x.n)",
      schemaOfA({ items: { oneOf: times(1000, (n) => tagged(n, { n: { minimum: n } })) } }),
      list(1e6, '{"kind":"k999","n":999}'),
    ],
  ],
  [
    "1,000 branches that disagree, for each of many reads",
    "steps",
    () => [
      times(1000, (n) => `$: a.f${n}`),
      schemaOfA({ oneOf: times(1000, (n) => tagged(n, { [`f${n}`]: integer })) }),
      '{"kind":"k1"}',
    ],
  ],
  [
    "unions that double on the way",
    "passes",
    () => [
      `$: a${".l".repeat(40)}`,
      chainedDefs(40, integer, (ref) => ({
        anyOf: [tagged(0, { l: ref }), tagged(1, { l: { anyOf: [ref, { type: "null" }] } })],
      })),
      '{"kind":"k1"}',
    ],
  ],
  [
    "twenty unions side by side",
    "passes",
    () => [
      "$: a.n",
      schemaOfA({
        allOf: times(20, (n) => ({ anyOf: [object({ n: { minimum: -n } }), object({ n: { maximum: n } })] })),
      }),
      '{"n":0}',
    ],
  ],
  [
    "a copy with defaults on each turn, all kept",
    "steps|outputLength",
    () => [
      "$: map(a.xs, x => map(a.xs, y => a.o))[0][0].d",
      schemaOfA(object({ xs: { type: "array" }, o: object({ d: { default: 1 } }) }, { required: ["xs"] })),
      `{"xs":${list(20_000, "1")},"o":{${joined(20, (n) => `"k${n}":1`)}}}`,
    ],
  ],
];

export const inputs = ROWS.flatMap(([name, outcome, make]) =>
  ["wasm", "ts"].map((engine) => ({
    name: `${name} (${engine})`,
    outcome,
    run(timed) {
      const [source, schema, value] = make();
      const program = timed(() => compile(source, { schema, engine }));
      timed(() => program.evaluateJson(`{"a":${value}}`));
    },
  })),
);
