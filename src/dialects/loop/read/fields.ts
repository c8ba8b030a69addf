import type { YamlField } from "../../field.ts";
import { notOneOf } from "../messages/structure.ts";

/** What the id of a node, and an alias, looks like. */
export const NAME = /^[a-z][a-z0-9_]*$/;

/** The value of a key, unless it is null or blank: both count as absent. */
export function filled(mapping: YamlField | undefined, key: string): YamlField | undefined {
  const field = mapping?.given(key);
  return field?.text?.trim() === "" ? undefined : field;
}

/** Whether a key is absent or an empty list. A value of the wrong YAML type is not, since it has a report of its own. */
export function lacksItems(mapping: YamlField, key: string): boolean {
  const node = mapping.given(key)?.node;
  return node === undefined || (node.kind === "list" && node.items.length === 0);
}

/** The mappings in a list. Reports nothing, for a list whose YAML types the slot table checks. */
export function mappingsIn(list: YamlField | undefined): YamlField[] {
  return list?.node.kind === "list" ? list.items().filter(({ node }) => node.kind === "map") : [];
}

/** A string that must be one of a few words. `noun` is what such a word is called. */
export function oneOf(field: YamlField | undefined, words: readonly string[], noun: string): string | undefined {
  const word = field?.string();
  if (word === undefined || words.includes(word)) return word;
  field?.report(notOneOf(word, words, noun));
  return undefined;
}
