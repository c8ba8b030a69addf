import fc from "fast-check";
import { expect, test } from "vitest";
import { conform, environment, parseJson } from "../../src/index.ts";
import { engines, outcome, tagged } from "../support/cases.ts";

const pick = fc.constantFrom;
const THEN = "then";
const KEYS = ["a", "b", "k"];
const keyed = (member) =>
  fc.record(Object.fromEntries(KEYS.map((key) => [key, member])), { requiredKeys: [], noNullPrototype: true });
const some = (keywords, ...requiredKeys) => fc.record(keywords, { requiredKeys, noNullPrototype: true });
const scalar = pick(null, 1, 2.5, "x", "y", true);
const shallow = { maxDepth: 3, depthIdentifier: "nesting" };

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    shallow,
    scalar,
    { arbitrary: keyed(tie("value")), weight: 2 },
    fc.array(tie("value"), { maxLength: 2 }),
  ),
}));

const { schema, object } = fc.letrec((tie) => {
  const [inner, branch] = [tie("schema"), tie("object")];
  const rarely = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
  const leaf = pick(
    ...[{}, { type: "integer" }, { type: "string" }, { type: ["number", "null"] }, { const: "x" }, { const: "y" }],
    ...[{ type: "integer", default: 7 }, { type: "number", default: 8 }, { type: "object" }],
  );
  const branches = fc.array(fc.oneof(shallow, leaf, { arbitrary: branch, weight: 4 }), { minLength: 2, maxLength: 3 });
  return {
    object: some(
      {
        type: pick("object"),
        properties: keyed(inner),
        required: fc.subarray(KEYS, { maxLength: 1 }),
        additionalProperties: rarely(fc.oneof(pick(false), leaf)),
        patternProperties: rarely(leaf.map((member) => ({ "^b": member }))),
      },
      "type",
      "properties",
    ),
    schema: fc.oneof(
      shallow,
      { arbitrary: leaf, weight: 4 },
      branch,
      some({ type: pick("array"), items: inner, prefixItems: fc.tuple(leaf), contains: rarely(leaf) }, "type"),
      fc.tuple(pick("anyOf", "anyOf", "oneOf", "allOf"), branches).map(([keyword, list]) => ({ [keyword]: list })),
      fc.tuple(branches, leaf).map(([anyOf, unevaluatedProperties]) => ({ anyOf, unevaluatedProperties })),
      fc.tuple(branch, branch, branch).map(([own, test, yes]) => ({ ...own, if: test, [THEN]: yes })),
    ),
  };
});

const union = fc.tuple(pick("anyOf", "oneOf"), object, object).map(([keyword, ...list]) => ({ [keyword]: list }));
const SOURCES = [
  ...[
    "p",
    "p.a",
    "[p.a, p.k]",
    "p.a.b",
    "[p][0].b",
    "p.a[0]",
    "map(p.a ?? [], x => x.k)",
    "p.k == 'x' ? p.a : null",
  ].map((one) => [`$: ${one}`, "expr"]),
  ...["p.a.b", "has(p.b)", "size(p)", "p.a == p.b", "p[p.k]"].map((one) => [one, "cel"]),
  ["{{ range .p }}{{ json . }}{{ end }}", "template"],
];

test("under any schema, both engines and conform agree, and an expression's result has its type", () => {
  const counts = { valid: 0, results: 0, refusals: 0 };
  // A record with few members is far more often valid.
  const sparse = fc.dictionary(pick(...KEYS), value, { maxKeys: 2, noNullPrototype: true });
  const values = fc.array(fc.oneof(keyed(value), sparse, sparse), { minLength: 10, maxLength: 10 });
  const property = fc.property(fc.oneof(object, union, schema), values, (written, records) => {
    const environments = engines.map((engine) => environment({ schema: written, root: "p", engine }));
    const conformed = records.map((record) => outcome(() => environments[0].conform(record)));
    counts.valid += conformed.filter(({ code }) => !code).length;
    for (const [source, syntax] of SOURCES) {
      const programs = environments.map((one) => outcome(() => one.compile(source, { syntax })).value);
      if (!programs[0]) continue;
      expect(programs.map((program) => program.engine)).toEqual(engines);
      for (const [at, record] of records.entries()) {
        const json = JSON.stringify(record);
        const [core, ts] = programs.map((program) => outcome(() => program.evaluateJson(json)));
        expect([source, json, ts]).toEqual([source, json, core]);
        if (source === "$: p")
          expect(core.code ?? tagged(core.value)).toEqual(
            conformed[at].code ?? tagged(JSON.stringify(conformed[at].value)),
          );
        counts[core.code ? "refusals" : "results"]++;
        if (!core.code && syntax === "expr" && !JSON.stringify(written).includes("default"))
          expect([source, json, outcome(() => conform(programs[0].type, parseJson(core.value))).code]).toEqual([
            source,
            json,
            undefined,
          ]);
      }
    }
  });
  fc.assert(property, { seed: 14, numRuns: 80 });
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(50);
});
