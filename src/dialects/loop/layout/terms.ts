// What a Loop adds to the rows of a layout, and the rows that recur.

import type { Code } from "../../../source/codes.ts";
import type { YamlField } from "../../field.ts";
import { type KeyRows, type Layout, layoutBuilders, type MappingLayout, type StringLayout } from "../../layout.ts";
import { DURATION } from "../rules/durations.ts";
import type { ScopeName } from "../tables/roots.ts";

/** `typed` keeps the type of a direct reference, `text` always gives a string, and `path` is a reference without braces. */
export type SlotSurface = "typed" | "text" | "path" | "condition";

/** What a slot is for, where that brings rules of its own. */
export type SlotRole = "check" | "collection" | "laneFilter" | "eventFilter" | "inputMapping" | "stopWhen" | "failOnly";

export interface SlotTraits {
  readonly surface: SlotSurface;
  readonly role?: SlotRole;
  /** Every string at any depth of the value is a slot. */
  readonly isTree?: boolean;
  /** The slot may also be written as a mapping, with its text under this key. */
  readonly longForm?: string;
}

export interface LoopTraits {
  /** Without it, a value is never a template, whatever braces it holds. */
  readonly slot?: SlotTraits;
  /** What the slots from here down may read. */
  readonly scope?: ScopeName;
  /** Evaluation relies on this value, so a fault of this row stops it. Any other fault only fails lint. */
  readonly isNeeded?: boolean;
  /** If the key is missing, its mapping is marked, and not the first line of the node. */
  readonly marksMapping?: boolean;
  /** For a mapping of which only one key counts. */
  readonly chosenKey?: (mapping: YamlField) => string | undefined;
}

export type LoopLayout = Layout<LoopTraits>;
export type LoopMapping = MappingLayout<LoopTraits>;
export type LoopKeys = KeyRows<LoopTraits>;
type StringOptions = Partial<StringLayout<LoopTraits>>;

export const { any, boolean, string, integer, number, list, either, mapping, map } =
  layoutBuilders<LoopTraits>("warning");

export const NEEDED = { isNeeded: true } as const;
export const VALUES: SlotTraits = { surface: "typed", isTree: true };

/** A key that must be given, and the code for leaving it out or giving a value that it does not take. */
export function required(code: Code = "invalid_definition") {
  return { required: true, code } as const;
}

/** One of some words. */
export function choice(doc: string, words: string, more?: StringOptions): StringLayout<LoopTraits> {
  return string(doc, { values: words.split(" "), ...more });
}

/** One of some words, where CompozyOS publishes any other too. */
export function usualChoice(doc: string, words: string): StringLayout<LoopTraits> {
  return choice(doc, words, { code: "enum_mismatch" });
}

export function duration(doc: string, code: Code = "duration_invalid", more?: StringOptions): LoopLayout {
  const wanted = "a duration above 0, in ns, us, ms, s, m or h";
  return string(doc, { pattern: DURATION, wanted, example: "1h30m", code, typeCode: code, ...more });
}

export function text(doc: string, role?: SlotRole, more?: StringOptions): LoopLayout {
  return string(doc, { slot: { surface: "text", role }, ...NEEDED, ...more });
}

export function condition(doc: string, role?: SlotRole, more?: StringOptions): StringLayout<LoopTraits> {
  return string(doc, { slot: { surface: "condition", role }, ...NEEDED, ...more });
}

/** A free-form mapping whose strings are all slots. */
export function values(doc: string, more?: Partial<LoopMapping>): LoopLayout {
  return map(doc, undefined, { slot: VALUES, ...more });
}

export function strings(doc: string): LoopLayout {
  return list(doc, string(doc));
}

/** A node to go on with, which must be the target of one of this node's edges. */
export function successor(doc: string, code: Code, more?: StringOptions): LoopLayout {
  return string(doc, { refersTo: "successor", code, ...more });
}
