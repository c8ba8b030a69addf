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
  /** What it stands for is not known, so nothing may be reported about it or follow from it. `value` is its text. */
  readonly isUnchecked?: boolean;
}

export interface YamlList {
  readonly kind: "list";
  readonly items: readonly YamlNode[];
  readonly span: Span;
  /** It may have more items than these. Those that it has are still checked. */
  readonly isUnchecked?: boolean;
}

export interface YamlMap {
  readonly kind: "map";
  /** In written order. A numeric key is its text. */
  readonly entries: ReadonlyMap<string, YamlEntry>;
  readonly span: Span;
  /** It may have more keys than these, so none can be said to be missing. Those that it has are still checked. */
  readonly isUnchecked?: boolean;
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
