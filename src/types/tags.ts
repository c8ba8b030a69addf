// What tells the branches of a union apart at a glance: their kinds, and their tags, which are keys with an `enum`.

import { memoized, once } from "../source/once.ts";
import type { Value } from "../value/value.ts";
import { TYPE_NAMES } from "./keywords.ts";
import type { Schema, TypeName } from "./schema.ts";
import { hasDefaultFor } from "./schema-graph.ts";
import { distinctValues, sharedValues, valueKey } from "./value-key.ts";

export interface Tag {
  readonly values: readonly Value[];
  /** Required, and with no default to stand in. */
  readonly required: boolean;
}

export type Tags = ReadonlyMap<string, Tag>;

/** What every value of a schema has. */
interface Outline {
  readonly types: readonly TypeName[];
  readonly values?: readonly Value[];
  /** Worked out on first use, since the schemas of members may lead back here. */
  tags(): Tags;
}

/** No real union needs more to tell its branches apart, and a longer list is no tag but data. */
const MAX_TAGS = 8;
const MAX_VALUES = 256;

const outlineOf = /* @__PURE__ */ memoized((schema: Schema): Outline => {
  const own = { types: schema.types ?? TYPE_NAMES, values: short(schema.enum), tags: () => ownTags(schema) };
  const unions = [schema.anyOf, schema.oneOf].flatMap((branches) =>
    branches ? anyOutline(branches.map(outlineOf)) : [],
  );
  return allOutline([own, ...(schema.allOf ?? []).map(outlineOf), ...unions]);
});

function short(values: readonly Value[] | undefined): readonly Value[] | undefined {
  return values && values.length <= MAX_VALUES ? values : undefined;
}

const ownTags = /* @__PURE__ */ memoized((schema: Schema): Tags => {
  const found = [...(schema.properties ?? [])].flatMap(([key, member]) => {
    const { values } = outlineOf(member);
    const required = schema.required?.has(key) === true && !hasDefaultFor(schema, key);
    return values ? [[key, { values, required }] as const] : [];
  });
  return sharpest(found);
});

function sharpest(tags: readonly (readonly [string, Tag])[]): Tags {
  return new Map(tags.toSorted(([, left], [, right]) => left.values.length - right.values.length).slice(0, MAX_TAGS));
}

function allOutline(parts: readonly Outline[]): Outline {
  const lists = parts.flatMap(({ values }) => (values ? [values] : []));
  return {
    types: TYPE_NAMES.filter((name) => parts.every(({ types }) => admits(types, name))),
    values: lists.length > 0 ? lists.reduce(sharedValues) : undefined,
    tags: once(() => allTags(parts.map((part) => part.tags()))),
  };
}

function admits(types: readonly TypeName[], name: TypeName): boolean {
  return types.includes(name) || (name === "integer" && types.includes("number"));
}

function allTags(parts: readonly Tags[]): Tags {
  const tags = new Map<string, Tag>();
  for (const [key, tag] of parts.flatMap((part) => [...part])) {
    const { values, required } = tags.get(key) ?? tag;
    tags.set(key, {
      values: values === tag.values ? values : sharedValues(values, tag.values),
      required: required || tag.required,
    });
  }
  return sharpest([...tags]);
}

function anyOutline(branches: readonly Outline[]): Outline {
  const lists = branches.map(({ types, values }) => values ?? (types.join() === "null" ? [null] : undefined));
  return {
    types: TYPE_NAMES.filter((name) => branches.some(({ types }) => types.includes(name))),
    values: lists.every((list) => list !== undefined) ? short(distinctValues(lists.flat())) : undefined,
    tags: once(() => commonTags(branches.filter(({ types }) => types.includes("object")).map((one) => one.tags()))),
  };
}

/** The tags that every branch has, each with the values of all. */
export function commonTags(branches: readonly Tags[]): Tags {
  const common = [...(branches[0]?.keys() ?? [])].flatMap((key) => {
    const tags = branches.flatMap((branch) => branch.get(key) ?? []);
    if (tags.length < branches.length) return [];
    const values = distinctValues(tags.flatMap((tag) => tag.values));
    return [[key, { values, required: tags.every((tag) => tag.required) }] as const];
  });
  return new Map(common);
}

/** The tags of a value that keeps the own keywords of all these schemas. */
export function tagsOf(schemas: readonly Schema[]): Tags {
  return allTags(schemas.map(ownTags));
}

/** The keys that are a tag of several branches, and not with the same values in all of those. */
export function discriminators(branches: readonly Tags[]): Set<string> {
  const valuesByKey = new Map<string, string>();
  const keys = new Set<string>();
  for (const [key, { values }] of branches.flatMap((branch) => [...branch])) {
    const text = valueKey(values);
    if ((valuesByKey.get(key) ?? text) !== text) keys.add(key);
    valuesByKey.set(key, text);
  }
  return keys;
}

/** The schema that tests just these tags, or those among them that have one of `keys`. */
export function tagTest(tags: Tags, keys?: ReadonlySet<string>): Schema {
  const kept = [...tags].filter(([key]) => keys?.has(key) ?? true);
  if (kept.length === 0) return {};
  return {
    properties: new Map(kept.map(([key, { values }]) => [key, { enum: values }])),
    required: new Set(kept.flatMap(([key, { required }]) => (required ? key : []))),
  };
}

/** How to tell which branch of a union a value was meant for, so that a message can name the field at fault. */
export interface BranchTests {
  /** One for each branch. A value that fails it cannot match that branch. */
  readonly tests: readonly Schema[];
  /** Says what is wrong with a value that passes none of them: its kind, or its discriminator. */
  readonly anyBranch: Schema;
}

export const branchTests = /* @__PURE__ */ memoized((branches: readonly Schema[]): BranchTests => {
  const parts = branches.map(outlineOf);
  const keys = discriminators(parts.map((part) => part.tags()));
  const testOf = ({ types, tags }: Outline): Schema => {
    const stated = types.filter((name) => name !== "integer" || !types.includes("number"));
    return { types: branches.length > 0 ? stated : undefined, ...(keys.size > 0 && tagTest(tags(), keys)) };
  };
  return { tests: parts.map(testOf), anyBranch: testOf(anyOutline(parts)) };
});
