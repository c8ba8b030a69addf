import { type Alias, isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import type { Fault, Problem } from "../source/diagnostic.ts";
import { type Limits, maxFileNodes } from "../source/limits.ts";
import type { Span } from "../source/span.ts";
import { maxYamlDepth, OverLimit } from "./compose.ts";
import * as messages from "./messages.ts";
import type { YamlEntry, YamlMap, YamlNode, YamlScalar } from "./nodes.ts";
import { constantScalar, intendedScalar, stringScalar, yamlNumber } from "./scalars.ts";

/** A document's nodes. Those of a broken one are a guess, good only for telling what it was meant to be. */
export interface Resolved {
  readonly root: YamlNode;
  readonly faults: readonly Fault[];
  readonly isBroken: boolean;
}

export interface ResolveOptions {
  readonly limits: Limits;
  /** Where the slots that lack their quotes start. */
  readonly unquoted: ReadonlySet<number>;
  /** JSON's rule for a repeated key, which is otherwise refused. */
  readonly lastKeyWins: boolean;
}

/** An anchored node, and what each alias of it adds to the expanded file. */
interface Anchor {
  readonly node: YamlNode;
  readonly nodes: number;
  readonly characters: number;
  readonly height: number;
}

const SUGGESTED_ALIASES = 10;

/** Resolves the aliases and merges of one file's documents, and throws `OverLimit` if they expand too far. */
export class Resolver {
  #nodes = 0;
  #characters = 0;
  #deepest = 0;
  /** An anchor is "open" while its own node is being read. */
  #anchors = new Map<string, Anchor | "open">();
  #faults: Fault[] = [];
  #isBroken = false;

  constructor(
    readonly text: string,
    readonly options: ResolveOptions,
  ) {}

  document(contents: ParsedNode | null, start: number): Resolved {
    this.#anchors = new Map();
    this.#faults = [];
    this.#isBroken = false;
    const root = this.#node(contents, 0, start);
    return { root, faults: this.#faults, isBroken: this.#isBroken };
  }

  /** `depth` counts the collections around the node, and `near` places one that was left out. */
  #node(parsed: ParsedNode | null, depth: number, near: number): YamlNode {
    if (parsed === null) return constantScalar(null, { start: near, end: near });
    if (isAlias(parsed)) return this.#alias(parsed, depth);
    if (parsed.anchor === undefined) return this.#content(parsed, depth);
    const [nodes, characters, deepest] = [this.#nodes, this.#characters, this.#deepest];
    this.#anchors.set(parsed.anchor, "open");
    this.#deepest = depth;
    const node = this.#content(parsed, depth);
    const size = { nodes: this.#nodes - nodes, characters: this.#characters - characters };
    if (this.#anchors.get(parsed.anchor) === "open") {
      this.#anchors.set(parsed.anchor, { node, ...size, height: this.#deepest - depth });
    }
    this.#deepest = Math.max(deepest, this.#deepest);
    return node;
  }

  #content(parsed: Exclude<ParsedNode, Alias.Parsed>, depth: number): YamlNode {
    const span = spanOf(parsed);
    if (isScalar(parsed)) {
      this.#count(1, span.end - span.start, depth, span);
      return this.#scalar(parsed, span);
    }
    this.#count(1, 0, depth + 1, span);
    if (isMap(parsed)) return this.#map(parsed, depth + 1, span);
    return { kind: "list", items: parsed.items.map((item) => this.#node(item, depth + 1, span.start)), span };
  }

  #scalar({ value, source, type }: Scalar.Parsed, span: Span): YamlScalar {
    if (this.options.unquoted.has(span.start) && span.end > span.start) return intendedScalar(this.text, span);
    if (value === null || typeof value === "boolean") return constantScalar(value, span);
    if (typeof value !== "number") return stringScalar(this.text, source, span, type);
    const number = yamlNumber(source);
    if (number === undefined) this.#faults.push({ ...messages.notJsonNumber(source), span });
    // 1 passes wherever a number is asked for, so nothing else is reported because of it.
    return constantScalar(number ?? 1, span);
  }

  #alias(alias: Alias.Parsed, depth: number): YamlNode {
    const span = spanOf(alias);
    const anchor = this.#anchors.get(alias.source);
    if (typeof anchor === "object") {
      this.#count(anchor.nodes, anchor.characters, depth + anchor.height, span);
      return anchor.node;
    }
    // Listing the anchors for each of a flood of unknown aliases would be quadratic.
    const known = this.#faults.length < SUGGESTED_ALIASES ? [...this.#anchors.keys()] : [];
    this.#break(anchor ? messages.circularAlias(alias.source) : messages.unknownAlias(alias.source, known), span);
    return { kind: "map", entries: new Map(), span };
  }

  #map(parsed: YAMLMap.Parsed, depth: number, span: Span): YamlMap {
    const entries = new Map<string, YamlEntry>();
    const written = new Set<string>();
    for (const pair of parsed.items) {
      const keySpan = pair.key ? spanOf(pair.key) : span;
      const key = this.#key(pair.key, depth, keySpan);
      const value = this.#node(pair.value, depth, keySpan.end);
      if (key === "<<" && isScalar(pair.key) && pair.key.type === "PLAIN") {
        this.#merge(entries, value, keySpan, isAlias(pair.value));
      } else if (key !== undefined && written.has(key) && !this.options.lastKeyWins) {
        this.#faults.push({ ...messages.repeatedKey(key), span: keySpan });
      } else if (key !== undefined) {
        written.add(key);
        entries.set(key, { key, keySpan, value });
      }
    }
    return { kind: "map", entries, span };
  }

  #key(parsed: ParsedNode | null, depth: number, span: Span): string | undefined {
    const hadFaults = this.#faults.length;
    const node = this.#node(parsed, depth, span.start);
    if (node.kind !== "scalar") {
      if (this.#faults.length === hadFaults) this.#break(messages.collectionAsKey(), span);
      return undefined;
    }
    return typeof node.value === "string" ? node.value : this.text.slice(node.span.start, node.span.end);
  }

  /** A written key beats a merged one, and an earlier mapping a later one. */
  #merge(entries: Map<string, YamlEntry>, merged: YamlNode, span: Span, isCounted: boolean): void {
    for (const source of merged.kind === "list" ? merged.items : [merged]) {
      if (source.kind !== "map") {
        this.#break(messages.badMerge(), span);
        return;
      }
      // Merges written inside each other copy the same entries at every level.
      if (!isCounted) this.#count(source.entries.size, 0, 0, span);
      for (const entry of source.entries.values()) if (!entries.has(entry.key)) entries.set(entry.key, entry);
    }
  }

  #break(problem: Problem, span: Span): void {
    this.#faults.push({ ...problem, span });
    this.#isBroken = true;
  }

  #count(nodes: number, characters: number, depth: number, { start }: Span): void {
    const { limits } = this.options;
    this.#nodes += nodes;
    this.#characters += characters;
    this.#deepest = Math.max(this.#deepest, depth);
    if (depth > maxYamlDepth(limits)) throw new OverLimit(messages.tooDeep(maxYamlDepth(limits), limits), start);
    if (this.#nodes > maxFileNodes(limits)) throw new OverLimit(messages.tooManyNodes(limits), start);
    if (this.#characters > limits.fileLength) throw new OverLimit(messages.expandsTooFar(limits), start);
  }
}

function spanOf({ range: [start, end] }: ParsedNode): Span {
  return { start, end };
}
