import type { Schema } from "../types/schema.ts";
import { elementSchema, hasBranches, hasOnly, soleBranch } from "../types/schema-graph.ts";
import type { Value } from "../value/value.ts";
import type { Guard } from "./nodes.ts";

const guardSchemas = /* @__PURE__ */ new WeakMap<Schema, Record<string, Schema>>();

/** A value that a program takes from its context along a path that is known when compiling. */
export class Place {
  /** The keywords that decide what lies below, if the value can be followed without conforming all of it. */
  readonly #steps: Schema | undefined;
  #isWhole: boolean;

  constructor(
    readonly schema: Schema,
    readonly parent?: Place,
    readonly required = false,
    /** Only a declared property has one; an element or a map's value that is missing stays missing. */
    readonly fallback?: Value,
  ) {
    this.#steps = steppable(schema);
    this.#isWhole = this.#steps === undefined;
  }

  get isWhole(): boolean {
    return this.#isWhole;
  }

  /** Whether something above has been conformed whole, and this value with it. */
  get isCovered(): boolean {
    let above = this.parent;
    while (above && !above.#isWhole) above = above.parent;
    return above !== undefined;
  }

  /** Reads of one place get the same schema, which is how an engine knows that it may read the place once. */
  get guard(): Guard {
    const { schema, required, fallback } = this;
    const whole = this.#isWhole;
    const hasOwnDefault = fallback === schema.default;
    if (whole && hasOwnDefault) return { schema, required, whole };
    const variants = guardSchemas.get(schema) ?? {};
    guardSchemas.set(schema, variants);
    const { types, minItems, maxItems } = this.#steps ?? {};
    const variant = whole ? "wholeWithoutDefault" : hasOwnDefault ? "outline" : "outlineWithoutDefault";
    variants[variant] ??= whole ? { allOf: [schema] } : { types, minItems, maxItems, default: fallback };
    return { schema: variants[variant], required, whole };
  }

  useWhole(): void {
    this.#isWhole = true;
  }

  /** A default can make an empty object truthy, unless a required key has made it so already. */
  useTruth(): void {
    const { required, properties } = this.#steps ?? {};
    if (!required?.size && properties && hasDefault(properties)) this.useWhole();
  }

  field(key: string): Place | undefined {
    const declared = this.#steps?.properties?.get(key);
    const schema = declared ?? this.#steps?.additionalProperties;
    return schema && new Place(schema, this, this.#steps?.required?.has(key), declared?.default);
  }

  element(index: number): Place | undefined {
    return this.#below(this.#steps && elementSchema(this.#steps, index));
  }

  /** Any element of a list. Anything else that is iterated is used whole. */
  eachElement(): Place | undefined {
    if (this.#isOnly("array") && !this.#steps?.prefixItems) return this.#below(this.#steps?.items);
    this.useWhole();
    return undefined;
  }

  /** Any element of a list, or any value of a map. */
  computed(): Place | undefined {
    const isMap = this.#isOnly("object") && !this.#steps?.properties?.size;
    return isMap ? this.#below(this.#steps?.additionalProperties) : this.eachElement();
  }

  #isOnly(container: "array" | "object"): boolean {
    return this.#steps?.types?.every((name) => name === container || name === "null") ?? false;
  }

  #below(schema: Schema | undefined): Place | undefined {
    return schema && new Place(schema, this);
  }
}

/** Remembered, since a template may test one wide object many thousands of times. */
const withDefaults = /* @__PURE__ */ new WeakMap<ReadonlyMap<string, Schema>, boolean>();

function hasDefault(properties: ReadonlyMap<string, Schema>): boolean {
  const found = withDefaults.get(properties) ?? [...properties.values()].some((member) => member.default !== undefined);
  withDefaults.set(properties, found);
  return found;
}

/** The core fills defaults in place, so elements that may get one are compared before any is read. */
function comparesContainers({ uniqueItems, items, prefixItems }: Schema): boolean {
  const holdsScalars = !prefixItems && items?.types?.every((name) => name !== "array" && name !== "object");
  return uniqueItems === true && (items ?? prefixItems) !== undefined && !holdsScalars;
}

/** An array or object schema with no branches, looking through a reference or a null beside it. */
function steppable(schema: Schema): Schema | undefined {
  if (!hasBranches(schema)) {
    const isContainer = schema.types?.some((name) => name === "array" || name === "object");
    return isContainer && !schema.enum && !comparesContainers(schema) ? schema : undefined;
  }
  if (schema.allOf?.length === 1 && hasOnly(schema, "allOf")) return steppable(schema.allOf[0]);
  const branches = hasOnly(schema, "anyOf") || hasOnly(schema, "oneOf") ? (schema.anyOf ?? schema.oneOf) : undefined;
  const sole = branches?.length === 2 ? soleBranch(branches) : undefined;
  const isWrapper = sole && branches?.every((branch) => branch === sole || hasOnly(branch, "types"));
  const inner = isWrapper ? steppable(sole) : undefined;
  if (!inner?.types || inner.types.includes("null")) return undefined;
  return { ...inner, types: [...inner.types, "null"] };
}
