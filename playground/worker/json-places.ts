import type { Diagnostic, Position } from "slotwise";
import { spanAt } from "../../src/document/convert.ts";
import type { YamlNode } from "../../src/document/nodes.ts";
import { readDocuments } from "../../src/document/read.ts";

import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { once } from "../../src/source/once.ts";
import { SourceFile, type Span } from "../../src/source/span.ts";

/** One step of a path as messages and `references` write it: `.key`, `["a key"]`, `[0]` or `[*]`. */
const STEP = /\[("(?:[^"\\]|\\.)*")\]|\[(\d+)\]|\[\*\]|\.?([^\s.[]+)/gy;

/** How far a path leads into the JSON. */
interface Reached {
  readonly node: YamlNode;
  /** The key that `node` lacks, if the path goes on. */
  readonly lacks?: string;
}

/** Finds places in a JSON text, which slotwise itself reads without positions. */
export class JsonPlaces {
  readonly #file: SourceFile;
  readonly #root: () => YamlNode | undefined;

  constructor(text: string) {
    this.#file = new SourceFile(text);
    this.#root = once(
      () =>
        readDocuments(text, "data.json", DEFAULT_LIMITS, { holds: "data", lastKeyWins: true }).documents.at(0)?.root,
    );
  }

  at(place: NonNullable<Diagnostic["inData"]>): Position {
    const root = this.#root();
    return this.#position(root && spanAt(root, place));
  }

  /** Whether the name that a diagnostic marks in the source is a key somewhere in this JSON. */
  hasKeyAt({ excerpt }: Diagnostic): boolean {
    const name = excerpt?.text.slice(excerpt.start, excerpt.end).replace(/^\./, "");
    return name !== undefined && this.#file.text.includes(`"${name}":`);
  }

  /** The value that an evaluation failed on, or the object that lacks one. Where that cannot be told, the whole. */
  causeOf(failure: Diagnostic, reads: readonly string[]): Position {
    const root = this.#root();
    if (!root) return this.#position(undefined);
    if (failure.code === "input_validation" && failure.inData)
      return this.at({ ...failure.inData, path: ["inputs", ...failure.inData.path] });
    const { kind, span } = (culpritOf(failure, root, reads) ?? { node: root }).node;
    // Only its bracket stands for a collection, since what it holds may be right.
    return this.#position(kind === "scalar" ? span : { start: span.start, end: span.start + 1 });
  }

  #position(span: Span | undefined): Position {
    return this.#file.position(span ?? { start: 0, end: 0 });
  }
}

function culpritOf(
  { code, message, address = "", excerpt }: Diagnostic,
  root: YamlNode,
  reads: readonly string[],
): Reached | undefined {
  if (code === "input_validation") return follow(root, address)[0];
  // Such a message starts with the path.
  if (code === "invalid_context") return follow(root, message)[0];
  const reached = reads.flatMap((path) => follow(root, path));
  if (code === "missing_key") {
    const written = excerpt?.text.slice(excerpt.start, excerpt.end) ?? "";
    return reached.find(({ lacks }) => lacks !== undefined && written.includes(lacks));
  }
  const [, kinds = ""] = message.split("but got ");
  const suspects = reached.filter(({ node, lacks }) => {
    const value = lacks === undefined ? node.kind === "scalar" && node.value : null;
    if (code === "division_by_zero") return String(value) === "0";
    return value === null ? kinds.includes("null") : typeof value === "string" && kinds.includes("string");
  });
  return suspects.length === 1 ? suspects[0] : undefined;
}

/** Takes the path that `text` starts with. `[*]` leads to every element. */
function follow(root: YamlNode, text: string): Reached[] {
  let reached: Reached[] = [{ node: root }];
  for (const [, quoted, index, name] of text.matchAll(STEP)) {
    const key: string | undefined = quoted ? JSON.parse(quoted) : (index ?? name);
    reached = reached.flatMap((one): Reached[] => {
      const { node } = one;
      if (one.lacks !== undefined) return [one];
      if (key === undefined) return node.kind === "list" ? node.items.map((item) => ({ node: item })) : [one];
      const next =
        node.kind === "map" ? node.entries.get(key)?.value : node.kind === "list" ? node.items[Number(key)] : undefined;
      return [next ? { node: next } : { node, lacks: key }];
    });
  }
  return reached;
}
