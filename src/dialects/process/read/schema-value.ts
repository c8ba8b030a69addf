// A schema as it is written may hold what slotwise cannot know, and what genroc ignores. This gives the data that the
// schema reader should see.

import { hasUncheckedPart } from "../../../document/convert.ts";
import { LISTED_NAMES } from "../../../source/names.ts";
import { once } from "../../../source/once.ts";
import { keepOrder, mayBeIndex, setOwn } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import type { YamlField } from "../../field.ts";
import { requiredUndeclared } from "../warnings/messages.ts";

const ONE_SCHEMA = ["items", "additionalProperties"];
const NAMED_SCHEMAS = ["properties", "$defs"];
const LISTED_SCHEMAS = ["anyOf", "oneOf"];
const TEXT_RULES = ["enum", "minLength", "maxLength"];

export class SchemaValues {
  /** The schemas whose values pass every check. */
  readonly unchecked = new Set<ValueObject>();
  /** The schemas of type `object` that declare no key, each with its `type` field. */
  readonly keyless = new Map<ValueObject, YamlField>();

  /** Given the names in the root's `$defs`, where a directive may be hiding others. */
  constructor(readonly onlyKnownDefs?: ReadonlySet<string>) {}

  /** In `config_schema`, a name in `required` is left alone, since there it is an error not to declare it. */
  schema(field: YamlField, isConfig = false): Value {
    const { node } = field;
    if (node.kind !== "map") return node.isUnchecked ? this.#anything() : field.value();
    const schema: Record<string, Value | undefined> = {};
    if (node.isUnchecked) this.unchecked.add(schema);
    for (const [keyword, member] of field.entries()) {
      if (keyword.startsWith("x-")) continue;
      if (!this.#isUnknown(keyword, member)) setOwn(schema, keyword, this.#keyword(keyword, member, isConfig));
      else if (keyword !== "description") this.unchecked.add(schema);
    }
    const properties = field.get("properties");
    if (properties?.node.isUnchecked) schema.additionalProperties ??= this.#anything();
    // A string that a resolver gives fits any rule about its text.
    if (field.get("default")?.node.hasUnknownText) for (const keyword of TEXT_RULES) delete schema[keyword];
    const mayDeclareMore = node.isUnchecked || properties?.node.isUnchecked;
    if (Array.isArray(schema.required) && !isConfig && !mayDeclareMore) schema.required = declaredRequired(field);
    const type = field.get("type");
    if (type && isKeyless(schema)) this.keyless.set(schema, type);
    return schema;
  }

  /** A mapping from names to schemas. */
  named(field: YamlField, isConfig = false): Value {
    if (field.node.kind !== "map") return field.node.isUnchecked ? {} : field.value();
    const named: Record<string, Value> = {};
    for (const [name, member] of field.entries()) setOwn(named, name, this.schema(member, isConfig));
    const keys = [...field.keys()];
    if (keys.some(mayBeIndex)) keepOrder(named, keys);
    return named;
  }

  #keyword(keyword: string, field: YamlField, isConfig: boolean): Value {
    if (ONE_SCHEMA.includes(keyword)) return this.schema(field, isConfig);
    if (NAMED_SCHEMAS.includes(keyword)) return this.named(field, isConfig);
    const isList = LISTED_SCHEMAS.includes(keyword) && field.node.kind === "list";
    return isList ? field.items().map((item) => this.schema(item, isConfig)) : field.value();
  }

  /** Whether the schema cannot be understood without knowing more about this keyword's value. */
  #isUnknown(keyword: string, field: YamlField): boolean {
    const { node, text } = field;
    if (ONE_SCHEMA.includes(keyword) || keyword === "properties") return false;
    if (keyword === "$defs" || LISTED_SCHEMAS.includes(keyword)) return node.isUnchecked === true;
    if (hasUncheckedPart(node)) return true;
    if (keyword === "$ref" && this.onlyKnownDefs?.has(text?.replace("#/$defs/", "") ?? "") === false) return true;
    if (keyword === "enum" || keyword === "required") return field.items().some((item) => item.node.hasUnknownText);
    return (keyword === "type" || keyword === "$ref") && node.hasUnknownText === true;
  }

  #anything(): ValueObject {
    const schema = {};
    this.unchecked.add(schema);
    return schema;
  }
}

/** genroc demands only those of the `required` keys that are among the properties beside them. */
function declaredRequired(schema: YamlField): Value {
  const items = schema.get("required")?.items() ?? [];
  const properties = schema.get("properties");
  const hasFault = items.some(({ text }) => text === undefined) || (properties && properties.node.kind !== "map");
  const known = once(() => [...(properties?.keys() ?? [])]);
  const kept = items.filter((item, index) => {
    if (hasFault || properties?.get(item.text ?? "")) return true;
    item.report(requiredUndeclared(item.text ?? "", index < LISTED_NAMES ? known() : []));
    return false;
  });
  return kept.map((item) => item.value());
}

function isKeyless(schema: ValueObject): boolean {
  const saysMore = ["properties", "additionalProperties", "$ref", ...LISTED_SCHEMAS];
  return [schema.type].flat().includes("object") && saysMore.every((keyword) => schema[keyword] === undefined);
}
