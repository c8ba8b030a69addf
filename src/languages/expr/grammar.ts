import { ExprToken } from "../../../assembly/shared/expr-tokenizer.ts";
import { type Limits, limitExceeded } from "../../source/limits.ts";
import { spanOf } from "../faults.ts";
import { readNumber, readString } from "./literals.ts";
import * as messages from "./syntax-messages.ts";
import { SyntaxStop, type Token, type Tokens } from "./tokens.ts";
import type { BinaryOperator, Expr, UnaryOperator } from "./tree.ts";

// `??` never shares a run with another operator, so its level decides nothing.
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
// No list is this long, so a larger literal reads the same null.
const MAX_INDEX = 2 ** 31 - 1;

const isBinary = (text: string): text is BinaryOperator => Object.hasOwn(LEVELS, text);
const isUnary = (text: string): text is UnaryOperator => text === "!" || text === "-" || text === "+";

/** What has been met in one unbracketed run of operands and operators. */
interface Run {
  coalesce?: Token;
  other?: Token;
  unary?: Token;
}

/** A method for each rule. Each throws `SyntaxStop` at the first token that does not fit. */
export class ExprGrammar {
  #depth = 0;

  constructor(
    readonly tokens: Tokens,
    readonly limits: Limits,
  ) {}

  expression(): Expr {
    const { tokens } = this;
    const { start } = tokens.current;
    const test = this.#binary(0, {});
    if (!tokens.isSymbol("?")) return test;
    const at = spanOf(tokens.take());
    if (tokens.isSymbol(".")) throw new SyntaxStop(messages.optionalChain({ ...at, end: tokens.current.end }));
    if (tokens.isSymbol(":")) throw new SyntaxStop(messages.elvis({ ...at, end: tokens.current.end }));
    const yes = this.#inner();
    this.#expect(":", "a choice has both branches: `c ? a : b`");
    const no = this.#inner();
    return { kind: "conditional", test, yes, no, at, span: tokens.since(start) };
  }

  #inner(): Expr {
    return this.#nested(() => this.expression());
  }

  #nested(parse: () => Expr): Expr {
    if (++this.#depth > this.limits.sourceDepth) {
      const problem = limitExceeded("sourceDepth", this.limits, "the nesting of this expression");
      throw new SyntaxStop({ ...problem, span: spanOf(this.tokens.current) });
    }
    const expr = parse();
    this.#depth--;
    return expr;
  }

  #binary(level: number, run: Run): Expr {
    const { tokens } = this;
    const { start } = tokens.current;
    let left = this.#operand(run);
    for (
      let operator = tokens.current.text;
      isBinary(operator) && LEVELS[operator] >= level;
      operator = tokens.current.text
    ) {
      const token = tokens.take();
      run[operator === "??" ? "coalesce" : "other"] ??= token;
      refuseMixing(run);
      const right = this.#binary(LEVELS[operator] + 1, run);
      left = { kind: "binary", operator, left, right, at: spanOf(token), span: tokens.since(start) };
    }
    return left;
  }

  #operand(run: Run): Expr {
    const first = this.tokens.current;
    if (!isUnary(first.text)) return this.#postfix();
    const isSigned = first.text !== "!" && this.tokens.peek(1).kind === ExprToken.Number;
    const operand = this.#unary();
    if (!(isSigned && operand.kind === "unary" && operand.operand.kind === "literal")) run.unary ??= first;
    refuseMixing(run);
    return operand;
  }

  #unary(): Expr {
    const operator = this.tokens.current.text;
    if (!isUnary(operator)) return this.#postfix();
    const at = spanOf(this.tokens.take());
    const operand = this.#nested(() => this.#unary());
    return { kind: "unary", operator, operand, at, span: this.tokens.since(at.start) };
  }

  #postfix(): Expr {
    const { tokens } = this;
    const { start } = tokens.current;
    let object = this.#primary();
    for (;;) {
      if (tokens.takeSymbol(".")) object = this.#field(object, start);
      else if (tokens.takeSymbol("[")) object = this.#index(object, start);
      else if (tokens.isSymbol("(")) throw new SyntaxStop(messages.methodCall(object.at));
      else return object;
    }
  }

  #field(object: Expr, start: number): Expr {
    const { tokens } = this;
    if (!tokens.is(ExprToken.Name)) {
      throw new SyntaxStop(
        messages.expected("a field name", tokens.current, 'any other key goes in brackets: `a["b c"]`'),
      );
    }
    const name = tokens.take();
    return { kind: "field", object, key: name.text, at: spanOf(name), span: tokens.since(start) };
  }

  #index(object: Expr, start: number): Expr {
    const key = this.#inner();
    this.#expect("]", "brackets hold one index or key; there are no slices");
    const place = { at: key.span, span: this.tokens.since(start) };
    if (key.kind === "literal" && typeof key.value === "string")
      return { kind: "field", object, key: key.value, ...place };
    if (key.kind !== "literal" || key.type !== "integer") return { kind: "lookup", object, key, ...place };
    const index = typeof key.value === "number" ? Math.min(key.value, MAX_INDEX) : MAX_INDEX;
    return { kind: "element", object, index, ...place };
  }

  #primary(): Expr {
    const { tokens } = this;
    const token = tokens.current;
    const span = spanOf(token);
    if (tokens.is(ExprToken.Name)) return this.#name(tokens.take());
    if (tokens.is(ExprToken.Number)) return { kind: "literal", ...readNumber(tokens.take()), at: span, span };
    if (tokens.is(ExprToken.String))
      return { kind: "literal", value: readString(tokens.take()), type: "string", at: span, span };
    if (tokens.takeSymbol("[")) {
      const items = this.#list("]", () => this.#inner());
      return { kind: "array", items, at: span, span: tokens.since(span.start) };
    }
    if (tokens.takeSymbol("{")) {
      const keys = new Set<string>();
      const entries = this.#list("}", () => this.#entry(keys));
      return { kind: "object", entries, at: span, span: tokens.since(span.start) };
    }
    if (!tokens.takeSymbol("(")) throw new SyntaxStop(messages.expectedValue(token));
    const inner = this.#inner();
    this.#expect(")", "close the parenthesis");
    return inner;
  }

  #name(token: Token): Expr {
    const { tokens } = this;
    const name = token.text;
    const place = { at: spanOf(token), span: spanOf(token) };
    if (name === "true" || name === "false")
      return { kind: "literal", value: name === "true", type: "boolean", ...place };
    if (name === "null") return { kind: "literal", value: null, type: "null", ...place };
    if (name === "nil") throw new SyntaxStop(messages.nilKeyword(token));
    if (name === "not" && tokens.is(ExprToken.Name)) throw new SyntaxStop(messages.notKeyword(token));
    if (name === "$" && tokens.isSymbol("{")) {
      throw new SyntaxStop(messages.blockInExpression({ start: token.start, end: tokens.current.end }));
    }
    return tokens.takeSymbol("(") ? this.#call(token) : { kind: "name", name, ...place };
  }

  #list<Item>(close: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.tokens.takeSymbol(close)) {
      items.push(item());
      if (!this.tokens.isSymbol(close))
        this.#expect(",", `put a comma between members, and \`${close}\` after the last`);
    }
    return items;
  }

  #entry(keys: Set<string>): [string, Expr] {
    const { tokens } = this;
    if (!tokens.is(ExprToken.Name) && !tokens.is(ExprToken.String))
      throw new SyntaxStop(messages.expectedKey(tokens.current));
    const token = tokens.take();
    const key = token.kind === ExprToken.Name ? token.text : readString(token);
    if (keys.has(key)) throw new SyntaxStop(messages.duplicateKey(token, key));
    keys.add(key);
    this.#expect(":", "every key has a value: `{id: id}`");
    return [key, this.#inner()];
  }

  #call(name: Token): Expr {
    const args = this.#list(")", () => (this.#atLambda() ? this.#lambda() : this.#inner()));
    return { kind: "call", name: name.text, args, at: spanOf(name), span: this.tokens.since(name.start) };
  }

  /** Whether `x =>`, `(x) =>` or `(x,` comes next. */
  #atLambda(): boolean {
    const ahead = (count: number): string => this.tokens.peek(count).text;
    if (!this.tokens.isSymbol("(")) return ahead(1) === "=>";
    return ahead(2) === "," || (ahead(2) === ")" && ahead(3) === "=>");
  }

  #lambda(): Expr {
    const help = "write `x => x.id` or `(x, i) => i`";
    const at = spanOf(this.tokens.current);
    const isBracketed = this.tokens.takeSymbol("(");
    const element = this.#parameter().text;
    const index = isBracketed && this.tokens.takeSymbol(",") ? this.#parameter() : undefined;
    if (index?.text === element) throw new SyntaxStop(messages.duplicateParameter(index));
    if (isBracketed) this.#expect(")", help);
    this.#expect("=>", help);
    const body = this.#inner();
    return { kind: "lambda", element, index: index?.text, body, at, span: this.tokens.since(at.start) };
  }

  #parameter(): Token {
    const { current } = this.tokens;
    if (current.kind !== ExprToken.Name || KEYWORDS.includes(current.text)) {
      throw new SyntaxStop(messages.expectedLambda(current));
    }
    return this.tokens.take();
  }

  #expect(symbol: string, help: string): void {
    if (!this.tokens.takeSymbol(symbol))
      throw new SyntaxStop(messages.expected(`\`${symbol}\``, this.tokens.current, help));
  }
}

function refuseMixing({ coalesce, other, unary }: Run): void {
  if (!coalesce) return;
  if (other) throw new SyntaxStop(messages.mixedCoalesce(other.start > coalesce.start ? other : coalesce, other.text));
  if (unary) throw new SyntaxStop(messages.unaryBesideCoalesce(unary));
}
