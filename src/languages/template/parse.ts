import { TemplateToken } from "../../../assembly/shared/template-tokenizer.ts";
import { Grammar } from "../../../bindings/tokenizer.ts";
import type { Span } from "../../source/span.ts";
import { SourceOverLimit } from "../faults.ts";
import type { Parsed, ParseOptions } from "../front-end.ts";
import { stringValue } from "./literals.ts";
import { PipelineParser } from "./parse-pipeline.ts";
import { directReference, unreadable } from "./reference.ts";
import * as messages from "./syntax-messages.ts";
import { TemplateTokens } from "./tokens.ts";
import type { Body, Choice, ChoiceArm, Invocation, Name, Piece, Range, Template } from "./tree.ts";

export function parseTemplate(
  source: string,
  { tokenizer, limits, setting = "compile" }: ParseOptions,
): Parsed<Template> {
  if (source.length > limits.sourceLength) return unreadable(source, messages.tooLong(limits));
  const tokens = new TemplateTokens(source, tokenizer(Grammar.Template, source), limits, setting);
  try {
    return parseTokens(tokens);
  } catch (error) {
    if (!(error instanceof SourceOverLimit)) throw error;
    return unreadable(source, error.fault);
  }
}

function parseTokens(tokens: TemplateTokens): Parsed<Template> {
  const { source, faults, limits } = tokens;
  const definitions = new Map<string, Body>();
  const uses: Name[] = [];
  const body = new BodyParser(tokens, { definitions, uses }).topLevel();
  const undefinedUses = tokens.isUnpaired ? [] : uses.filter(({ name }) => !definitions.has(name));
  for (const { name, span } of undefinedUses.slice(0, limits.diagnostics + 1)) {
    faults.push(messages.undefinedTemplate(span, name, [...definitions.keys()]));
  }
  const reference = faults.length === 0 ? directReference(source, body.pieces) : undefined;
  const unpaired = tokens.isUnpaired ? { dotUnknownFrom: tokens.doubtfulFrom ?? Infinity } : undefined;
  return {
    tree: { ...body, definitions, reference, unpaired, source, span: { start: 0, end: source.length } },
    faults,
  };
}

interface SubTemplates {
  readonly definitions: Map<string, Body>;
  readonly uses: Name[];
}

/** Pieces in a row, and what ended them. After `else` or `end`, the rest of that action is still to be read. */
interface Sequence {
  readonly pieces: Piece[];
  readonly endedBy: "else" | "end" | "source";
  readonly span: Span;
}

/** The action that opened a block. */
interface Head {
  readonly keyword: string;
  readonly span: Span;
}

/** Parses the text and the blocks of one template or sub-template. */
class BodyParser {
  readonly #tokens: TemplateTokens;
  readonly #subTemplates: SubTemplates;
  readonly #pipelines: PipelineParser;
  #ranges = 0;

  constructor(tokens: TemplateTokens, subTemplates: SubTemplates) {
    this.#tokens = tokens;
    this.#subTemplates = subTemplates;
    this.#pipelines = new PipelineParser(tokens);
  }

  topLevel(): Body {
    const pieces: Piece[] = [];
    for (let last = this.#sequence(pieces); last.endedBy !== "source"; last = this.#sequence(pieces)) this.#stray(last);
    return { pieces, start: this.#pipelines.variables.start };
  }

  #stray({ endedBy, span }: Sequence): void {
    const tokens = this.#tokens;
    tokens.reportUnpaired(endedBy === "end" ? messages.strayEnd(span) : messages.strayElse(span));
    while (!tokens.atActionEnd()) tokens.advance();
    tokens.advance();
  }

  #sequence(pieces: Piece[]): Sequence {
    const tokens = this.#tokens;
    while (!tokens.is(TemplateToken.End)) {
      if (tokens.is(TemplateToken.Text)) pieces.push({ kind: "text", text: tokens.text(), span: tokens.take() });
      else if (tokens.openAction()) {
        const word = this.#word();
        if (word === "else" || word === "end") return { pieces, endedBy: word, span: tokens.take() };
        if (word === "define") this.#define();
        else pieces.push(this.#action(word));
      }
    }
    return { pieces, endedBy: "source", span: tokens.span() };
  }

  #word(): string | undefined {
    return this.#tokens.is(TemplateToken.Word) ? this.#tokens.text() : undefined;
  }

  #action(word: string | undefined): Piece {
    switch (word) {
      case "if":
      case "with":
        return this.#pipelines.variables.scoped(() => this.#choice(word));
      case "range":
        return this.#pipelines.variables.scoped(() => this.#range());
      case "break":
      case "continue":
        return this.#jump(word);
      case "template":
        return this.#invocation();
      case "block":
        return this.#block();
      default:
        return this.#plainAction();
    }
  }

  #plainAction(): Piece {
    const tokens = this.#tokens;
    if (tokens.is(TemplateToken.Close))
      tokens.report(() => messages.emptyAction({ ...tokens.taken(), end: tokens.end }));
    const isDoubtful = this.#pipelines.atUnknownWord();
    // In parentheses an assignment is a value like any other, and prints.
    const mayAssign = tokens.is(TemplateToken.Variable);
    const value = this.#pipelines.pipeline();
    if (isDoubtful) tokens.doubtAction();
    const span = tokens.closeAction();
    return mayAssign && value.kind === "assignment" ? { kind: "set", value, span } : { kind: "print", value, span };
  }

  #choice(kind: Choice["kind"]): Choice {
    const arms: ChoiceArm[] = [];
    let last: Sequence;
    do {
      this.#needValue(kind, this.#tokens.take());
      const test = this.#pipelines.pipeline();
      const span = this.#tokens.closeAction();
      last = this.#nestedSequence(span);
      arms.push({ test, pieces: last.pieces, span });
    } while (last.endedBy === "else" && this.#word() === kind);
    const { span } = arms[0];
    return { kind, arms, otherwise: this.#otherwise(last, { keyword: kind, span }), span };
  }

  #range(): Range {
    this.#needValue("range", this.#tokens.take());
    const head = this.#pipelines.rangeHead();
    const span = this.#tokens.closeAction();
    this.#ranges++;
    const body = this.#nestedSequence(span);
    this.#ranges--;
    const otherwise = this.#otherwise(body, { keyword: "range", span });
    return { kind: "range", ...head, pieces: body.pieces, otherwise, span };
  }

  /** Reads from the end of a block's last headed arm to the end of the block. */
  #otherwise(last: Sequence, head: Head): Piece[] {
    const tokens = this.#tokens;
    if (last.endedBy !== "else") {
      this.#end(last, head);
      return [];
    }
    const word = this.#word();
    if (word === "if" || word === "with") {
      tokens.report(() => messages.wrongElse(tokens.span(), head.keyword, word));
      return [tokens.nested(head.span, () => this.#action(word))];
    }
    const rest = this.#nestedSequence(tokens.closeAction());
    this.#end(rest, head);
    return rest.pieces;
  }

  /** What follows an `else` that cannot stand there is read as more of the same arm. */
  #end(sequence: Sequence, head: Head): void {
    let last = sequence;
    for (; last.endedBy === "else"; last = this.#nestedSequence(head.span, last.pieces)) this.#stray(last);
    if (last.endedBy === "end") this.#tokens.closeAction();
    else this.#tokens.reportUnpaired(messages.missingEnd(head.span, head.keyword));
  }

  #nestedSequence(head: Span, pieces: Piece[] = []): Sequence {
    return this.#tokens.nested(head, () => this.#pipelines.variables.scoped(() => this.#sequence(pieces)));
  }

  #needValue(keyword: string, span: Span): void {
    if (this.#tokens.is(TemplateToken.Close)) this.#tokens.report(() => messages.missingHead(span, keyword));
  }

  #jump(kind: "break" | "continue"): Piece {
    const tokens = this.#tokens;
    const word = tokens.take();
    if (this.#ranges === 0 && tokens.doubtfulFrom === undefined) tokens.report(() => messages.outsideRange(word, kind));
    return { kind, span: tokens.closeAction() };
  }

  #invocation(): Invocation {
    const tokens = this.#tokens;
    tokens.advance();
    const use = this.#templateName();
    if (!tokens.isActionFaulty) this.#subTemplates.uses.push(use);
    const argument = tokens.atActionEnd() ? undefined : this.#pipelines.pipeline();
    return { kind: "template", name: use.name, argument, span: tokens.closeAction() };
  }

  #block(): Invocation {
    const word = this.#tokens.take();
    const name = this.#templateName();
    this.#needValue("block", word);
    const argument = this.#pipelines.pipeline();
    const span = this.#tokens.closeAction();
    this.#definition(name, { keyword: "block", span });
    return { kind: "template", name: name.name, argument, span };
  }

  #define(): void {
    const tokens = this.#tokens;
    const word = tokens.take();
    if (tokens.depth > 0 && tokens.doubtfulFrom === undefined) tokens.report(() => messages.nestedDefine(word));
    this.#definition(this.#templateName(), { keyword: "define", span: tokens.closeAction() });
  }

  #definition({ name, span }: Name, head: Head): void {
    const parser = new BodyParser(this.#tokens, this.#subTemplates);
    const body = parser.#nestedSequence(head.span);
    const { pieces } = body;
    const { definitions } = this.#subTemplates;
    const earlier = definitions.get(name);
    if (!earlier || isBlank(earlier.pieces))
      definitions.set(name, { pieces, start: parser.#pipelines.variables.start });
    else if (!isBlank(pieces)) this.#tokens.report(() => messages.definedTwice(span, name));
    parser.#end(body, head);
    parser.#pipelines.variables.close();
  }

  #templateName(): Name {
    const tokens = this.#tokens;
    const span = tokens.span();
    if (!tokens.is(TemplateToken.String) && !tokens.is(TemplateToken.RawString)) {
      tokens.abandon(tokens.unexpected("a name in quotes"));
      tokens.doubtAction();
      return { name: "", span };
    }
    const name = stringValue(tokens.text(), tokens.take(), (fault) => tokens.report(() => fault));
    return { name: name ?? "", span };
  }
}

function isBlank(pieces: readonly Piece[]): boolean {
  return pieces.every((piece) => piece.kind === "text" && piece.text.trim() === "");
}
