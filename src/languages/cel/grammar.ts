import { CelToken } from "../../../assembly/shared/cel-tokenizer.ts";
import type { CelOperator } from "../../ir/nodes.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { maxTreeHeight } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";
import { SourceOverLimit } from "../faults.ts";
import { argumentsBeforeScope, callTree, isNamespace } from "./calls.ts";
import { isUnsigned, numberLiteral, quotedValue } from "./literals.ts";
import { pathOf } from "./queries.ts";
import * as messages from "./syntax-messages.ts";
import type { CelTokens } from "./tokens.ts";
import { type CelTree, type MacroVariable, missing } from "./tree.ts";
import { qualifiedType, withTypeNames } from "./type-names.ts";

/** The name and the precedence of each binary operator, in the order of their tokens. */
const BINARY: readonly (readonly [CelOperator | "or" | "and", number])[] = [
  ["or", 1],
  ["and", 2],
  ["equal", 3],
  ["notEqual", 3],
  ["less", 3],
  ["lessOrEqual", 3],
  ["greater", 3],
  ["greaterOrEqual", 3],
  ["in", 3],
  ["add", 4],
  ["subtract", 4],
  ["multiply", 5],
  ["divide", 5],
  ["remainder", 5],
];

const RESERVED =
  /^(?:as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const CONSTANT = /^(?:true|false|null)$/;
const PLAIN_QUOTED_FIELD = /^[\w./ -]+$/;

/** A method for each rule. Each gives a tree whatever the tokens are, with a `missing` node where a rule was broken. */
export class CelGrammar {
  readonly #tokens: CelTokens;
  readonly #plainCelOf: string | undefined;
  readonly #bindings: MacroVariable[] = [];
  /** The brackets and prefix operators that are open, and the branches of `? :`. Each is a level of recursion. */
  #depth = 0;
  #branches = 0;
  /** The height of the tree that was read last. Chains are read in a loop, but every later stage recurses over them. */
  #height = 0;

  constructor(tokens: CelTokens, plainCelOf: string | undefined) {
    this.#tokens = tokens;
    this.#plainCelOf = plainCelOf;
  }

  source(): CelTree {
    const tokens = this.#tokens;
    const tree = this.#expression();
    if (!tokens.is(CelToken.End)) tokens.reportUnexpected(false);
    return tree;
  }

  #expression(): CelTree {
    const tokens = this.#tokens;
    const test = this.#binary(1);
    if (!tokens.is(CelToken.Question)) return test;
    const token = tokens.take();
    if (++this.#branches > maxTreeHeight(tokens.limits))
      throw new SourceOverLimit(messages.chainTooLong(token, tokens.limits));
    const testHeight = this.#height;
    const yes = this.#expression();
    const height = Math.max(testHeight, this.#height);
    const no = this.#afterColon();
    this.#branches--;
    this.#grow(height, token);
    return { kind: "choose", test: test, yes, no, span: tokens.since(test.span.start), token };
  }

  #afterColon(): CelTree {
    if (this.#tokens.accept(CelToken.Colon)) return this.#expression();
    this.#tokens.reportUnexpected(false);
    return missing(this.#tokens.since(this.#tokens.takenEnd));
  }

  #binary(lowest: number): CelTree {
    const tokens = this.#tokens;
    let left = this.#unary();
    while (tokens.kind >= CelToken.Or && tokens.kind <= CelToken.Remainder) {
      const operator = BINARY[tokens.kind - CelToken.Or];
      if (operator[1] < lowest) break;
      const name = operator[0];
      const token = tokens.take();
      const height = this.#height;
      const right = this.#binary(operator[1] + 1);
      this.#grow(height, token);
      const span = tokens.since(left.span.start);
      left =
        name === "and" || name === "or"
          ? { kind: name, left: left, right: right, span, token }
          : { kind: "call", name, args: withTypeNames(name, [left, right]), span, token };
    }
    return left;
  }

  #unary(): CelTree {
    const tokens = this.#tokens;
    const isMinus = tokens.is(CelToken.Minus);
    if (!isMinus && !tokens.is(CelToken.Not)) return this.#postfix(this.#primary());
    const token = tokens.take();
    // The sign belongs to the literal, or the least int could not be written.
    if (isMinus && tokens.is(CelToken.Number) && !isUnsigned(tokens.text())) return this.#postfix(this.#number(token));
    this.#enter(token);
    const operand = this.#unary();
    this.#depth--;
    this.#grow(0, token);
    return { kind: "call", name: isMinus ? "negate" : "not", args: [operand], span: tokens.since(token.start), token };
  }

  #postfix(primary: CelTree): CelTree {
    const tokens = this.#tokens;
    let tree = primary;
    while (!tokens.mayFollowOperand()) {
      if (tokens.accept(CelToken.Dot)) tree = this.#member(tree);
      else if (tokens.is(CelToken.LeftBracket)) tree = this.#index(tree);
      else {
        tokens.reportUnexpected(false);
        // A word before another operand, as in `not done`, is more likely a keyword of some other language than a root.
        const isWord = tree.kind === "root" && tokens.kind >= CelToken.Name && tokens.kind < CelToken.Stray;
        tokens.skipClause();
        return missing(tokens.since(tree.span.start), isWord ? [] : [tree]);
      }
    }
    return tree;
  }

  #member(object: CelTree): CelTree {
    const tokens = this.#tokens;
    const optional = this.#optionalMark();
    const isQuoted = tokens.is(CelToken.QuotedName);
    if (!isQuoted && !tokens.is(CelToken.Name) && !tokens.is(CelToken.In)) {
      tokens.reportUnexpected(false);
      const token = tokens.since(tokens.takenEnd);
      this.#grow(0, token);
      return { kind: "missing", parts: [], fieldOf: object, span: tokens.since(object.span.start), token };
    }
    const key = isQuoted ? tokens.text().slice(1, -1) : tokens.text();
    const token = tokens.take();
    if (isQuoted && !PLAIN_QUOTED_FIELD.test(key)) this.#extension(token, "such a name between backticks");
    if (!isQuoted && !optional && tokens.is(CelToken.LeftParen)) return this.#call(key, token, object);
    this.#grow(0, token);
    const span = tokens.since(object.span.start);
    const type =
      key === "Timestamp" || key === "Duration" ? qualifiedType(`${pathOf(object)?.join(".")}.${key}`) : undefined;
    return type ? { ...type, span, token } : { kind: "select", object, key, bracketed: false, optional, span, token };
  }

  #index(object: CelTree): CelTree {
    const tokens = this.#tokens;
    const height = this.#height;
    const opener = this.#open();
    const optional = this.#optionalMark();
    const key = this.#expression();
    const token = key.span;
    this.#grow(height, token);
    const isClosed = this.#close(CelToken.RightBracket, opener);
    const span = tokens.since(object.span.start);
    const tree: CelTree =
      key.kind === "constant" && typeof key.value === "string"
        ? { kind: "select", object, key: key.value, bracketed: true, optional, span, token }
        : { kind: "index", object, key, optional, span, token };
    return isClosed ? tree : missing(span, [tree]);
  }

  #primary(): CelTree {
    const tokens = this.#tokens;
    this.#height = 1;
    switch (tokens.kind) {
      case CelToken.Name:
        return this.#name();
      case CelToken.String:
        return this.#string();
      case CelToken.Number:
        return this.#number();
      case CelToken.QuotedName: {
        const name = tokens.text().slice(1, -1);
        const token = tokens.take();
        this.#extension(token, "a root between backticks");
        return { kind: "root", name, span: token, token };
      }
      case CelToken.LeftParen: {
        const opener = this.#open();
        const inner = this.#expression();
        const isClosed = this.#close(CelToken.RightParen, opener);
        const span = tokens.since(opener.start);
        return isClosed ? { ...inner, span } : missing(span, [inner]);
      }
      case CelToken.LeftBracket:
        return this.#list();
      case CelToken.LeftBrace:
        if (!tokens.source.startsWith("{{", tokens.start)) return this.#map();
        tokens.reportBreak(messages.templateInCondition({ start: tokens.start, end: tokens.start + 2 }));
        return this.#absent();
      default:
        tokens.reportUnexpected(true);
        return this.#absent();
    }
  }

  /** Stands for an operand that is not there, and for any tokens in its place. */
  #absent(): CelTree {
    const tokens = this.#tokens;
    const start = tokens.takenEnd;
    if (!tokens.mayFollowOperand()) tokens.skipClause();
    return missing(tokens.takeGap(start));
  }

  #name(): CelTree {
    const tokens = this.#tokens;
    const name = tokens.text();
    const token = tokens.take();
    if (CONSTANT.test(name)) {
      return { kind: "constant", value: name === "null" ? null : name === "true", span: token, token };
    }
    if (tokens.is(CelToken.LeftParen)) return this.#call(name, token, undefined);
    if (RESERVED.test(name)) return this.#refused(messages.reservedWord(token, name, this.#plainCelOf === undefined));
    const binding = this.#bindings.findLast((candidate) => candidate.name === name);
    if (binding) return { kind: "variable", binding, span: token, token };
    return { kind: "root", name, span: token, token };
  }

  #string(): CelTree {
    const token = this.#tokens.take();
    const value = quotedValue(this.#tokens.source, token);
    if (typeof value === "string") return { kind: "constant", value, span: token, token };
    if (value instanceof Uint8Array) return { kind: "literal", literal: { type: "bytes", value }, span: token, token };
    return this.#refused(messages.badEscape(value), token);
  }

  #number(minus?: Span): CelTree {
    const tokens = this.#tokens;
    const literal = numberLiteral(tokens.text(), minus !== undefined);
    const token = { start: (minus ?? tokens).start, end: tokens.end };
    tokens.advance();
    this.#height = 1;
    return literal ? { kind: "literal", literal, span: token, token } : this.#refused(messages.numberOutOfRange(token));
  }

  #list(): CelTree {
    const tokens = this.#tokens;
    const opener = this.#open();
    const items: CelTree[] = [];
    const optional: number[] = [];
    let height = 0;
    while (!tokens.isCloser()) {
      if (this.#optionalMark()) optional.push(items.length);
      items.push(this.#expression());
      height = Math.max(height, this.#height);
      if (!tokens.accept(CelToken.Comma)) break;
    }
    this.#grow(height, opener);
    const isClosed = this.#close(CelToken.RightBracket, opener);
    const span = tokens.since(opener.start);
    return isClosed ? { kind: "list", items, optional, span, token: span } : missing(span, items);
  }

  #map(): CelTree {
    const tokens = this.#tokens;
    const opener = this.#open();
    const entries: [CelTree, CelTree][] = [];
    const optional: number[] = [];
    let height = 0;
    while (!tokens.isCloser()) {
      if (this.#optionalMark()) optional.push(entries.length);
      const key = this.#expression();
      height = Math.max(height, this.#height);
      entries.push([key, this.#afterColon()]);
      height = Math.max(height, this.#height);
      if (!tokens.accept(CelToken.Comma)) break;
    }
    this.#grow(height, opener);
    const isClosed = this.#close(CelToken.RightBrace, opener);
    const span = tokens.since(opener.start);
    return isClosed ? { kind: "map", entries, optional, span, token: span } : missing(span, entries.flat());
  }

  #call(name: string, token: Span, receiver: CelTree | undefined): CelTree {
    const tokens = this.#tokens;
    let height = this.#height;
    const opener = this.#open();
    const beforeScope = argumentsBeforeScope(name, receiver);
    const binding = beforeScope === undefined ? undefined : this.#declaration();
    const outerBindings = this.#bindings.length;
    const args: CelTree[] = [];
    for (let hasMore = binding !== undefined || !tokens.is(CelToken.RightParen); hasMore; ) {
      if (binding && args.length === beforeScope) this.#bindings.push(binding);
      if (tokens.is(CelToken.RightParen)) tokens.reportBreak(messages.trailingComma(tokens.taken()));
      args.push(this.#expression());
      height = Math.max(height, this.#height);
      hasMore = tokens.accept(CelToken.Comma);
    }
    if (binding) this.#bindings.length = outerBindings;
    this.#grow(height, token);
    const isClosed = this.#close(CelToken.RightParen, opener);
    const span = tokens.since((receiver?.span ?? token).start);
    const tree = callTree({ name, receiver, binding, args, token, span }, this.#plainCelOf);
    if ("kind" in tree) return isClosed ? tree : missing(span, [tree]);
    tokens.report(tree);
    // In `has(a.b-c)`, the words are one key, and neither is a field or a root.
    if (name === "has" && args[0]?.kind === "call") return missing(span);
    // A method that is refused may be a misspelt macro, whose variable would be taken for a root.
    return missing(
      span,
      receiver ? (isNamespace(receiver) ? [] : [receiver]) : args.filter((arg) => arg.kind !== "root"),
    );
  }

  /** The variable of a macro, with the comma after it. */
  #declaration(): MacroVariable | undefined {
    const tokens = this.#tokens;
    const name = tokens.text();
    const isVariable = tokens.is(CelToken.Name) && !CONSTANT.test(name) && !RESERVED.test(name);
    if (!isVariable || tokens.kindAhead(1) !== CelToken.Comma) return undefined;
    const span = tokens.take();
    tokens.advance();
    return { name, span };
  }

  /** Takes the `?` of an optional step, element or entry, and says whether it was there. */
  #optionalMark(): boolean {
    if (!this.#tokens.is(CelToken.Question)) return false;
    this.#extension(this.#tokens.take(), "optional values");
    return true;
  }

  #extension(span: Span, what: string): void {
    if (this.#plainCelOf !== undefined) this.#tokens.report(messages.notInPlainCel(span, what, this.#plainCelOf));
  }

  #refused(fault: Fault, span = fault.span): CelTree {
    this.#tokens.report(fault);
    return missing(span);
  }

  #open(): Span {
    const opener = this.#tokens.take();
    this.#enter(opener);
    this.#height = 0;
    return opener;
  }

  #close(closer: CelToken, opener: Span): boolean {
    this.#depth--;
    return this.#tokens.close(closer, opener);
  }

  #enter(token: Span): void {
    const { limits } = this.#tokens;
    if (++this.#depth > limits.sourceDepth) throw new SourceOverLimit(messages.tooDeep(token, limits));
  }

  /** Notes a node above the tree that was read last, and above others of this height. */
  #grow(others: number, token: Span): void {
    const { limits } = this.#tokens;
    this.#height = Math.max(others, this.#height) + 1;
    if (this.#height > maxTreeHeight(limits)) throw new SourceOverLimit(messages.chainTooLong(token, limits));
  }
}
