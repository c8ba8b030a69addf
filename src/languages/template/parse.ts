import { TemplateToken } from "../../../assembly/shared/template-tokenizer.ts";
import { Grammar } from "../../../bindings/tokenizer.ts";
import type { Span } from "../../source/span.ts";
import type { Parsed, ParseOptions } from "../front-end.ts";
import { stringValue } from "./literals.ts";
import * as messages from "./messages.ts";
import { PipelineParser } from "./parse-pipeline.ts";
import { directReference } from "./reference.ts";
import { Refusal, Tokens, Unpaired } from "./tokens.ts";
import type { Body, Choice, ChoiceArm, Invocation, Piece, Range, Template } from "./tree.ts";

export function parseTemplate(source: string, { tokenizer, limits }: ParseOptions): Parsed<Template> {
  if (source.length > limits.sourceLength) return { faults: [messages.tooLong(limits)] };
  const tokens = new Tokens(source, tokenizer(Grammar.Template, source), limits);
  const subTemplates: SubTemplates = { definitions: new Map(), uses: [] };
  try {
    const body = new BodyParser(tokens, subTemplates).topLevel();
    const { definitions, uses } = subTemplates;
    const undefinedUses = uses.filter(({ name }) => !definitions.has(name)).slice(0, limits.diagnostics + 1);
    const faults = tokens.faults.concat(
      undefinedUses.map(({ name, span }) => messages.undefinedTemplate(span, name, [...definitions.keys()])),
    );
    if (faults.length > 0) return { faults };
    const span = { start: 0, end: source.length };
    return { tree: { ...body, definitions, reference: directReference(source, body.pieces), span }, faults };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tokens.stop(error);
    return { faults: tokens.faults };
  }
}

interface TemplateName {
  readonly name: string;
  readonly span: Span;
}

interface SubTemplates {
  readonly definitions: Map<string, Body>;
  readonly uses: TemplateName[];
}

/** A run of pieces and what stopped it. After `else` or `end`, the rest of that action is still to be read. */
interface Run {
  readonly pieces: Piece[];
  readonly stop: "else" | "end" | "source";
  readonly span: Span;
}

/** The action that opened a block. */
interface Head {
  readonly keyword: string;
  readonly span: Span;
}

/** Parses the text and the blocks of one template or sub-template. */
class BodyParser {
  readonly #pipelines: PipelineParser;
  #ranges = 0;

  constructor(
    private readonly tokens: Tokens,
    private readonly subTemplates: SubTemplates,
  ) {
    this.#pipelines = new PipelineParser(tokens);
  }

  topLevel(): Body {
    const { pieces, stop, span } = this.#run();
    if (stop !== "source") throw new Unpaired(stop === "end" ? messages.strayEnd(span) : messages.strayElse(span));
    return { pieces, start: this.#pipelines.variables.start };
  }

  #run(): Run {
    const { tokens } = this;
    const pieces: Piece[] = [];
    while (tokens.kind() !== TemplateToken.End) {
      if (tokens.kind() === TemplateToken.Text) {
        pieces.push({ kind: "text", text: tokens.text(), span: tokens.take() });
        continue;
      }
      tokens.openAction();
      const word = this.#word();
      if (word === "else" || word === "end") return { pieces, stop: word, span: tokens.take() };
      if (tokens.kind() === TemplateToken.Close) throw new Refusal(messages.emptyAction(tokens.closeAction()));
      if (word === "define") this.#define();
      else pieces.push(this.#action(word));
    }
    return { pieces, stop: "source", span: tokens.span() };
  }

  #word(): string | undefined {
    return this.tokens.kind() === TemplateToken.Word ? this.tokens.text() : undefined;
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
    this.tokens.hasUnknownWord ||= this.#pipelines.atUnknownWord();
    // In parentheses an assignment is a value like any other, and prints.
    const mayAssign = this.tokens.kind() === TemplateToken.Variable;
    const value = this.#pipelines.pipeline();
    const span = this.tokens.closeAction();
    return mayAssign && value.kind === "assignment" ? { kind: "set", value, span } : { kind: "print", value, span };
  }

  #choice(kind: Choice["kind"]): Choice {
    const arms: ChoiceArm[] = [];
    let run: Run;
    do {
      this.#needValue(kind, this.tokens.take());
      const test = this.#pipelines.pipeline();
      const span = this.tokens.closeAction();
      run = this.#nestedRun(span);
      arms.push({ test, pieces: run.pieces, span });
    } while (run.stop === "else" && this.#word() === kind);
    const { span } = arms[0];
    return { kind, arms, otherwise: this.#otherwise(run, { keyword: kind, span }), span };
  }

  #range(): Range {
    this.#needValue("range", this.tokens.take());
    const head = this.#pipelines.rangeHead();
    const span = this.tokens.closeAction();
    this.#ranges++;
    const run = this.#nestedRun(span);
    this.#ranges--;
    const otherwise = this.#otherwise(run, { keyword: "range", span });
    return { kind: "range", ...head, pieces: run.pieces, otherwise, span };
  }

  /** Reads from the end of a block's last headed arm to the end of the block. */
  #otherwise(last: Run, head: Head): Piece[] {
    if (last.stop !== "else") {
      this.#end(last, head);
      return [];
    }
    const word = this.#word();
    if (word === "if" || word === "with")
      throw new Unpaired(messages.wrongElse(this.tokens.span(), head.keyword, word));
    const run = this.#nestedRun(this.tokens.closeAction());
    this.#end(run, head);
    return run.pieces;
  }

  #end({ stop, span }: Run, head: Head): void {
    if (stop === "else") throw new Unpaired(messages.strayElse(span));
    if (stop === "source") throw new Unpaired(messages.missingEnd(head.span, head.keyword));
    this.tokens.closeAction();
  }

  #nestedRun(head: Span): Run {
    return this.tokens.nested(head, () => this.#pipelines.variables.scoped(() => this.#run()));
  }

  #needValue(keyword: string, span: Span): void {
    if (this.tokens.kind() === TemplateToken.Close) throw new Refusal(messages.missingHead(span, keyword));
  }

  #jump(kind: "break" | "continue"): Piece {
    const word = this.tokens.take();
    if (this.#ranges === 0 && !this.tokens.hasUnknownWord) this.tokens.report(() => messages.outsideRange(word, kind));
    return { kind, span: this.tokens.closeAction() };
  }

  #invocation(): Invocation {
    const { tokens } = this;
    tokens.take();
    const use = this.#templateName();
    this.subTemplates.uses.push(use);
    const argument = tokens.kind() === TemplateToken.Close ? undefined : this.#pipelines.pipeline();
    return { kind: "template", name: use.name, argument, span: tokens.closeAction() };
  }

  #block(): Invocation {
    const word = this.tokens.take();
    const name = this.#templateName();
    this.#needValue("block", word);
    const argument = this.#pipelines.pipeline();
    const span = this.tokens.closeAction();
    this.#definition(name, { keyword: "block", span });
    return { kind: "template", name: name.name, argument, span };
  }

  #define(): void {
    const word = this.tokens.take();
    if (this.tokens.depth > 0 && !this.tokens.hasUnknownWord) this.tokens.report(() => messages.nestedDefine(word));
    this.#definition(this.#templateName(), { keyword: "define", span: this.tokens.closeAction() });
  }

  #definition({ name, span }: TemplateName, head: Head): void {
    const parser = new BodyParser(this.tokens, this.subTemplates);
    const run = parser.#nestedRun(head.span);
    const { definitions } = this.subTemplates;
    const earlier = definitions.get(name);
    if (!earlier || isBlank(earlier.pieces)) {
      definitions.set(name, { pieces: run.pieces, start: parser.#pipelines.variables.start });
    } else if (!isBlank(run.pieces)) this.tokens.report(() => messages.definedTwice(span, name));
    this.#end(run, head);
  }

  #templateName(): TemplateName {
    const { tokens } = this;
    const kind = tokens.kind();
    if (kind !== TemplateToken.String && kind !== TemplateToken.RawString) throw tokens.unexpected("a name in quotes");
    return { name: stringValue(tokens.text(), tokens.span()), span: tokens.take() };
  }
}

function isBlank(pieces: readonly Piece[]): boolean {
  return pieces.every((piece) => piece.kind === "text" && piece.text.trim() === "");
}
