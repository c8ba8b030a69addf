import { type Alias, isAlias, isMap, isScalar, type Pair, type ParsedNode, type YAMLMap } from "yaml";
import type { Problem } from "../source/diagnostic.ts";
import type { Span } from "../source/span.ts";
import type { Composed } from "./compose.ts";
import type { Expansion, Size } from "./expansion.ts";
import * as messages from "./messages.ts";
import type { YamlEntry, YamlMap, YamlNode, YamlScalar } from "./nodes.ts";
import { constantScalar, type ScalarReader, tagName } from "./scalars.ts";

type ParsedPair = Pair<ParsedNode, ParsedNode | null>;

/** A mapping while its pairs are being read. */
interface OpenMap {
  readonly entries: Map<string, YamlEntry>;
  /** The keys that are not merged in. */
  readonly written: Set<string>;
  hasMerge: boolean;
  isUnchecked: boolean;
  /** The keys that are half typed. */
  readonly unfinished: string[];
  /** The directives under its own `<<`, and those of the first mapping merged into it that has any. */
  readonly spreads: YamlNode[];
  mergedSpreads?: readonly YamlNode[];
}

const SUGGESTED_ALIASES = 10;

/** Turns one parsed document into nodes, with its aliases and merges resolved. */
export class NodeResolver {
  readonly #scalars: ScalarReader;
  readonly #expansion: Expansion;
  readonly #lastKeyWins: boolean;
  /** An anchor is "open" while its own node is being read. */
  readonly #anchors = new Map<string, (Size & { readonly node: YamlNode }) | "open">();
  #flowDepth = 0;

  constructor(scalars: ScalarReader, expansion: Expansion, lastKeyWins: boolean) {
    this.#scalars = scalars;
    this.#expansion = expansion;
    this.#lastKeyWins = lastKeyWins;
  }

  root({ contents, start }: Composed): YamlNode {
    return this.#node(contents, 0, this.#scalars.spanOf({ range: [start, start, start] }).start);
  }

  /** `depth` counts the collections around the node, and `near` places one that was left out. */
  #node(parsed: ParsedNode | null, depth: number, near: number, isKey = false): YamlNode {
    if (parsed === null) return constantScalar(null, { start: near, end: near });
    if (isAlias(parsed)) return this.#alias(parsed, depth);
    const { anchor } = parsed;
    if (anchor === undefined) return this.#content(parsed, depth, isKey);
    this.#scalars.checkAnchor(parsed, anchor);
    this.#anchors.set(anchor, "open");
    const measured = this.#expansion.measure(depth, () => this.#content(parsed, depth, isKey));
    if (this.#anchors.get(anchor) === "open") this.#anchors.set(anchor, measured);
    return measured.node;
  }

  #content(parsed: Exclude<ParsedNode, Alias.Parsed>, depth: number, isKey: boolean): YamlNode {
    const scalars = this.#scalars;
    const span = scalars.spanOf(parsed);
    if (isScalar(parsed)) {
      this.#expansion.count(1, span.end - span.start, depth, span);
      return isKey ? scalars.key(parsed, this.#flowDepth > 0) : scalars.value(parsed, this.#flowDepth > 0);
    }
    this.#expansion.count(1, 0, depth + 1, span);
    scalars.checkTag(parsed, (tag) => tag === (isMap(parsed) ? "map" : "seq"));
    if (parsed.flow) this.#flowDepth++;
    const node: YamlNode = isMap(parsed)
      ? this.#map(parsed, depth + 1, span)
      : { kind: "list", items: parsed.items.map((item) => this.#node(item, depth + 1, span.start)), span };
    if (parsed.flow) this.#flowDepth--;
    return node.kind === "list" && scalars.isUnfinished(span, "brackets") ? { ...node, isUnchecked: true } : node;
  }

  #alias(alias: Alias.Parsed, depth: number): YamlNode {
    const scalars = this.#scalars;
    const span = scalars.spanOf(alias);
    const anchor = this.#anchors.get(alias.source);
    if (typeof anchor === "object") {
      this.#expansion.count(anchor.nodes, anchor.characters, depth + anchor.height, span);
      return anchor.node;
    }
    // Listing the anchors for each of a flood of unknown aliases would be quadratic.
    const known = scalars.faults.length < SUGGESTED_ALIASES ? [...this.#anchors.keys()] : [];
    scalars.report(anchor ? messages.circularAlias(alias.source) : messages.unknownAlias(alias.source, known), span);
    return scalars.uncheckedAt(span);
  }

  #map(parsed: YAMLMap.Parsed, depth: number, span: Span): YamlMap {
    const map: OpenMap = {
      entries: new Map(),
      written: new Set(),
      hasMerge: false,
      isUnchecked: false,
      unfinished: [],
      spreads: [],
    };
    for (const pair of parsed.items) {
      const keySpan = pair.key ? this.#scalars.spanOf(pair.key) : span;
      const key = this.#node(pair.key, depth, keySpan.start, true);
      const value = this.#node(pair.value, depth, keySpan.end);
      if (key.kind !== "scalar") this.#refuse(map, messages.collectionAsKey(), keySpan);
      else if (key.isUnchecked) map.unfinished.push(this.#textOfKey(key));
      else this.#add(map, { key: this.#textOfKey(key), keySpan, value }, pair);
    }
    const { entries, unfinished, spreads } = map;
    const isOpen = map.isUnchecked || this.#scalars.isUnfinished(span, "brackets");
    const node: YamlMap = {
      kind: "map",
      entries,
      span,
      isUnchecked: isOpen || unfinished.length > 0,
      unfinishedKey: isOpen || unfinished.length !== 1 ? undefined : /^[\w$-]*/.exec(unfinished[0])?.[0],
      spreads: spreads.length > 0 ? spreads : map.mergedSpreads,
    };
    const line = depth > 1 ? directiveLine(parsed) : undefined;
    return line === undefined ? node : this.#scalars.asDirective(node, line);
  }

  /** Only an alias can bring a key that is not a string. */
  #textOfKey({ value, span }: YamlScalar): string {
    return span.end > span.start ? String(value) : "";
  }

  #add(map: OpenMap, entry: YamlEntry, pair: ParsedPair): void {
    const { key, keySpan } = entry;
    if (key === "<<" && entry.value.kind === "scalar" && entry.value.directive) map.spreads.push(entry.value);
    else if (key === "<<" && isMergeKey(pair.key)) this.#merge(map, entry, isAlias(pair.value));
    else if (key === "<<" && this.#scalars.kind === "process") this.#refuse(map, messages.quotedMergeKey(), keySpan);
    else if (map.written.has(key) && !this.#lastKeyWins) this.#scalars.report(messages.repeatedKey(key), keySpan);
    else {
      map.written.add(key);
      map.entries.set(key, entry);
    }
  }

  /** A written key beats a merged one, and an earlier mapping a later one. */
  #merge(map: OpenMap, { keySpan, value }: YamlEntry, isAliased: boolean): void {
    const problem = this.#mergeProblem(map, value, isAliased);
    if (problem) this.#scalars.report(problem, keySpan);
    map.hasMerge = true;
    for (const source of value.kind === "list" ? value.items : [value]) {
      if (source.kind !== "map" || source.isUnchecked) map.isUnchecked = true;
      if (source.kind !== "map") continue;
      map.mergedSpreads ??= source.spreads;
      // An alias has been counted. Merges that are written inside each other copy the same entries at every level.
      if (!isAliased) this.#expansion.count(source.entries.size, 0, 0, keySpan);
      if (source.directive) map.spreads.push(source);
      for (const entry of source.entries.values()) if (!map.entries.has(entry.key)) map.entries.set(entry.key, entry);
    }
  }

  #mergeProblem({ hasMerge }: OpenMap, value: YamlNode, isAliased: boolean): Problem | undefined {
    const { kind } = this.#scalars;
    const isMergeable = (node: YamlNode): boolean => node.kind === "map" || node.isUnchecked === true;
    if (!(value.kind === "list" ? value.items : [value]).every(isMergeable)) return messages.badMerge();
    if (kind === "process" && value.kind === "list") return messages.mergeOfList();
    if (kind === "loop" && value.kind === "list" && isAliased) return messages.mergeOfAliasedList();
    return kind === "loop" && hasMerge ? messages.secondMerge() : undefined;
  }

  #refuse(map: OpenMap, problem: Problem, span: Span): void {
    this.#scalars.report(problem, span);
    map.isUnchecked = true;
  }
}

function isMergeKey(key: ParsedNode): boolean {
  return isScalar(key) && (key.tag === undefined ? key.type === "PLAIN" : tagName(key.tag) === "merge");
}

/** The text of a mapping like `- $import: ./a.ts`, which is what YAML makes of a directive without its quotes. */
function directiveLine({ items }: YAMLMap.Parsed): string | undefined {
  if (items.length !== 1) return undefined;
  const [{ key, value }] = items;
  const isBare = isScalar(key) && key.type === "PLAIN" && isScalar(value) && value.type === "PLAIN";
  return isBare && value.source !== "" && key.source !== "$ref" ? `${key.source}: ${value.source}` : undefined;
}
