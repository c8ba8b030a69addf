import type { Span } from "../../source/span.ts";
import { hoverInSlot, nameAt } from "../hover.ts";
import type { Hover } from "../types.ts";
import { typeOfRow } from "./complete.ts";
import type { Folder } from "./folder.ts";
import type { OutlineNode } from "./outline.ts";
import type { ParsedFile } from "./parsed-file.ts";
import { type DefinitionSlot, slotsAt } from "./slots.ts";

type Explained = Omit<Hover, "from" | "to"> & { readonly span: Span };

export function hoverInFile(folder: Folder, file: ParsedFile, at: number): Hover | undefined {
  const [slot] = slotsAt(folder.check(file), file.name, at);
  const found = slot ? inSlot(slot, at) : (onKey(file.keyAt(at)) ?? onVariant(file.scalarAt(at)));
  if (!found) return undefined;
  const { span, ...said } = found;
  return { ...file.offsets().range(span), ...said };
}

function inSlot({ text, checker }: DefinitionSlot, at: number): Explained | undefined {
  const { names } = checker.check(text.text);
  const located = names.map((use) => ({ ...use, span: text.locate(use.span) }));
  const use = nameAt(located, at);
  const hover = use && hoverInSlot(checker, text.text, names[located.indexOf(use)].span.start);
  if (!hover) return undefined;
  const { from, to, ...said } = hover;
  return { ...said, span: text.locate({ start: from, end: to }) };
}

function onKey(entry: OutlineNode | undefined): Explained | undefined {
  const { row, keySpan } = entry ?? {};
  return row && keySpan && { span: keySpan, type: typeOfRow(row), description: row.doc };
}

/** The type of an action, or the kind of a node. */
function onVariant(value: OutlineNode | undefined): Explained | undefined {
  const { row, mappingRow } = value?.parent ?? {};
  if (!value || !mappingRow || row?.type !== "variants" || row.key !== value.key) return undefined;
  return { span: value.node.span, type: mappingRow.noun, description: mappingRow.doc };
}
