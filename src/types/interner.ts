import { KEYWORD_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { writeJson } from "../value/json-writer.ts";
import type { Value } from "../value/value.ts";
import type { Schema } from "./schema.ts";
import { LIST_KEYWORDS, SINGLE_KEYWORDS } from "./schema-graph.ts";

/** Below this, and where one recurs, a schema counts as equal only to itself. */
const MAX_DEPTH = 32;

/** Gives schemas that say the same thing one object, so that they can be compared by identity. */
export class SchemaInterner {
  readonly #serials = new Map<Schema, number>();
  readonly #interned = new Map<Schema, Schema>();
  readonly #byText = new Map<string, Schema>();

  /** A number for this very object. */
  serial(schema: Schema): number {
    const serial = this.#serials.get(schema) ?? this.#serials.size;
    this.#serials.set(schema, serial);
    return serial;
  }

  intern(schema: Schema, budget: Budget, depth = 0): Schema {
    const known = this.#interned.get(schema);
    if (known || depth > MAX_DEPTH) return known ?? schema;
    this.#interned.set(schema, schema);
    const text = textOf(schema, (part) => this.serial(this.intern(part, budget, depth + 1)));
    budget.spend(KEYWORD_STEPS + text.length);
    const equal = this.#byText.get(text) ?? schema;
    this.#byText.set(text, equal);
    this.#interned.set(schema, equal);
    return equal;
  }
}

function textOf(schema: Schema, serialOf: (part: Schema) => number): string {
  const {
    annotations: _,
    unsupported,
    pattern,
    properties,
    patternProperties,
    required,
    conditionalKeys,
    choice,
    ...others
  } = schema;
  const keywords: Record<string, Value | Schema | readonly Schema[] | undefined> = others;
  for (const keyword of SINGLE_KEYWORDS) if (schema[keyword]) keywords[keyword] = serialOf(schema[keyword]);
  for (const keyword of LIST_KEYWORDS) if (schema[keyword]) keywords[keyword] = schema[keyword].map(serialOf);
  return writeJson({
    // Each schema among them has just been replaced by its number.
    ...(keywords as Record<string, Value>),
    unsupported: unsupported?.problem.message,
    pattern: pattern?.source,
    properties: properties && Array.from(properties, ([key, member]) => [key, serialOf(member)]),
    patternProperties:
      patternProperties && Array.from(patternProperties, ([key, member]) => [key.source, serialOf(member)]),
    required: required && [...required],
    conditionalKeys: conditionalKeys && [...conditionalKeys],
    choice: choice?.map((cases) => cases.map((one) => [serialOf(one.test), serialOf(one.schema), one.defaults])),
  });
}
