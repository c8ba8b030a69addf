// The words in which the slot table is written.

import type { YamlField } from "../../field.ts";
import type { ScopeName } from "./roots.ts";

/** `typed` keeps the type of a direct reference, `text` always gives a string, and `path` is a reference without braces. */
export type Surface = "typed" | "text" | "path" | "condition";

/** What a slot is for, where that brings rules of its own. */
export type Role = "check" | "collection" | "laneFilter" | "eventFilter" | "inputMapping" | "stopWhen" | "failOnly";

export type Layout = SlotLayout | MappingLayout | ListLayout | typeof LITERAL;

interface Common {
  /** Holds from here down. */
  readonly scope?: ScopeName;
  /** A value of another YAML type is the orchestrator's business, and draws no error. */
  readonly isLoose?: boolean;
}

export interface SlotLayout extends Common {
  /** A `tree` is every string at any depth of mappings and lists. */
  readonly form: "slot" | "tree";
  readonly surface: Surface;
  readonly role?: Role;
  /** The slot may also be written as a mapping, with its text under this key. */
  readonly longForm?: string;
}

export interface MappingLayout extends Common {
  readonly form: "mapping";
  readonly fields: Readonly<Record<string, Layout>>;
  /** For every other key. Without it, other keys hold no slots. */
  readonly rest?: Layout;
  /** Reports what is wrong with the mapping's keys. It may give the one key that counts. */
  readonly inspect?: (mapping: YamlField) => string | undefined;
}

export interface ListLayout extends Common {
  readonly form: "list";
  readonly item: Layout;
}

/** Never a template, whatever braces it holds. */
export const LITERAL = { form: "literal" } as const;

export function slot(surface: Surface, options: Partial<SlotLayout> = {}): SlotLayout {
  return { form: "slot", surface, ...options };
}

export function tree(surface: Surface): SlotLayout {
  return { form: "tree", surface };
}

export function mapping(fields: MappingLayout["fields"], options: Partial<MappingLayout> = {}): MappingLayout {
  return { form: "mapping", fields, ...options };
}

export function list(item: Layout, options: Common = {}): ListLayout {
  return { form: "list", item, ...options };
}

/** The layout one step down, whether or not the document has anything there. */
export function layoutBelow(layout: Layout, step: string | number): Layout {
  switch (layout.form) {
    case "tree":
      return layout;
    case "list":
      return layout.item;
    case "mapping":
      return Object.hasOwn(layout.fields, step) ? layout.fields[step] : (layout.rest ?? LITERAL);
    default:
      return LITERAL;
  }
}
