import { ExprToken } from "../../../assembly/shared/expr-tokenizer.ts";
import type { Setting } from "../../ir/functions/row.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { type Limits, limitExceeded } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";
import { SourceOverLimit, spanOf } from "../faults.ts";
import { methodHelp } from "./calls.ts";
import { readNumber, readString } from "./literals.ts";
import * as messages from "./syntax-messages.ts";
import type { ExprTokens, Token } from "./tokens.ts";
import { type BinaryOperator, type Expr, missing, type UnaryOperator } from "./tree.ts";

// `??` never shares a chain with another operator, so its level decides nothing.
const LEVELS: Readonly<Record<BinaryOperator, number>> = {
  "??": 0,
  "||": 1,
  "&&": 2,
  "==": 3,
  "!=": 3,
  "<": 3,
  ">": 3,
  "<=": 3,
  ">=": 3,
  "+": 4,
  "-": 4,
  "*": 5,
  "/": 5,
  "%": 5,
};

const KEYWORDS = ["true", "false", "null", "nil"];
// A larger index is clamped to this. No list is so long, so either reads null.
const MAX_INDEX = 2 ** 31 - 1;

const isBinary = (text: string): text is BinaryOperator => Object.hasOwn(LEVELS, text);
const isUnary = (text: string): text is UnaryOperator => text === "!" || text === "-" || text === "+";

/** What has been met in one unbracketed chain of operands and operators. */
interface Chain {
  coalesce?: Token;
  other?: Token;
  unary?: Token;
  readonly operands: Expr[];
}

/** Where a bracket is open: what closes it, and what to say of any other token that follows an operand there. */
interface OpenBracket {
  readonly followers: string;
  unexpected(found: Token): Fault;
}

function enclosure(followers: string, help: string): OpenBracket {
  return { followers, unexpected: (found) => messages.expected(`\`${followers[0]}\``, found, help) };
}

function listEnclosure(closer: string): OpenBracket {
  return enclosure(`,${closer}`, `put a comma between members, and \`${closer}\` after the last`);
}

/** A method for each rule. Each gives a tree whatever the tokens are, with a `missing` node where a rule was broken. */
export class ExprGrammar {
  readonly #tokens: ExprTokens;
  readonly #limits: Limits;
  readonly #setting: Setting;
  #depth = 0;
  #enclosure: OpenBracket;

  constructor(tokens: ExprTokens, limits: Limits, setting: Setting, inBlock: boolean) {
    this.#tokens = tokens;
    this.#limits = limits;
    this.#setting = setting;
    this.#enclosure = { followers: "", unexpected: (found) => messages.expectedEnd(found, inBlock) };
  }

  /** Reads up to the end of the block or the slot. */
  whole(): Expr {
    const tokens = this.#tokens;
    const expr = this.#expression();
    if (!tokens.atEnd()) tokens.report(this.#enclosure.unexpected(tokens.token()));
    while (!tokens.atEnd()) tokens.advance();
    return expr;
  }

  #expression(): Expr {
    const tokens = this.#tokens;
    const { start } = tokens;
    const chain: Chain = { operands: [] };
    const binary = this.#binary(0, chain);
    // How the operands of a faulty mix were meant to group is not known.
    const test = chain.coalesce && (chain.other ?? chain.unary) ? missing(binary.span, chain.operands) : binary;
    if (!tokens.isSymbol("?")) return test;
    const at = tokens.take();
    if (tokens.isSymbol(":")) {
      tokens.report(messages.elvis({ ...at, end: tokens.take().end }));
      const parts = [test, this.#inner()];
      return missing(tokens.since(start), parts);
    }
    const branch = enclosure(":", "a choice has both branches: `c ? a : b`");
    const yes = this.#within(branch, () => this.#inner());
    const no = this.#expect(branch) ? this.#inner() : missing(tokens.since(tokens.takenEnd));
    return { kind: "conditional", test, yes, no, at, span: tokens.since(start) };
  }

  #inner(): Expr {
    return this.#nested(() => this.#expression());
  }

  #nested(parse: () => Expr): Expr {
    if (++this.#depth > this.#limits.sourceDepth) {
      const problem = limitExceeded("sourceDepth", this.#limits, "the nesting of this expression");
      throw new SourceOverLimit({ ...problem, span: this.#tokens.span() });
    }
    const expr = parse();
    this.#depth--;
    return expr;
  }

  #binary(level: number, chain: Chain): Expr {
    const tokens = this.#tokens;
    const { start } = tokens;
    let left = this.#operand(chain);
    for (let operator = tokens.text(); isBinary(operator) && LEVELS[operator] >= level; operator = tokens.text()) {
      const token = tokens.takeToken();
      chain[operator === "??" ? "coalesce" : "other"] ??= token;
      this.#refuseMixing(chain);
      const right = this.#binary(LEVELS[operator] + 1, chain);
      left = { kind: "binary", operator, left, right, at: spanOf(token), span: tokens.since(start) };
    }
    return left;
  }

  #operand(chain: Chain): Expr {
    const first = this.#tokens.token();
    const isSigned = first.text !== "!" && this.#tokens.kindAhead(1) === ExprToken.Number;
    const operand = this.#unary(chain);
    if (!isUnary(first.text)) return operand;
    if (!(isSigned && operand.kind === "unary" && operand.operand.kind === "literal")) chain.unary ??= first;
    this.#refuseMixing(chain);
    return operand;
  }

  #unary(chain: Chain): Expr {
    const operator = this.#tokens.text();
    if (!isUnary(operator)) {
      const operand = this.#postfix();
      chain.operands.push(operand);
      return operand;
    }
    const at = this.#tokens.take();
    const operand = this.#nested(() => this.#unary(chain));
    return { kind: "unary", operator, operand, at, span: this.#tokens.since(at.start) };
  }

  #refuseMixing({ coalesce, other, unary }: Chain): void {
    if (!coalesce) return;
    if (other) this.#tokens.report(messages.mixedCoalesce(other.start > coalesce.start ? other : coalesce, other.text));
    else if (unary) this.#tokens.report(messages.unaryBesideCoalesce(unary));
  }

  #postfix(): Expr {
    const tokens = this.#tokens;
    const { start } = tokens;
    let object = this.#primary();
    for (;;) {
      if (tokens.isSymbol("?") && tokens.textAhead(1) === ".") {
        tokens.report(messages.optionalChain({ ...tokens.take(), end: tokens.end }));
      }
      if (tokens.acceptSymbol(".")) object = this.#field(object, start);
      else if (tokens.acceptSymbol("[")) object = this.#index(object, start);
      else return this.#mayFollowOperand() ? object : this.#cutShort(object, start);
    }
  }

  #mayFollowOperand(): boolean {
    const tokens = this.#tokens;
    if (!tokens.is(ExprToken.Symbol)) return tokens.atEnd();
    const text = tokens.text();
    return text === "?" || isBinary(text) || this.#enclosure.followers.includes(text);
  }

  /** For an operand that is followed by a token which cannot follow one. */
  #cutShort(operand: Expr, start: number): Expr {
    const tokens = this.#tokens;
    const isMethod = tokens.isSymbol("(");
    // A word before `=>` or another operand is more likely a parameter, or a keyword of another language, than a root.
    const isWord = operand.kind === "name" && (!tokens.is(ExprToken.Symbol) || tokens.isSymbol("=>"));
    const name = operand.kind === "field" ? operand.key : "";
    tokens.report(
      isMethod
        ? messages.methodCall(operand.at, methodHelp(name, this.#setting))
        : this.#enclosure.unexpected(tokens.token()),
    );
    tokens.skipClause();
    return missing(
      tokens.since(start),
      isWord ? [] : [isMethod && operand.kind === "field" ? operand.object : operand],
    );
  }

  #field(object: Expr, start: number): Expr {
    const tokens = this.#tokens;
    if (tokens.is(ExprToken.Name)) {
      return { kind: "field", object, key: tokens.text(), at: tokens.take(), span: tokens.since(start) };
    }
    tokens.report(messages.expected("a field name", tokens.token(), 'any other key goes in brackets: `a["b c"]`'));
    return {
      kind: "missing",
      parts: [],
      fieldOf: object,
      at: tokens.since(tokens.takenEnd),
      span: tokens.since(start),
    };
  }

  #index(object: Expr, start: number): Expr {
    const brackets = enclosure("]", "brackets hold one index or key; there are no slices");
    const key = this.#within(brackets, () => this.#inner());
    const isClosed = this.#close("]", brackets);
    const place = { at: key.span, span: this.#tokens.since(start) };
    if (!isClosed) return missing(place.span, [object, key]);
    if (key.kind === "literal" && typeof key.value === "string") {
      return { kind: "field", object, key: key.value, ...place };
    }
    if (key.kind !== "literal" || key.type !== "integer") return { kind: "lookup", object, key, ...place };
    const index = typeof key.value === "number" ? Math.min(key.value, MAX_INDEX) : MAX_INDEX;
    return { kind: "element", object, index, ...place };
  }

  #primary(): Expr {
    const tokens = this.#tokens;
    const at = tokens.span();
    if (tokens.is(ExprToken.Name)) return this.#name(tokens.takeToken());
    if (tokens.is(ExprToken.Number)) {
      const number = readNumber(tokens.takeToken());
      return "code" in number ? this.#refused(number, at) : { kind: "literal", ...number, at, span: at };
    }
    if (tokens.is(ExprToken.String)) {
      const value = readString(tokens.takeToken());
      return typeof value === "string"
        ? { kind: "literal", value, type: "string", at, span: at }
        : this.#refused(value, at);
    }
    if (tokens.acceptSymbol("[")) {
      const items = this.#list("]", () => this.#inner());
      return this.#closed({ kind: "array", items, at, span: tokens.since(at.start) });
    }
    if (tokens.acceptSymbol("{")) {
      const keys = new Set<string>();
      const entries = this.#list("}", () => this.#entry(keys));
      return this.#closed({ kind: "object", entries, at, span: tokens.since(at.start) });
    }
    if (!tokens.acceptSymbol("(")) return this.#absent();
    const parentheses = enclosure(")", "close the parenthesis");
    const inner = this.#within(parentheses, () => this.#inner());
    return this.#close(")", parentheses) ? inner : missing(tokens.since(at.start), [inner]);
  }

  /** Stands for an operand that is not there, and for any tokens in its place. */
  #absent(): Expr {
    const tokens = this.#tokens;
    const start = tokens.takenEnd;
    tokens.report(messages.expectedValue(tokens.token()));
    if (tokens.isSymbol(".") && tokens.kindAhead(1) === ExprToken.Name) {
      tokens.advance();
      return this.#name(tokens.takeToken());
    }
    if (!this.#mayFollowOperand()) tokens.skipClause();
    return missing(tokens.takeGap(start));
  }

  #name(token: Token): Expr {
    const tokens = this.#tokens;
    const name = token.text;
    const span = spanOf(token);
    if (name === "true" || name === "false") {
      return { kind: "literal", value: name === "true", type: "boolean", at: span, span };
    }
    if (name === "null") return { kind: "literal", value: null, type: "null", at: span, span };
    if (name === "nil") return this.#refused(messages.nilKeyword(span));
    if (name === "not" && tokens.is(ExprToken.Name)) return this.#refused(messages.notKeyword(span));
    if (name === "$" && tokens.isSymbol("{")) {
      return this.#refused(messages.blockInExpression({ start: span.start, end: tokens.end }));
    }
    if (!tokens.acceptSymbol("(")) return { kind: "name", name, at: span, span };
    const args = this.#list(")", () => (this.#atLambda() ? this.#lambda() : this.#inner()));
    return this.#closed({ kind: "call", name, args, at: span, span: tokens.since(span.start) });
  }

  #list<Item>(closer: string, item: () => Item): Item[] {
    const tokens = this.#tokens;
    const brackets = listEnclosure(closer);
    const items: Item[] = [];
    while (!tokens.isSymbol(closer)) {
      items.push(this.#within(brackets, item));
      if (!tokens.acceptSymbol(",")) break;
    }
    this.#close(closer, brackets);
    return items;
  }

  /** After a fault, a list, an object or a call may lack members, so it has no type. */
  #closed(expr: Expr): Expr {
    return this.#tokens.fault ? missing(expr.span, [expr]) : expr;
  }

  #entry(keys: Set<string>): [string, Expr] {
    const tokens = this.#tokens;
    if (!tokens.is(ExprToken.Name) && !tokens.is(ExprToken.String)) {
      tokens.report(messages.expectedKey(tokens.token()));
      return ["", this.#skipped()];
    }
    const token = tokens.takeToken();
    const read = token.kind === ExprToken.Name ? token.text : readString(token);
    const key = typeof read === "string" ? read : token.text;
    if (typeof read !== "string") tokens.report(read);
    if (keys.has(key)) tokens.report(messages.duplicateKey(token, key));
    keys.add(key);
    return [key, this.#expect(enclosure(":", "every key has a value: `{id: id}`")) ? this.#inner() : this.#skipped()];
  }

  /** Whether `x =>`, `(x) =>` or `(x,` comes next. */
  #atLambda(): boolean {
    const tokens = this.#tokens;
    if (!tokens.isSymbol("(")) return tokens.textAhead(1) === "=>";
    return tokens.textAhead(2) === "," || (tokens.textAhead(2) === ")" && tokens.textAhead(3) === "=>");
  }

  #lambda(): Expr {
    const tokens = this.#tokens;
    const help = "write `x => x.id` or `(x, i) => i`";
    const at = tokens.span();
    const isBracketed = tokens.acceptSymbol("(");
    const element = this.#parameter();
    const index = isBracketed && tokens.acceptSymbol(",") ? this.#parameter() : undefined;
    if (index?.text === element.text) tokens.report(messages.duplicateParameter(index));
    if (isBracketed) this.#close(")", enclosure(")", help));
    if (!tokens.acceptSymbol("=>")) {
      tokens.report(messages.expected("`=>`", tokens.token(), help));
      return this.#skipped();
    }
    const body = this.#inner();
    const declaredAt = index ? [spanOf(element), spanOf(index)] : [spanOf(element)];
    return {
      kind: "lambda",
      element: element.text,
      index: index?.text,
      declaredAt,
      body,
      at,
      span: tokens.since(at.start),
    };
  }

  #parameter(): Token {
    const token = this.#tokens.token();
    if (token.kind !== ExprToken.Name || KEYWORDS.includes(token.text))
      this.#tokens.report(messages.expectedLambda(token));
    if (!this.#tokens.atCloser()) this.#tokens.advance();
    return token;
  }

  #skipped(): Expr {
    const { start } = this.#tokens;
    this.#tokens.skipClause();
    return missing(this.#tokens.since(start));
  }

  #refused(fault: Fault, span: Span = fault.span): Expr {
    this.#tokens.report(fault);
    return missing(span);
  }

  #within<Result>(inner: OpenBracket, parse: () => Result): Result {
    const outer = this.#enclosure;
    this.#enclosure = inner;
    const result = parse();
    this.#enclosure = outer;
    return result;
  }

  /** Takes the first of an enclosure's followers, and says whether it was there. */
  #expect({ followers, unexpected }: OpenBracket): boolean {
    if (this.#tokens.acceptSymbol(followers[0])) return true;
    this.#tokens.report(unexpected(this.#tokens.token()));
    return false;
  }

  /** Takes a closing bracket, and says whether it was there. */
  #close(closer: string, { unexpected }: OpenBracket): boolean {
    const tokens = this.#tokens;
    if (tokens.acceptSymbol(closer)) return true;
    tokens.report(unexpected(tokens.token()));
    for (tokens.skipClause(); !tokens.atCloser(); tokens.skipClause()) tokens.advance();
    tokens.acceptSymbol(closer);
    return false;
  }
}
