import { isNumeric, isWhole, numberText } from "../../../value/number.ts";
import type { YamlField } from "../../field.ts";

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

/** The items of a list that are mappings. */
export function mappingsIn(list: YamlField | undefined): YamlField[] {
  return list?.items().filter(({ node }) => node.kind === "map") ?? [];
}

/** A whole number. */
export function countOf(field: YamlField | undefined): number | undefined {
  const value = field?.node.kind === "scalar" ? field.node.value : undefined;
  return isNumeric(value) && isWhole(value) ? Number(numberText(value)) : undefined;
}
