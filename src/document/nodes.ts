import type { SourceFile, Span } from "../source/span.ts";
import type { Numeric } from "../value/value.ts";
import type { SourceDirective } from "./directives.ts";

/** YAML with aliases and merges resolved. An alias shares the anchored node, so its spans are the anchor's. */
export type YamlNode = YamlScalar | YamlList | YamlMap;

interface NodeBase {
  /**
   * What a scalar stands for is not known, or a collection may have more members than these. Nothing may be reported
   * about it, or follow from it. The members that it has are still checked.
   */
  readonly isUnchecked?: boolean;
  /** In a process: the directive that a string is, or that a mapping of one key would be if it had quotes. */
  readonly directive?: SourceDirective;
  /** The node stands for a string that a resolver will give later, so its text is not known. */
  readonly hasUnknownText?: boolean;
}

export interface YamlScalar extends NodeBase {
  readonly kind: "scalar";
  readonly value: null | boolean | string | Numeric;
  /** The scalar as written, quotes or block header included. */
  readonly span: Span;
  /** Maps a span of a string's decoded value to the span of the file that it came from. */
  locate(span: Span): Span;
}

export interface YamlList extends NodeBase {
  readonly kind: "list";
  readonly items: readonly YamlNode[];
  readonly span: Span;
}

export interface YamlMap extends NodeBase {
  readonly kind: "map";
  /** In written order. A numeric key is its text. */
  readonly entries: ReadonlyMap<string, YamlEntry>;
  readonly span: Span;
  /** Where a key without its colon is all that makes it unchecked: as much of that key as has been typed. */
  readonly unfinishedKey?: string;
  /** The directives under its `<<`. */
  readonly spreads?: readonly YamlNode[];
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
