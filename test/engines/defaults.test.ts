import { expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { expectAgreement } from "../support/agreement.ts";

const object = (properties, rules = {}) => ({ type: "object", properties, ...rules });
const array = (items, rules = {}) => ({ type: "array", items, ...rules });
const withA = object({ a: { default: 4 } });
const needsA = object({ a: {}, b: { default: 5 } }, { required: ["a"] });
const union = { anyOf: [needsA, withA] };
const small = { ...withA, maxProperties: 0 };

test.each([
  ["a part, then the whole", "[v[0], v]", array(union), "[{}]", '[{"a":4},[{"a":4}]]'],
  ["the whole, then a part", "[v, v[0]]", array(union), "[{}]", '[[{"a":4}],{"a":4}]'],
  ["a field, then its object", "[v.o, v]", object({ o: small }), '{"o":{}}', '[{"a":4},{"o":{"a":4}}]'],
  ["an object, then its field", "[v, v.o]", object({ o: small }), '{"o":{}}', '[{"o":{"a":4}},{"a":4}]'],
  ["oneOf", "[v[0], v]", array({ oneOf: [needsA, withA] }), "[{}]", '[{"a":4},[{"a":4}]]'],
  ["uniqueItems", "[v[0], v]", array(withA, { uniqueItems: true }), '[{},{"a":4}]', '[{"a":4},[{"a":4},{"a":4}]]'],
  ["a union after another part of allOf", "v", { allOf: [withA, { anyOf: [needsA, object({})] }] }, "{}", '{"a":4}'],
  ["a union within a branch", "v", { ...withA, anyOf: [{ anyOf: [needsA, object({})] }] }, "{}", '{"a":4}'],
  [
    "two schemas for one field",
    "v",
    { allOf: [object({ o: withA }), object({ o: { anyOf: [needsA, object({})] } })] },
    '{"o":{}}',
    '{"o":{"a":4}}',
  ],
])("a default never changes what a value matches: %s", (_rule, source, v, value, expected) => {
  const [schema, json] = [object({ v }, { required: ["v"] }), `{"v":${value}}`];
  expectAgreement(`$: ${source}`, json, { schema });
  expect(compile(`$: ${source}`, { schema }).evaluateJson(json)).toBe(expected);
});
