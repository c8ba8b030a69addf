import type { DataLocation } from "../source/diagnostic.ts";
import { childAddress, type Path } from "../source/path.ts";
import type { SlotText, SourceFile, Span, TextEdit } from "../source/span.ts";
import { keepOrder, mayBeIndex } from "../value/kind.ts";
import type { Shape } from "../value/shape.ts";
import type { Value } from "../value/value.ts";
import type { YamlNode, YamlScalar } from "./nodes.ts";
import { rewriteScalar } from "./rewrite.ts";

/** A node as data. Numbers keep their spelling, and keys their order. */
export function dataOf(node: YamlNode): Value {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return node.items.map(dataOf);
  const object = Object.fromEntries(Array.from(node.entries.values(), ({ key, value }) => [key, dataOf(value)]));
  const keys = [...node.entries.keys()];
  if (keys.some(mayBeIndex)) keepOrder(object, keys);
  return object;
}

class ScalarSlot implements SlotText {
  readonly text: string;
  // Bound, so that a caller may spread a slot into another.
  readonly locate = (span: Span): Span => this.scalar.locate(span);
  readonly rewrite = (edit: TextEdit): TextEdit => rewriteScalar(this.scalar, this.file.text, edit);

  constructor(
    readonly scalar: YamlScalar,
    readonly file: SourceFile,
    readonly address: string | undefined,
  ) {
    const { value, span } = scalar;
    this.text = typeof value === "string" ? value : file.text.slice(span.start, span.end);
  }
}

/** A scalar as the text of a slot. One that is not a string gives the text that was written. */
export function slotOf(scalar: YamlScalar, file: SourceFile, address: string): SlotText {
  return new ScalarSlot(scalar, file, address || undefined);
}

/** The node that a slot was written as. */
export function scalarOf(slot: SlotText): YamlScalar | undefined {
  return slot instanceof ScalarSlot ? slot.scalar : undefined;
}

/** All that was written for a slot, quotes or block header included. */
export function writtenSpan(slot: SlotText): Span {
  return scalarOf(slot)?.span ?? slot.locate({ start: 0, end: slot.text.length });
}

/** A node as a shape, in which every string is a slot with its own address. */
export function shapeOf(node: YamlNode, file: SourceFile, address: string): Shape<SlotText> {
  const below = (child: YamlNode, step: string | number): Shape<SlotText> =>
    shapeOf(child, file, childAddress(address, step));
  const { isUnchecked } = node;
  if (node.kind === "list") return { kind: "array", items: node.items.map(below), isUnchecked };
  if (node.kind === "map") {
    const entries = Array.from(node.entries.values(), ({ key, value }) => [key, below(value, key)] as const);
    return { kind: "object", entries, isUnchecked };
  }
  if (typeof node.value === "string") return { kind: "slot", slot: slotOf(node, file, address), isUnchecked };
  return { kind: "constant", value: node.value };
}

export function hasUncheckedPart(node: YamlNode): boolean {
  if (node.isUnchecked || node.kind === "scalar") return node.isUnchecked === true;
  if (node.kind === "list") return node.items.some(hasUncheckedPart);
  return [...node.entries.values()].some(({ value }) => hasUncheckedPart(value));
}

/** The node at a path, if there is one. */
export function nodeAt(root: YamlNode, path: Path): YamlNode | undefined {
  return path.reduce<YamlNode | undefined>((node, step) => {
    if (node?.kind === "map") return node.entries.get(String(step))?.value;
    return node?.kind === "list" && typeof step === "number" ? node.items[step] : undefined;
  }, root);
}

/** What is missing is marked at the nearest node that exists. */
export function spanAt(root: YamlNode, { path, onKey }: DataLocation): Span {
  let node = root;
  let keySpan: Span | undefined;
  for (const step of path) {
    const entry = node.kind === "map" ? node.entries.get(String(step)) : undefined;
    const next = node.kind === "list" ? node.items[Number(step)] : entry?.value;
    if (!next) return node.span;
    [node, keySpan] = [next, entry?.keySpan];
  }
  return (onKey && keySpan) || node.span;
}
