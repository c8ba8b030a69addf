import { type Completion, complete, type Hover, hover } from "slotwise/editor";
import type { Draft } from "../protocol.ts";
import { environmentOf, FILE, serviceOf } from "./draft.ts";
import { completeInRules, hoverInRules } from "./rule-slots.ts";

export function completeAt(draft: Draft): Completion | undefined {
  const { mode, source, cursor } = draft;
  if (mode === "definition") return serviceOf(draft).complete(FILE, cursor);
  return mode === "rules" ? completeInRules(draft) : complete(environmentOf(draft), source, cursor, { syntax: mode });
}

export function hoverAt(draft: Draft): Hover | undefined {
  const { mode, source, cursor } = draft;
  if (mode === "definition") return serviceOf(draft).hover(FILE, cursor);
  return mode === "rules" ? hoverInRules(draft) : hover(environmentOf(draft), source, cursor, { syntax: mode });
}
