// Writes the JSON Schema of each dialect, for yaml-language-server, from the layouts that tsc has just compiled.
// A schema passes every definition that lint does. Slots and the rules between keys are left to lint.
import { LOOP } from "../dist/modules/src/dialects/loop/layout/document.js";
import { PROCESS } from "../dist/modules/src/dialects/process/layout.js";
import { publish } from "./publish.js";

const JSON_TYPES = { list: "array", mapping: "object" };
const BOOLEAN_WORDS = "^(?:y|Y|yes|Yes|YES|on|On|ON|n|N|no|No|NO|off|Off|OFF)$";
const DIRECTIVE = "^\\s*\\$[A-Za-z][\\w-]*:(?:\\s|$)";

/** What each engine takes beyond the rows. */
const DIALECTS = {
  // A directive may stand for any value, and under `<<` for any key.
  process: { layout: PROCESS, textFor: () => DIRECTIVE, mergesDirectives: true },
  // CompozyOS reads null as a key that is left out.
  loop: { layout: LOOP, textFor: (type) => (type === "boolean" ? BOOLEAN_WORDS : undefined), takesNull: true },
};

function schemaOfDialect({ layout: root, textFor, takesNull, mergesDirectives }) {
  const names = new Map();
  const definitions = {};

  /** Each mapping is written once, which also ends the recursion of a sub-loop. */
  function referenceTo(layout) {
    if (!names.has(layout)) {
      const noun = (layout.noun ?? layout.otherwise.noun).replace(/^(?:an?|the|this) |'s|"/g, "").replaceAll(" ", "-");
      const name = `${noun}-${names.size}`;
      names.set(layout, name);
      definitions[name] = { title: layout.noun, ...describe(layout) };
    }
    return { $ref: `#/definitions/${names.get(layout)}` };
  }

  function schemaOf(layout) {
    return layout.type === "mapping" || layout.type === "variants" ? referenceTo(layout) : describe(layout);
  }

  function describe(layout) {
    const { type, doc: description } = layout;
    if (type === "any") return { description };
    if (type === "either") return { description, anyOf: layout.options.map(schemaOf) };
    if (type === "variants") return { description, ...variantsOf(layout) };
    const mayBeNull = takesNull && !layout.required;
    const pattern = type === "string" ? layout.pattern?.source : textFor(type);
    const types = new Set([JSON_TYPES[type] ?? type, ...(pattern ? ["string"] : []), ...(mayBeNull ? ["null"] : [])]);
    return {
      description,
      type: types.size > 1 ? [...types] : [...types][0],
      pattern,
      minimum: layout.minimum,
      maximum: layout.maximum,
      ...(layout.nonEmpty && { [{ string: "minLength", list: "minItems", mapping: "minProperties" }[type]]: 1 }),
      ...(layout.values && choicesOf(layout, mayBeNull)),
      ...(type === "list" && { items: schemaOf(layout.item) }),
      ...(type === "mapping" && membersOf(layout)),
    };
  }

  /** Where other words pass too, the choices are only offered. */
  function choicesOf({ values, takesOthers, code }, mayBeNull) {
    const choices = { enum: mayBeNull ? [...values, null] : values };
    return takesOthers || code === "enum_mismatch" ? { anyOf: [choices, { type: "string" }] } : choices;
  }

  function membersOf({ keys, otherKeys, rest, refused = {} }) {
    const rows = Object.entries(keys);
    const notTaken = Object.keys(refused).filter((key) => !Object.hasOwn(keys, key));
    const isClosed = otherKeys !== "nothing" && otherKeys !== "warning";
    const required = rows.filter(([, row]) => row.required).map(([key]) => key);
    return {
      properties: Object.fromEntries(rows.map(([key, row]) => [key, schemaOf(row)])),
      // A refused key is a pattern, since an editor would offer a property.
      patternProperties: {
        ...Object.fromEntries(notTaken.map((key) => [`^${key}$`, takesNull ? { type: "null" } : false])),
        ...(otherKeys === "error" && { "^(?:x-|<<$)": {} }),
      },
      additionalProperties: isClosed ? false : rest && schemaOf(rest),
      ...(required.length > 0 && (mergesDirectives ? { if: { required: ["<<"] }, else: { required } } : { required })),
    };
  }

  function variantsOf({ key, variants, byPattern, otherwise }) {
    const cases = Object.entries(variants).map(([name, variant]) => [{ const: name }, variant]);
    if (byPattern) cases.push([{ type: "string", pattern: byPattern.pattern.source }, byPattern.layout]);
    const has = (tag) => ({ type: "object", properties: { [key]: tag }, required: [key] });
    return {
      allOf: [
        // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
        ...cases.map(([tag, variant]) => ({ if: has(tag), then: referenceTo(variant) })),
        { if: has({ anyOf: cases.map(([tag]) => tag) }), else: referenceTo(otherwise) },
      ],
    };
  }

  return { $schema: "http://json-schema.org/draft-07/schema#", ...describe(root), definitions };
}

for (const [name, dialect] of Object.entries(DIALECTS)) {
  publish(`schemas/${name}.json`, `${JSON.stringify(schemaOfDialect(dialect))}\n`);
}
