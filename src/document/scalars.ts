import { CST, type ParsedNode, type Scalar } from "yaml";
import type { FileFault, Problem } from "../source/diagnostic.ts";
import type { Span } from "../source/span.ts";
import { escapeOffset, parseDirective } from "./directives.ts";
import { type DocumentKind, isReadByGo } from "./kind.ts";
import type { YamlNode, YamlScalar } from "./nodes.ts";
import type { ParsedDocument } from "./parse.ts";
import type { PatchedText } from "./patched-text.ts";
import { readPlain, SCALAR_TAGS } from "./plain-scalars.ts";
import { type ScalarStyle, scalarLocator } from "./position-map.ts";
import type { Repair } from "./repairs.ts";
import * as messages from "./scalar-messages.ts";
import type { Unquoted } from "./traps.ts";

const TAG_PREFIX = "tag:yaml.org,2002:";
/** Any escape, with the two that Go's reader refuses as groups. */
const ESCAPE = /\\(?:(\/)|((?:u|U0000)[dD][89a-fA-F]\w\w)|.)/gs;

/** Gives the scalars of one document their values, and collects what is wrong with any of its nodes. */
export class ScalarReader {
  readonly faults: FileFault[] = [];
  /** The spans of the unchecked scalars. */
  readonly unchecked: Span[] = [];
  readonly directives: YamlNode[] = [];
  readonly #patched: PatchedText;
  readonly #repairs: readonly Repair[];
  /** By where each starts. */
  readonly #unquoted: ReadonlyMap<number, Unquoted>;

  constructor(
    patched: PatchedText,
    { unquoted, repairs }: ParsedDocument,
    readonly kind: DocumentKind,
    readonly hasDirectives: boolean,
  ) {
    this.#patched = patched;
    this.#repairs = repairs;
    this.#unquoted = new Map(unquoted.map((value) => [value.span.start, value]));
  }

  report(problem: Problem, span: Span): void {
    this.faults.push({ ...problem, span });
  }

  spanOf({ range: [start, end] }: Pick<ParsedNode, "range">): Span {
    return this.#patched.spanInFile({ start, end });
  }

  /** Whether a node ends where its author stopped typing. */
  isUnfinished({ start, end }: Span, ...mended: Repair["mends"][]): boolean {
    return this.#repairs.some(({ mends, span }) => mended.includes(mends) && span.start <= start && end === span.end);
  }

  /** Stands for a node whose fault has been reported. */
  uncheckedAt(span: Span): YamlScalar {
    return this.#markUnchecked(this.#asWritten(span));
  }

  value(parsed: Scalar.Parsed, inFlow: boolean): YamlScalar {
    const node = this.#typed(parsed, inFlow);
    if (!this.hasDirectives || typeof node.value !== "string") return node;
    const escapeAt = escapeOffset(node.value);
    return escapeAt === undefined ? this.asDirective(node, node.value) : withoutUnit(node, node.value, escapeAt);
  }

  /** The node with its `directive`, if `text` is one. */
  asDirective<Node extends YamlNode>(node: Node, text: string): Node {
    const directive = this.hasDirectives ? parseDirective(text) : undefined;
    if (!directive) return node;
    const marked = { ...node, directive };
    this.directives.push(marked);
    return marked;
  }

  #typed(parsed: Scalar.Parsed, inFlow: boolean): YamlScalar {
    const node = this.key(parsed, inFlow);
    const isPlain = parsed.tag === undefined ? parsed.type === "PLAIN" : tagName(parsed.tag) !== "str";
    if (node.isUnchecked || !isPlain || this.#wasReplaced(node.span)) return node;
    const reading = readPlain(parsed.source, this.kind);
    if ("value" in reading) return typeof reading.value === "string" ? node : constantScalar(reading.value, node.span);
    this.report(reading, node.span);
    return this.#markUnchecked(node);
  }

  /** A key is always text. */
  key(parsed: Scalar.Parsed, inFlow: boolean): YamlScalar {
    const span = this.spanOf(parsed);
    const wasReplaced = this.#wasReplaced(span);
    const node = wasReplaced ? this.#asWritten(span) : this.#decoded(parsed, span);
    if (this.isUnfinished(span, "key", "quote", "brackets", "value")) return this.#markUnchecked(node);
    if (wasReplaced) return this.#unquoted.get(span.start)?.isGuess ? this.#markUnchecked(node) : node;
    if (isReadByGo(this.kind)) this.#checkForGo(parsed, node, inFlow);
    const fits = this.checkTag(parsed, (tag) => Object.hasOwn(SCALAR_TAGS, tag) && SCALAR_TAGS[tag](parsed.source));
    return fits ? node : this.#markUnchecked(node);
  }

  /** Reports a tag that does not fit its node, and tells whether all is well. */
  checkTag(parsed: ParsedNode, fits: (tag: string) => boolean): boolean {
    const tag = parsed.tag && tagName(parsed.tag);
    if (!tag || fits(tag)) return true;
    const isKnown = tag === "map" || tag === "seq" || Object.hasOwn(SCALAR_TAGS, tag);
    this.report(isKnown ? messages.tagMismatch(tag) : messages.unknownTag(), this.#propertyBefore(parsed, "!"));
    return false;
  }

  checkAnchor(parsed: ParsedNode, anchor: string): void {
    if (!isReadByGo(this.kind) || /^[\w-]+$/.test(anchor)) return;
    this.report(messages.badAnchorName(anchor), this.#propertyBefore(parsed, `&${anchor}`));
  }

  /** The tag or anchor of a node, which the library leaves out of its range. */
  #propertyBefore(parsed: ParsedNode, opening: string): Span {
    const { original } = this.#patched;
    let start = Math.max(0, original.lastIndexOf(opening, this.spanOf(parsed).start - 1));
    if (original[start - 1] === "!") start--;
    let end = start;
    while (/[^\s,\]}]/.test(original[end] ?? "")) end++;
    return { start, end };
  }

  #checkForGo({ type, source }: Scalar.Parsed, { span }: YamlScalar, inFlow: boolean): void {
    if (type === "PLAIN" && inFlow && source.includes("?")) this.report(messages.questionMarkInFlow(source), span);
    if (type !== "QUOTE_DOUBLE") return;
    for (const { 0: written, 1: slash, 2: surrogate, index } of this.#textAt(span).matchAll(ESCAPE)) {
      if (!slash && !surrogate) continue;
      const start = span.start + index;
      const problem = slash ? messages.escapedSlash() : messages.surrogateEscape(this.#surrogatesAt(start));
      this.report(problem, { start, end: start + written.length });
      return;
    }
  }

  #surrogatesAt(start: number): string {
    const [, first, second] =
      /^\\(?:u|U0000)(\w{4})(?:\\u(\w{4}))?/.exec(this.#textAt({ start, end: start + 16 })) ?? [];
    const pair = String.fromCharCode(Number.parseInt(first, 16), Number.parseInt(second, 16));
    return pair.isWellFormed() ? pair : pair[0];
  }

  /** Whether the parser was given a placeholder for it. */
  #wasReplaced(span: Span): boolean {
    return span.end > span.start && (this.#unquoted.has(span.start) || this.isUnfinished(span, "value"));
  }

  #decoded({ source: value, type, range: [start, end] }: Scalar.Parsed, span: Span): YamlScalar {
    const patched = this.#patched;
    const locate = scalarLocator(patched.text, { start, end }, styleOf(type), value);
    return { kind: "scalar", value, span, locate: (part) => patched.spanInFile(locate(part)) };
  }

  /** The text of the file, as if it had been a sound plain scalar. */
  #asWritten(span: Span): YamlScalar {
    const source = this.#textAt(span);
    const { value } = CST.resolveAsScalar({ type: "scalar", offset: 0, indent: 0, source }, false, () => {});
    return { kind: "scalar", value, span, locate: scalarLocator(this.#patched.original, span, "plain", value) };
  }

  #markUnchecked(node: YamlScalar): YamlScalar {
    this.unchecked.push(node.span);
    return { ...node, isUnchecked: true };
  }

  #textAt({ start, end }: Span): string {
    return this.#patched.original.slice(start, end);
  }
}

export function constantScalar(value: YamlScalar["value"], span: Span): YamlScalar {
  return { kind: "scalar", value, span, locate: () => span };
}

/** Stands for a value that is not written anywhere. */
export function uncheckedScalar(span: Span): YamlScalar {
  return { ...constantScalar("", span), isUnchecked: true };
}

function withoutUnit(node: YamlScalar, text: string, at: number): YamlScalar {
  const shift = (offset: number): number => (offset > at ? offset + 1 : offset);
  return {
    ...node,
    value: text.slice(0, at) + text.slice(at + 1),
    locate: ({ start, end }) => node.locate({ start: shift(start), end: shift(end) }),
  };
}

/** `int` for `!!int`. */
export function tagName(tag: string): string {
  return tag.replace(TAG_PREFIX, "");
}

function styleOf(type: Scalar.Type | undefined): ScalarStyle {
  if (type === "QUOTE_SINGLE") return "single";
  if (type === "QUOTE_DOUBLE") return "double";
  return type === "BLOCK_FOLDED" || type === "BLOCK_LITERAL" ? "block" : "plain";
}
