import type { SourceFile, Span } from "../source/span.ts";
import type { Numeric } from "../value/value.ts";

/** YAML with aliases and merges resolved. An alias shares the anchored node, so its spans are the anchor's. */
export type YamlNode = YamlScalar | YamlList | YamlMap;

export interface YamlScalar {
  readonly kind: "scalar";
  readonly value: null | boolean | string | Numeric;
  /** The scalar as written, quotes or block header included. */
  readonly span: Span;
  /** Maps a span of a string's decoded value to the span of the file that it came from. */
  locate(span: Span): Span;
}

export interface YamlList {
  readonly kind: "list";
  readonly items: readonly YamlNode[];
  readonly span: Span;
}

export interface YamlMap {
  readonly kind: "map";
  /** In written order. A numeric key is its text. */
  readonly entries: ReadonlyMap<string, YamlEntry>;
  readonly span: Span;
}

export interface YamlEntry {
  readonly key: string;
  readonly keySpan: Span;
  readonly value: YamlNode;
}

export interface YamlDocument {
  readonly file: SourceFile;
  readonly root: YamlNode;
}
