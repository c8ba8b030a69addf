import type { Dialect } from "../../document/kind.ts";
import { readDocuments, type YamlFile } from "../../document/read.ts";
import type { Limits } from "../../source/limits.ts";
import { once } from "../../source/once.ts";
import { textOf } from "../../workspace/documents.ts";
import type { FileContent } from "../../workspace/file-source.ts";
import { dialectOf, nameOf } from "../../workspace/identify.ts";
import { touches } from "../slot.ts";
import { Offsets } from "./offsets.ts";
import { flatten, type OutlineNode, outlineOf } from "./outline.ts";

/** A definition's name with its dialect, since a process and a Loop may share one. */
export type QualifiedName = `${Dialect} ${string}`;

/** What can be known of one text without any other file. Each part is worked out when it is first asked for. */
export class ParsedFile {
  /** As it was given. Bytes that are not UTF-8 give none. */
  readonly saved: string;
  readonly yaml: () => YamlFile;
  readonly offsets = once(() => new Offsets(this.saved, this.text));
  readonly outlines = once(() => this.yaml().documents.map(({ root }) => outlineOf(root)));
  readonly nodes = once(() => flatten(this.outlines()));

  /** The definitions that it holds. */
  readonly declares = once(() =>
    this.yaml().documents.flatMap(({ root }): QualifiedName[] => {
      const name = nameOf(root);
      return name === undefined ? [] : [`${dialectOf(root)} ${name}`];
    }),
  );

  /** The children that it calls by name. */
  readonly calls = once(() => [...new Set(this.nodes().flatMap((outline) => childNamedBy(outline) ?? []))]);

  /** The paths that its `$process` directives give. */
  readonly imports = once(() =>
    this.yaml().documents.flatMap(({ directives }) =>
      directives.flatMap(({ directive }) => (directive?.name === "process" ? directive.args : [])),
    ),
  );

  constructor(
    readonly name: string,
    readonly content: FileContent,
    limits: Limits,
  ) {
    this.saved = textOf(content) ?? "";
    this.yaml = once(() => readDocuments(this.saved, name, limits));
  }

  /** The cleaned text, in which spans count. */
  get text(): string {
    return this.yaml().file.text;
  }

  get isBroken(): boolean {
    return this.yaml().documents.some(({ isBroken }) => isBroken);
  }

  /** The entry whose key is at an offset. */
  keyAt(offset: number): OutlineNode | undefined {
    return best(this.nodes().filter(({ keySpan }) => keySpan && touches(keySpan, offset)));
  }

  scalarAt(offset: number): OutlineNode | undefined {
    return best(this.nodes().filter(({ node }) => node.kind === "scalar" && touches(node.span, offset)));
  }
}

/** An anchor may stand where the layout says nothing, and have its meaning from an alias. */
function best(outlines: readonly OutlineNode[]): OutlineNode | undefined {
  return outlines.find(({ row }) => row) ?? outlines.at(0);
}

export function childNamedBy(outline: OutlineNode): QualifiedName | undefined {
  if (outline.stringRow?.refersTo !== "child" || !outline.text) return undefined;
  return outline.dialect === "loop" ? `loop ${outline.text.trim()}` : `process ${outline.text}`;
}
