// Completion and hover in a rule set. A word is put at the cursor, and the slot that comes to hold it is the one asked about.
import { type Environment, environment, type Syntax } from "slotwise";
import { type Completion, complete, type Hover, hover, type TextRange } from "slotwise/editor";
import { dataOf, nodeAt, slotOf } from "../../src/document/convert.ts";
import type { YamlNode, YamlScalar } from "../../src/document/nodes.ts";
import { readDocuments } from "../../src/document/read.ts";
import { SYNTAXES } from "../../src/program/options.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import type { SlotText, Span } from "../../src/source/span.ts";
import { isObject } from "../../src/value/kind.ts";
import type { Draft } from "../protocol.ts";
import { FILE, schemaOf } from "./draft.ts";

const PROBE = "slotwise_probe";

interface RuleSlot {
  /** With the probe in it, unlike `source`. */
  readonly probed: SlotText;
  readonly source: string;
  readonly offset: number;
  readonly environment: Environment;
}

export function completeInRules(draft: Draft): Completion | undefined {
  const slot = slotAtCursor(draft);
  if (!slot) return undefined;
  const found = complete(slot.environment, slot.source, slot.offset);
  const span = aroundProbe(slot, found);
  const written = slot.probed.locate(span);
  const items = found.items.flatMap((item) => {
    const edit = slot.probed.rewrite({ span, text: item.insert });
    // An item that would need the whole scalar in new quotes is left out.
    return edit.span.start === written.start && edit.span.end === written.end ? { ...item, insert: edit.text } : [];
  });
  return { ...inFile(slot, found), items };
}

export function hoverInRules(draft: Draft): Hover | undefined {
  const slot = slotAtCursor(draft);
  const found = slot && hover(slot.environment, slot.source, slot.offset);
  return found && { ...found, ...inFile(slot, found) };
}

function aroundProbe({ offset }: RuleSlot, { from, to }: TextRange): Span {
  return { start: Math.min(from, offset), end: Math.max(to, offset) + PROBE.length };
}

function inFile(slot: RuleSlot, range: TextRange): TextRange {
  const { start, end } = slot.probed.locate(aroundProbe(slot, range));
  return { from: start, to: end - PROBE.length };
}

function slotAtCursor(draft: Draft): RuleSlot | undefined {
  const text = draft.source.slice(0, draft.cursor) + PROBE + draft.source.slice(draft.cursor);
  const { file, documents } = readDocuments(text, FILE, DEFAULT_LIMITS, { holds: "shape" });
  const root = documents.at(0)?.root;
  for (const { value: rule } of root?.kind === "map" ? root.entries.values() : []) {
    const condition = probedIn(rule.kind === "map" ? nodeAt(rule, ["when"]) : rule);
    const scalar = condition ?? probedIn(nodeAt(rule, ["output"]));
    if (!scalar) continue;
    const data = dataOf(rule);
    const { syntax: named, constants } = isObject(data) ? data : {};
    const syntax: Syntax | undefined = condition ? "cel" : SYNTAXES.find((known) => known === named);
    const probed = slotOf(scalar, file, "");
    return {
      probed,
      source: probed.text.replace(PROBE, ""),
      offset: probed.text.indexOf(PROBE),
      environment: environment({ schema: schemaOf(draft), syntax, constants: isObject(constants) ? constants : {} }),
    };
  }
  return undefined;
}

function probedIn(node: YamlNode | undefined): YamlScalar | undefined {
  if (!node) return undefined;
  if (node.kind === "scalar") return typeof node.value === "string" && node.value.includes(PROBE) ? node : undefined;
  const children = node.kind === "list" ? node.items : Array.from(node.entries.values(), ({ value }) => value);
  return children.map(probedIn).find(Boolean);
}
