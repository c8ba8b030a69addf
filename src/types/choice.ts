// How a program tells which branches of a union are left for a value: by tags first, and then by required keys.

import type { Value } from "../value/value.ts";
import { type Alternative, requiresKey } from "./alternatives.ts";
import type { Case, Schema } from "./schema.ts";
import { ANYTHING, hasOnly } from "./schema-graph.ts";
import { commonTags, discriminators, type Tags, tagsOf, tagTest } from "./tags.ts";
import { valueKey } from "./value-key.ts";

/** What one branch asks of the members that are read. Branches that agree have the very same object. */
export type Demand = Omit<Case, "test">;

export interface Branch {
  readonly schemas: Alternative;
  readonly demand: Demand;
}

/**
 * A field that no slot reads must not fail a record, so each list of cases is looser than the one before. If even the
 * tags match no branch, a value that is only compared may fit any of them, and one that is handed on is refused.
 */
export function choiceAmong(branches: readonly Branch[], isHandedOn: boolean): Case[][] {
  const tags = branches.map(({ schemas }) => tagsOf(schemas));
  const keys = discriminators(tags);
  const cases = (testOf: (schemas: Alternative, own: Tags) => Schema): Case[] =>
    branches.map(({ schemas, demand }, at) => ({ ...demand, test: testOf(schemas, tags[at]) }));
  const byKeys = (isRequired: (schemas: Alternative, key: string) => boolean): Case[] => {
    const required = telling(
      branches.map(({ schemas }) => requiredKeys(schemas).filter((key) => isRequired(schemas, key))),
    );
    return branches.map(({ demand }, at) => {
      const { properties, required: requiredTags = [] } = tagTest(tags[at], unsharedTags(tags, at));
      return { ...demand, test: { properties, required: new Set([...requiredTags, ...required[at]]) } };
    });
  };
  const hasDefaulted = branches.some(({ schemas }) => requiredKeys(schemas).some((key) => !requiresKey(schemas, key)));
  const last: Case[] = isHandedOn
    ? [{ test: ANYTHING, schema: { ...tagTest(commonTags(tags), keys), anyOf: [] }, defaults: 0 }]
    : Array.from(new Set(branches.map(({ demand }) => demand)), (demand) => ({ ...demand, test: ANYTHING }));
  const byOneTag = keys.size === 1 ? casesByTag(branches, tags, [...keys][0]) : undefined;
  if (byOneTag) {
    // Listing the tags of the branches that ask least would only lead to what a value with any other tag gets.
    const least = isHandedOn ? undefined : last.find((one) => last.every((other) => asksNoMore(one, other)));
    return least ? [byOneTag.filter(({ schema }) => schema !== least.schema), [least]] : [byOneTag, last];
  }
  return [
    byKeys(() => true),
    ...(hasDefaulted ? [byKeys(requiresKey)] : []),
    ...(keys.size > 0 ? [cases((_, own) => tagTest(own, keys))] : []),
    last,
  ];

  function unsharedTags(all: readonly Tags[], at: number): Set<string> {
    return new Set([...all[at].keys()].filter((key) => keys.has(key) || all.some((other) => !other.has(key))));
  }
}

/** Whether two cases differ at most in that the first requires no key. */
function asksNoMore({ schema, defaults }: Demand, other: Demand): boolean {
  const [own, others] = [schema.properties, other.schema.properties];
  return (
    [schema, other.schema].every((one) => hasOnly(one, "partial", "properties", "required")) &&
    !schema.required?.size &&
    defaults === other.defaults &&
    own?.size === others?.size &&
    [...(own ?? [])].every(([key, member]) => others?.get(key) === member)
  );
}

function requiredKeys(schemas: Alternative): string[] {
  return [...new Set(schemas.flatMap((schema) => [...(schema.required ?? [])]))];
}

/** Each list without the keys that are in all of them, which tell no branch from another. */
function telling(lists: readonly (readonly string[])[]): string[][] {
  const counts = new Map<string, number>();
  for (const key of lists.flat()) counts.set(key, (counts.get(key) ?? 0) + 1);
  return lists.map((list) => list.filter((key) => counts.get(key) !== lists.length));
}

/** One case for each demand, if the value of one tag always decides which holds. That is the usual union. */
function casesByTag(branches: readonly Branch[], tags: readonly Tags[], key: string): Case[] | undefined {
  const demands = new Map<string, Demand>();
  const values = new Map<Demand, Value[]>(branches.map(({ demand }) => [demand, []]));
  for (const [at, { demand }] of branches.entries()) {
    const tag = tags[at].get(key);
    if (!tag?.required) return undefined;
    for (const value of tag.values) {
      const known = demands.get(valueKey(value));
      if (known && known !== demand) return undefined;
      if (!known) values.get(demand)?.push(value);
      demands.set(valueKey(value), demand);
    }
  }
  return Array.from(values, ([demand, list]) => ({
    ...demand,
    test: tagTest(new Map([[key, { values: list, required: true }]])),
  }));
}
