import { dataOf, hasUncheckedPart, shapeOf, slotOf, writtenSpan } from "../document/convert.ts";
import type { YamlEntry, YamlNode } from "../document/nodes.ts";
import { asScalar } from "../document/rewrite.ts";
import type { Fix, Problem } from "../source/diagnostic.ts";
import { nearestName, quote } from "../source/names.ts";
import { childAddress, type Path } from "../source/path.ts";
import type { SlotText, Span } from "../source/span.ts";
import type { SchemaFault } from "../types/read-schema.ts";
import type { Locate } from "../types/schema.ts";
import type { Shape } from "../value/shape.ts";
import type { Value } from "../value/value.ts";
import type { Slot } from "./definition.ts";
import type { Reporter } from "./reporter.ts";

/** Far enough to underline a key, and never the whole of a long line. */
const HEAD_WIDTH = 80;
const NAME_AS_WRITTEN = /^(["']?)(\$?)(.+)\1$/;

/** A node of a definition that knows its address and where to report. Its readers pass over a value of another type. */
export class YamlField {
  constructor(
    readonly node: YamlNode,
    readonly reporter: Reporter,
    readonly address = "",
    /** Absent for the root and for an item of a list. */
    readonly entry?: YamlEntry,
  ) {}

  /** The same node under another address, such as `tasks.pay` for `tasks.0`. */
  at(address: string): YamlField {
    return new YamlField(this.node, this.reporter, address, this.entry);
  }

  get isNull(): boolean {
    return this.node.kind === "scalar" && this.node.value === null;
  }

  /** The string, if it is one. */
  get text(): string | undefined {
    return this.node.kind === "scalar" && typeof this.node.value === "string" ? this.node.value : undefined;
  }

  /** The value of a key, null included. */
  get(key: string): YamlField | undefined {
    const entry = this.node.kind === "map" ? this.node.entries.get(key) : undefined;
    return entry && this.#member(entry);
  }

  /** Whether a key that is not written may be there all the same: given by a directive, or still being typed. */
  mayHide(key: string): boolean {
    const { node } = this;
    if (node.kind !== "map") return node.isUnchecked === true;
    return node.isUnchecked === true && !node.entries.has(key) && key.startsWith(node.unfinishedKey ?? "");
  }

  /** As `get`, but a null value counts as absent. */
  given(key: string): YamlField | undefined {
    const field = this.get(key);
    return field?.isNull ? undefined : field;
  }

  /** The field at a path below this one, or the last one on the way that exists. */
  nearest(path: Path): YamlField {
    let field: YamlField = this;
    for (const step of path) {
      const item = field.node.kind === "list" ? field.node.items[Number(step)] : undefined;
      const next = item ? field.#item(item, Number(step)) : field.get(String(step));
      if (!next) break;
      field = next;
    }
    return field;
  }

  /** An empty string, list or mapping. */
  get isEmpty(): boolean {
    const { node } = this;
    if (node.isUnchecked) return false;
    if (node.kind === "scalar") return node.value === "";
    return (node.kind === "list" ? node.items.length : node.entries.size) === 0;
  }

  /** None, unless this is a list. Given the list's layout, an item that has a name has it in its address. */
  items({ namedBy, address = this.address }: { namedBy?: string; address?: string } = {}): YamlField[] {
    if (this.node.kind !== "list") return [];
    return this.node.items.map((node, index) => {
      const item = this.#item(node, index);
      const name = namedBy && item.get(namedBy)?.text;
      return name ? item.at(childAddress(address, name)) : item;
    });
  }

  /** None, unless this is a mapping. */
  keys(): Iterable<string> {
    return this.node.kind === "map" ? this.node.entries.keys() : [];
  }

  entries(): [key: string, value: YamlField][] {
    if (this.node.kind !== "map") return [];
    return Array.from(this.node.entries.values(), (entry) => [entry.key, this.#member(entry)]);
  }

  /** The node as data. */
  value(): Value {
    return dataOf(this.node);
  }

  /** A string as the text of one slot. */
  slot(): SlotText | undefined {
    const { node } = this;
    if (node.kind !== "scalar" || typeof node.value !== "string") return undefined;
    return slotOf(node, this.reporter.file, this.address);
  }

  /** The node as a shape. */
  shape(): Shape<SlotText> {
    return shapeOf(this.node, this.reporter.file, this.address);
  }

  /** Marks a scalar itself, and a mapping or list by its key. */
  report(problem: Problem): void {
    const { node } = this;
    if (node.isUnchecked) this.reporter.countUnseen(problem);
    else if (node.kind === "scalar" && node.span.end > node.span.start) this.#reportAt(node.span, problem);
    else this.reportAtKey(problem);
  }

  /** Marks the key, or the first line of a value that has none. */
  reportAtKey(problem: Problem): void {
    this.#reportAt(this.entry?.keySpan ?? this.#head(), problem);
  }

  /** Marks the first line of the value: for a mapping that lacks a key, or has two that exclude each other. */
  reportAtStart(problem: Problem): void {
    if (this.node.isUnchecked) this.reporter.countUnseen(problem);
    else this.#reportAt(this.#head(), problem);
  }

  #reportAt(span: Span, problem: Problem): void {
    this.reporter.report({ ...problem, span, fix: this.#respelling(span, problem) }, this.address || undefined);
  }

  /** Puts the name that was meant in place of a key or a value, and keeps its quotes and the `$` of a target. */
  #respelling({ start, end }: Span, { meant }: Problem): Fix | undefined {
    if (meant === undefined) return undefined;
    const [, opener = "", sigil = "", written] = NAME_AS_WRITTEN.exec(this.reporter.file.text.slice(start, end)) ?? [];
    const lead = meant.startsWith("$") ? "" : sigil;
    // The span may hold more than the name that the suggestion is about.
    if (!written || nearestName(sigil.slice(lead.length) + written, [meant]) === undefined) return undefined;
    const text = opener === '"' ? JSON.stringify(lead + meant) : asScalar(lead + meant);
    return { title: `Change to ${quote(meant)}`, span: { start, end }, text };
  }

  #head(): Span {
    const { start, end } = this.node.span;
    const [line] = this.reporter.file.text.slice(start, Math.min(end, start + HEAD_WIDTH)).split("\n");
    return { start, end: start + line.length };
  }

  #member(entry: YamlEntry): YamlField {
    return new YamlField(entry.value, this.reporter, childAddress(this.address, entry.key), entry);
  }

  #item(node: YamlNode, index: number): YamlField {
    return new YamlField(node, this.reporter, childAddress(this.address, index));
  }
}

/** Finds the parts of the schema that is written at `root`, by their keys. */
export function schemaLocator(root: YamlField): Locate {
  return (path) => {
    const { entry, node, address } = root.nearest(path);
    return { file: root.reporter.file, span: entry?.keySpan ?? node.span, address };
  };
}

/** Marks each fault of the schema that is written at `root`. */
export function reportSchemaFaults(root: YamlField, faults: readonly SchemaFault[]): void {
  for (const { path, onKey, ...problem } of faults) {
    // A default is tested against the keywords beside it, so an unchecked one of those may be the real cause.
    if (path.at(-1) === "default" && hasUncheckedPart(root.nearest(path.slice(0, -1)).node)) continue;
    if (onKey) root.nearest(path).reportAtKey(problem);
    else root.nearest(path).report(problem);
  }
}

/** A slot as `Definition.slots` lists it. */
export function publicSlot(slot: SlotText, syntax: Slot["syntax"]): Slot {
  return { address: slot.address ?? "", syntax, source: slot.text, position: slot.file.position(writtenSpan(slot)) };
}
