import { Composer, CST, Lexer, type ParsedNode, Parser } from "yaml";
import type { FileFault, Problem } from "../source/diagnostic.ts";
import { type Limits, maxFileNodes } from "../source/limits.ts";
import type { Span } from "../source/span.ts";
import { badYaml, tooDeep, tooManyNodes } from "./messages.ts";

/** One document as the YAML library gives it: aliases not resolved, and nothing checked but the syntax. */
export interface Composed {
  readonly start: number;
  readonly contents: ParsedNode | null;
  /** A `%YAML` line before it that names another version than 1.1. */
  readonly newerVersion?: Span;
  /** The first syntax error only, since later ones mostly follow from it. */
  syntaxError?: FileFault;
}

/** Ends the reading of a whole file. */
export class FileOverLimit extends Error {
  readonly fault: FileFault;

  constructor(problem: Problem, offset: number) {
    super(problem.message);
    this.fault = { ...problem, span: { start: offset, end: offset } };
  }
}

/** The library composes by recursion, and not far past this depth it can abort the process. */
const DEEPEST_SAFE = 500;
/** The parser's stack also holds the document, and the scalar that it is at. */
const STACK_SLACK = 2;
/** Few nodes need more than an indicator, a comma and a closing bracket beside their own token. */
const TOKENS_PER_NODE = 4;

// Every scalar stays text, to be typed by `plain-scalars.ts`. The library's check for repeated keys is quadratic.
const OPTIONS = { schema: "failsafe", resolveKnownTags: false, uniqueKeys: false } as const;

export function maxYamlDepth(limits: Limits): number {
  return Math.min(limits.sourceDepth, DEEPEST_SAFE);
}

/** Throws `FileOverLimit` before it composes what is too deep or too large. */
export function compose(text: string, limits: Limits): Composed[] {
  const documents: Composed[] = [];
  let newerVersion: Span | undefined;
  for (const token of boundedTokens(text, limits)) {
    if (token.type === "directive" && /^%YAML\s+(?!1\.1$)\S/.test(token.source)) newerVersion = spanOf(token);
    if (token.type === "document") {
      documents.push({ ...composeDocument(token), newerVersion });
      newerVersion = undefined;
    }
    const stray = strayToken(token);
    if (!stray) continue;
    if (documents.length === 0) documents.push({ start: 0, contents: null });
    documents[documents.length - 1].syntaxError ??= stray;
  }
  return documents;
}

function* boundedTokens(text: string, limits: Limits): Generator<CST.Token> {
  const parser = new Parser();
  const maxStack = maxYamlDepth(limits) + STACK_SLACK;
  const maxNodes = maxFileNodes(limits);
  let nodes = 0;
  let tokens = 0;
  let atScalar = false;
  for (const lexeme of new Lexer().lex(text)) {
    const type: CST.TokenType | null = atScalar ? "space" : CST.tokenType(lexeme);
    atScalar = type === "scalar";
    if (startsNode(type)) nodes++;
    if (type !== "space" && type !== "newline" && type !== "comment") tokens++;
    if (nodes > maxNodes || tokens > maxNodes * TOKENS_PER_NODE)
      throw new FileOverLimit(tooManyNodes(limits), parser.offset);
    yield* parser.next(lexeme);
    if (parser.stack.length > maxStack) throw new FileOverLimit(tooDeep(maxYamlDepth(limits), limits), parser.offset);
  }
  yield* parser.end();
}

function startsNode(type: CST.TokenType | null): boolean {
  return type !== null && (type.endsWith("scalar") || type.endsWith("-start") || type === "alias");
}

/** What stands outside every document and should not. */
function strayToken(token: CST.Token): FileFault | undefined {
  if (token.type === "error") return { ...badYaml("UNEXPECTED_TOKEN", token.message), span: spanOf(token) };
  const after = token.type === "doc-end" && token.end?.find(({ source }) => /^[^\s#]/.test(source));
  return after ? { ...badYaml("", "Unexpected text after the end of a document"), span: spanOf(after) } : undefined;
}

type ErrorSource = number | readonly number[] | { readonly offset: number; readonly source?: string };

function composeDocument(token: CST.Document): Composed {
  let syntaxError: FileFault | undefined;
  const onError = (source: ErrorSource, code: string, reason: string, isWarning?: boolean): void => {
    if (!isWarning) syntaxError ??= { ...badYaml(code, reason), span: spanOf(source) };
  };
  // The composer's own handler makes an Error, stack and all, for each of what can be a million faults.
  const composer: Composer = new Composer(OPTIONS);
  const [{ contents }] = Object.assign<Composer, object>(composer, { onError }).compose([token]);
  return { start: token.offset, contents, syntaxError };
}

function spanOf(source: ErrorSource): Span {
  if (typeof source === "number") return { start: source, end: source + 1 };
  if ("offset" in source) return { start: source.offset, end: source.offset + (source.source?.length ?? 1) };
  return { start: source[0], end: source[1] };
}
