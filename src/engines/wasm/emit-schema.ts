import { Kind } from "../../../assembly/shared/layout.ts";
import { Accepts, SchemaRule } from "../../../assembly/shared/schema-rules.ts";
import type { Guard } from "../../ir/nodes.ts";
import { TYPE_NAMES } from "../../types/keywords.ts";
import type { Case, Keyword, Pattern, Schema, TypeName } from "../../types/schema.ts";
import { ANYTHING, hasDefaultFor, hasOnly, listsKeys } from "../../types/schema-graph.ts";
import { branchTests } from "../../types/tags.ts";
import { compareNumbers, isNumeric } from "../../value/number.ts";
import { sortText } from "../../value/text.ts";
import type { Value } from "../../value/value.ts";
import type { Constants } from "./constants.ts";
import { Address, type Sections, WORD_SIZE, type Word } from "./sections.ts";

/** What the core's address for a violation stands for. */
export interface Requirement {
  readonly schema: Schema;
  readonly keyword: Keyword;
  /** The key that `required` asks for. */
  readonly key?: string;
}

interface EmittedRule {
  readonly words: readonly [SchemaRule, Word, Word];
  readonly keyword?: Keyword;
  readonly key?: string;
}

const ACCEPTS: Record<TypeName, Accepts> = {
  null: Accepts.Null,
  boolean: Accepts.Boolean,
  integer: Accepts.Integer,
  number: Accepts.Number,
  string: Accepts.String,
  array: Accepts.Array,
  object: Accepts.Object,
};

const BOUNDS = [
  ["minimum", SchemaRule.Minimum],
  ["maximum", SchemaRule.Maximum],
  ["exclusiveMinimum", SchemaRule.ExclusiveMinimum],
  ["exclusiveMaximum", SchemaRule.ExclusiveMaximum],
  ["multipleOf", SchemaRule.MultipleOf],
] as const;

const COUNTS = [
  ["minLength", SchemaRule.MinLength],
  ["maxLength", SchemaRule.MaxLength],
  ["minItems", SchemaRule.MinItems],
  ["maxItems", SchemaRule.MaxItems],
  ["minProperties", SchemaRule.MinProperties],
  ["maxProperties", SchemaRule.MaxProperties],
] as const;

/** More than any value has. */
const MAX_COUNT = 2 ** 31 - 1;

const KINDS: Record<TypeName, readonly Kind[]> = {
  null: [Kind.Null],
  boolean: [Kind.False, Kind.True],
  integer: [Kind.Int],
  number: [Kind.Int, Kind.NumberText],
  string: [Kind.String],
  array: [Kind.Array],
  object: [Kind.Object],
};

/** A bit for each kind of value that the guard passes for its kind alone. */
function plainKinds({ schema, whole }: Guard): number {
  const types = schema.types ?? TYPE_NAMES;
  const isPlain = (name: TypeName): boolean =>
    whole ? hasOnly(schema, "types") : name !== "array" || schema.minItems === undefined;
  return types.filter(isPlain).reduce((bits, name) => KINDS[name].reduce((all, kind) => all | (1 << kind), bits), 0);
}

/** Writes schemas as the rules that the core runs. Each is written once, from a queue, so cycles and depth are free. */
export class SchemaWriter {
  /** By offset in the image. */
  readonly requirements = new Map<number, Requirement>();
  readonly patterns: Pattern[] = [];
  readonly #addresses = new Map<Schema, Address>();
  readonly #guards = new Map<string, Address>();
  readonly #numbers = new Map<Schema, number>();
  readonly #sections: Sections;
  readonly #constants: Constants;

  constructor(sections: Sections, constants: Constants) {
    this.#sections = sections;
    this.#constants = constants;
  }

  schema(schema: Schema): Address {
    const address = this.#addresses.get(schema) ?? new Address("data");
    this.#addresses.set(schema, address);
    return address;
  }

  /** Equal guards share an address, which lets equal reads share a register. */
  guard(guard: Guard | undefined, key?: string): Address | undefined {
    if (!guard) return undefined;
    const { schema, whole, required, fills = false, hides } = guard;
    if (!this.#numbers.has(schema)) this.#numbers.set(schema, this.#numbers.size);
    const identity = `${this.#numbers.get(schema)} ${whole} ${required} ${key}`;
    const address =
      this.#guards.get(identity) ??
      this.#sections.addData([
        this.schema(schema),
        Number(whole),
        Number(required),
        plainKinds(guard),
        Number(fills),
        Number(hides !== undefined),
      ]);
    this.#guards.set(identity, address);
    if (required) this.requirements.set(address.offset, { schema, keyword: "required", key });
    return address;
  }

  pattern(pattern: Pattern): [number, number] {
    return [this.patterns.push(pattern) - 1, pattern.size];
  }

  finish(): void {
    // A Map's iterator also visits the entries that are added on the way.
    for (const [schema, address] of this.#addresses) this.#write(schema, address);
  }

  #write(schema: Schema, address: Address): void {
    const entries = hasOnly(schema, "types")
      ? []
      : [
          ...this.#valueRules(schema),
          ...this.#arrayRules(schema),
          ...this.#objectRules(schema),
          ...this.#combinedRules(schema),
        ];
    const kinds = schema.types?.reduce((bits, name) => bits | ACCEPTS[name], 0);
    const accepts = (kinds ?? Accepts.Anything) | (listsKeys(schema) ? Accepts.ListsKeys : 0);
    this.#sections.addData([accepts, schema.default === undefined ? 0 : this.#constants.data(schema.default)], address);
    if (kinds !== undefined) this.requirements.set(address.offset, { schema, keyword: "types" });
    for (const { words, keyword, key } of entries) {
      if (keyword) this.requirements.set(this.#sections.data.length * WORD_SIZE, { schema, keyword, key });
      this.#sections.addData(words);
    }
    this.#sections.addData([SchemaRule.End]);
  }

  *#valueRules(schema: Schema): Generator<EmittedRule> {
    if (schema.unsupported) {
      const { kind } = schema.unsupported;
      yield { keyword: "unsupported", words: [SchemaRule.Unsupported, kind ? ACCEPTS[kind] : Accepts.Anything, 0] };
    }
    if (schema.enum) yield { keyword: "enum", words: [SchemaRule.Enum, ...this.#allowed(schema.enum)] };
    for (const [keyword, rule] of BOUNDS) {
      const bound = schema[keyword];
      if (bound !== undefined) yield { keyword, words: [rule, this.#constants.literal(bound), 0] };
    }
    for (const [keyword, rule] of COUNTS) {
      const count = schema[keyword];
      if (count !== undefined) yield { keyword, words: [rule, Math.min(count, MAX_COUNT), 0] };
    }
    if (schema.pattern) yield { keyword: "pattern", words: [SchemaRule.Pattern, ...this.pattern(schema.pattern)] };
    if (schema.uniqueItems) yield { keyword: "uniqueItems", words: [SchemaRule.UniqueItems, 0, 0] };
  }

  *#arrayRules({
    prefixItems = [],
    items,
    contains,
    minContains = 1,
    maxContains = MAX_COUNT,
  }: Schema): Generator<EmittedRule> {
    for (const [position, item] of prefixItems.entries())
      yield { words: [SchemaRule.PrefixItem, position, this.schema(item)] };
    if (items) yield { words: [SchemaRule.Items, prefixItems.length, this.schema(items)] };
    if (contains)
      yield {
        keyword: "contains",
        words: [SchemaRule.Contains, this.schema(contains), this.#list([minContains, maxContains])],
      };
  }

  *#objectRules(schema: Schema): Generator<EmittedRule> {
    const {
      required = [],
      properties,
      patternProperties = [],
      additionalProperties,
      propertyNames,
      conditionalKeys,
    } = schema;
    for (const key of required)
      yield {
        keyword: "required",
        key,
        words: [SchemaRule.Required, this.#constants.data(key), Number(hasDefaultFor(schema, key))],
      };
    for (const [key, member] of properties ?? [])
      yield { words: [SchemaRule.Property, this.#constants.data(key), this.schema(member)] };
    if (propertyNames)
      yield { keyword: "propertyNames", words: [SchemaRule.PropertyNames, this.schema(propertyNames), 0] };
    for (const [pattern, member] of patternProperties)
      yield { words: [SchemaRule.PatternProperty, this.schema({ pattern }), this.schema(member)] };
    if (additionalProperties)
      yield {
        words: [
          SchemaRule.AdditionalProperties,
          this.#keys(properties?.keys() ?? []),
          this.schema(additionalProperties),
        ],
      };
    if (conditionalKeys) yield { words: [SchemaRule.ConditionalKeys, this.#keys(conditionalKeys), 0] };
  }

  *#combinedRules(schema: Schema): Generator<EmittedRule> {
    const { allOf = [], anyOf, oneOf, not, ifTrue = ANYTHING, ifFalse = ANYTHING, choice } = schema;
    for (const part of allOf) yield { words: [SchemaRule.AllOf, this.schema(part), 0] };
    if (anyOf) yield { keyword: "anyOf", words: [SchemaRule.AnyOf, ...this.#branches(anyOf)] };
    if (oneOf) yield { keyword: "oneOf", words: [SchemaRule.OneOf, ...this.#branches(oneOf)] };
    if (not) yield { keyword: "not", words: [SchemaRule.Not, this.schema(not), 0] };
    if (schema.if) yield { words: [SchemaRule.If, this.schema(schema.if), this.#schemas([ifTrue, ifFalse])] };
    if (choice)
      yield {
        words: [
          SchemaRule.Choice,
          this.#list(choice.map((cases) => this.#list(cases.map((one) => this.#case(one))))),
          0,
        ],
      };
    if (schema.unevaluatedItems)
      yield { words: [SchemaRule.Unevaluated, this.schema(schema.unevaluatedItems), Kind.Array] };
    if (schema.unevaluatedProperties)
      yield { words: [SchemaRule.Unevaluated, this.schema(schema.unevaluatedProperties), Kind.Object] };
  }

  #case({ test, schema, defaults }: Case): Address {
    return this.#sections.addData([this.schema(test), this.schema(schema), defaults]);
  }

  #keys(keys: Iterable<string>): Address {
    return this.#list(sortText([...keys]).map((key) => this.#constants.data(key)));
  }

  /** Numbers and strings go last and in order, for a binary search. The number is where they begin. */
  #allowed(values: readonly Value[]): [Address, number] {
    const numbers = values.filter(isNumeric).sort(compareNumbers);
    const strings = sortText(values.filter((value) => typeof value === "string"));
    const others = values.filter((value) => !isNumeric(value) && typeof value !== "string");
    const cells = [...others, ...numbers, ...strings].map((value) => this.#constants.literal(value));
    return [this.#list(cells), others.length];
  }

  #branches(branches: readonly Schema[]): [Address, Address] {
    const { tests, anyBranch } = branchTests(branches);
    return [this.#schemas(branches), this.#schemas([...tests, anyBranch])];
  }

  #schemas(schemas: readonly Schema[]): Address {
    return this.#list(schemas.map((schema) => this.schema(schema)));
  }

  #list(items: readonly Word[]): Address {
    return this.#sections.addData([items.length, ...items]);
  }
}
