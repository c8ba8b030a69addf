import type { CelFunction } from "../../ir/nodes.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Limits } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";
import { spanOf } from "../faults.ts";
import { fitsForm, isFunction, MACRO_FORMS, SIGNATURES } from "./functions.ts";
import type { LibraryNode } from "./library.ts";
import { isUnsigned, numberLiteral, quotedLiteral } from "./literals.ts";
import type { Token } from "./mask.ts";
import * as messages from "./messages.ts";
import { pathOf } from "./queries.ts";
import type { Binding, CelForm, CelTree } from "./tree.ts";
import { argumentsAsData, asData, typeNamed } from "./type-names.ts";

const OPERATORS: Readonly<Record<string, CelFunction>> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "remainder",
  "<": "less",
  "<=": "lessOrEqual",
  ">": "greater",
  ">=": "greaterOrEqual",
  "==": "equal",
  "!=": "notEqual",
  in: "in",
};

const RESERVED =
  /^(?:as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;

/** Stands in for an expression that has been reported, so that the rest can be read for more faults. */
const FAULTY: CelForm = { kind: "constant", value: null };

interface Call {
  readonly name: Token;
  readonly receiver?: CelTree;
  readonly args: readonly LibraryNode[];
}

/** Turns the library's tree of the masked text into ours, taking every word and position from the tokens. */
export class TreeBuilder {
  readonly faults: Fault[] = [];
  readonly #indexByStart = new Map<number, number>();
  readonly #indexByEnd = new Map<number, number>();
  readonly #bindings: Binding[] = [];

  constructor(
    private readonly tokens: readonly Token[],
    private readonly limits: Limits,
  ) {
    for (const [index, token] of tokens.entries()) {
      this.#indexByStart.set(token.start, index);
      this.#indexByEnd.set(token.end, index);
    }
  }

  build(node: LibraryNode): CelTree {
    switch (node.op) {
      case "value":
        return this.#value(this.#endingAt(node.end), node.args);
      case "id":
        return this.#name(this.#endingAt(node.end));
      case ".":
      case ".?":
        return this.#select(asData(this.build(node.args[0])), this.#endingAt(node.end));
      case "[]":
      case "[?]":
        return this.#index(asData(this.build(node.args[0])), asData(this.build(node.args[1])), node.end);
      case "call":
        return this.#call({ name: this.#startingAt(node.start), args: node.args[1] }, node.end);
      case "rcall": {
        const receiver = asData(this.build(node.args[1]));
        return this.#call({ name: this.#after(receiver.span, 2), receiver, args: node.args[2] }, node.end);
      }
      case "list":
        return this.#place({ kind: "list", items: node.args.map((item) => this.build(item)) }, node);
      case "map": {
        const entries = node.args.map(([key, value]) => [asData(this.build(key)), this.build(value)] as const);
        return this.#place({ kind: "map", entries }, node);
      }
      case "?:": {
        const [test, yes, no] = node.args.map((part) => this.build(part));
        return this.#place({ kind: "choose", test: asData(test), yes, no }, this.#after(test.span), test.span, no.span);
      }
      case "!_":
      case "-_":
        return this.#prefix(this.#startingAt(node.start), node.args);
      default:
        return this.#infix(this.build(node.args[0]), this.build(node.args[1]));
    }
  }

  #value(token: Token, decoded: unknown): CelTree {
    if (token.kind === "number") return this.#number(token);
    if (token.kind === "string") return this.#place(quotedLiteral(token.text, decoded), token);
    return this.#place({ kind: "constant", value: token.text === "null" ? null : token.text === "true" }, token);
  }

  #number(digits: Token, minus?: Token): CelTree {
    const span = { start: (minus ?? digits).start, end: digits.end };
    const literal = numberLiteral(digits.text, minus !== undefined);
    return this.#place(literal ? { kind: "literal", literal } : this.#report(messages.numberOutOfRange(span)), span);
  }

  #name(token: Token): CelTree {
    const name = token.text;
    if (RESERVED.test(name)) return this.#place(this.#report(messages.reservedWord(spanOf(token), name)), token);
    const binding = this.#bindings.findLast((candidate) => candidate.name === name);
    return this.#place(binding ? { kind: "variable", binding } : (typeNamed(name) ?? { kind: "root", name }), token);
  }

  #select(object: CelTree, field: Token): CelTree {
    const key = field.text.replaceAll("`", "");
    const type =
      key === "Timestamp" || key === "Duration" ? typeNamed(`${pathOf(object)?.join(".")}.${key}`) : undefined;
    return this.#place(type ?? { kind: "select", object, key, bracketed: false }, field, object.span);
  }

  #index(object: CelTree, key: CelTree, end: number): CelTree {
    const form: CelForm =
      key.kind === "constant" && typeof key.value === "string"
        ? { kind: "select", object, key: key.value, bracketed: true }
        : { kind: "index", object, key };
    return this.#place(form, key.span, object.span, this.#endingAt(end));
  }

  #prefix(operator: Token, node: LibraryNode): CelTree {
    const next = this.#after(operator);
    // The sign belongs to the literal, or the least int could not be written.
    if (operator.text === "-" && node.op === "value" && next.kind === "number" && !isUnsigned(next.text)) {
      return this.#number(next, operator);
    }
    const operand = asData(this.build(node));
    const name = operator.text === "-" ? "negate" : "not";
    return this.#place({ kind: "call", name, args: [operand] }, operator, operator, operand.span);
  }

  #infix(left: CelTree, right: CelTree): CelTree {
    const operator = this.#after(left.span);
    const name = OPERATORS[operator.text];
    const form: CelForm =
      operator.text === "&&" || operator.text === "||"
        ? { kind: operator.text === "&&" ? "and" : "or", left: asData(left), right: asData(right) }
        : { kind: "call", name, args: argumentsAsData(name, [left, right]) };
    return this.#place(form, operator, left.span, right.span);
  }

  #call(call: Call, end: number): CelTree {
    const closer = this.#endingAt(end);
    const last = this.#after(closer, -1);
    if (last.text === ",") this.#report(messages.trailingComma(spanOf(last)));
    return this.#place(this.#callForm(call), call.name, call.receiver?.span ?? call.name, closer);
  }

  #callForm(call: Call): CelForm {
    const { receiver, args } = call;
    const [name, span] = [call.name.text, spanOf(call.name)];
    if (!isFunction(name) && !Object.hasOwn(MACRO_FORMS, name)) {
      return this.#report(messages.unknownFunction(span, name));
    }
    const forms = isFunction(name) ? SIGNATURES[name].forms : MACRO_FORMS[name];
    if (!forms.some((form) => fitsForm(form, receiver !== undefined, args.length))) {
      return this.#report(messages.wrongCall(span, name, forms));
    }
    if (!isFunction(name)) return receiver ? this.#macro(name, receiver, args) : this.#has(this.build(args[0]));
    const given = args.map((arg) => this.build(arg));
    return { kind: "call", name, args: argumentsAsData(name, receiver ? [receiver, ...given] : given) };
  }

  #has(path: CelTree): CelForm {
    if (path.kind === "select" && !path.bracketed) return { kind: "has", path };
    return this.#report(messages.hasNeedsField(path.span));
  }

  #macro(name: string, source: CelTree, [variable, ...rest]: readonly LibraryNode[]): CelForm {
    const declared = this.build(variable);
    if (variable.op !== "id") return this.#report(messages.macroNeedsName(declared.span, MACRO_FORMS[name][0]));
    const binding = { name: this.#endingAt(variable.end).text };
    this.#bindings.push(binding);
    const bodies = rest.map((body) => this.build(body));
    this.#bindings.pop();

    const macro = { name, source, binding };
    if (name === "map") return { ...macro, kind: "collect", transform: bodies.pop(), test: bodies.pop() };
    if (name === "filter") return { ...macro, kind: "collect", test: bodies[0] };
    return { ...macro, kind: name === "all" || name === "exists" ? name : "existsOne", test: bodies[0] };
  }

  /** Gives a form its position: from `first` to `last`, widened over any brackets that only group it. */
  #place(form: CelForm, token: Span, first = token, last = token): CelTree {
    let from = this.#indexByStart.get(first.start) ?? 0;
    let to = this.#indexByEnd.get(last.end) ?? 0;
    const { tokens } = this;
    while (tokens[from - 1]?.text === "(" && tokens[to + 1]?.text === ")" && tokens[from - 2]?.kind !== "name") {
      from--;
      to++;
    }
    const span = { start: tokens[from].start, end: tokens[to].end };
    return { span, token: spanOf(token), ...form };
  }

  #report(fault: Fault): CelForm {
    if (this.faults.length <= this.limits.diagnostics) this.faults.push(fault);
    return FAULTY;
  }

  #startingAt(offset: number): Token {
    return this.tokens[this.#indexByStart.get(offset) ?? 0];
  }

  #endingAt(offset: number): Token {
    return this.tokens[this.#indexByEnd.get(offset) ?? 0];
  }

  #after(span: Span, distance = 1): Token {
    return this.tokens[(this.#indexByEnd.get(span.end) ?? 0) + distance];
  }
}
