import { callNode, type IrBuilder } from "../../ir/builder.ts";
import type { Setting } from "../../ir/functions/row.ts";
import type { Node, Site, Statement, Variable } from "../../ir/nodes.ts";
import { shorten } from "../../source/names.ts";
import type { SlotText, Span } from "../../source/span.ts";
import { UNKNOWN } from "../../types/type.ts";
import { rowOfCall } from "./calls.ts";
import { hyphenatedKeyAround } from "./hyphen.ts";
import {
  argumentRule,
  BLOCK_RULE,
  binaryRule,
  CHOICE_RULE,
  fallbackHelp,
  helpOf,
  lookupRule,
  unaryRule,
  type Wording,
} from "./rules.ts";
import type { Expr, ExprOf, ExprSlot } from "./tree.ts";
import * as messages from "./type-messages.ts";
import { isPlainPath } from "./walk.ts";

const UNARY = { "!": "not", "-": "negate", "+": "plus" } as const;
const BINARY = {
  "??": "coalesce",
  "||": "or",
  "&&": "and",
  "==": "equal",
  "!=": "notEqual",
  "<": "less",
  ">": "greater",
  "<=": "lessOrEqual",
  ">=": "greaterOrEqual",
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "remainder",
} as const;

export interface LowerOptions {
  readonly setting: Setting;
  /** A root that the context lacks is an error when roots are `required`, and null when they are `optional`. */
  readonly roots: "required" | "optional";
  /** From the checker. Any other field is an error on a list, and any other root is required. If left out, none is. */
  readonly declaredReads?: ReadonlySet<Expr>;
}

export function lowerExpr(tree: ExprSlot, slot: SlotText, builder: IrBuilder, options: LowerOptions): Node {
  return new Lowering(slot, builder, options).slot(tree);
}

class Lowering {
  readonly #parameters: { readonly name: string | undefined; readonly variable: Variable | undefined }[] = [];
  /** The block that is being lowered, if it holds only a path. */
  #pathBlock: Expr | undefined;

  constructor(
    readonly text: SlotText,
    readonly builder: IrBuilder,
    readonly options: LowerOptions,
  ) {}

  slot(tree: ExprSlot): Node {
    if (tree.kind === "literal") return { op: "constant", value: tree.text };
    if (tree.kind === "expression") return this.#node(tree.expr);
    return { op: "text", body: tree.parts.map((part) => this.#part(part)), site: this.#site(tree.span, BLOCK_RULE) };
  }

  #part(part: string | Expr): Statement {
    if (typeof part === "string") return { op: "literal", text: part };
    this.#pathBlock = isPlainPath(part) ? part : undefined;
    return { op: "printScalar", operand: this.#node(part), site: this.#site(part.span, BLOCK_RULE) };
  }

  #node(expr: Expr): Node {
    switch (expr.kind) {
      case "missing":
        throw new Error("an expression with a syntax error cannot be lowered");
      case "literal":
        return { op: "constant", value: expr.value };
      case "name":
        return this.#name(expr);
      case "field":
        return this.#field(expr);
      case "element":
        return { op: "elementOrNull", object: this.#node(expr.object), index: expr.index, site: this.#readSite(expr) };
      case "lookup": {
        const site = this.#site(expr.at, lookupRule(true, UNKNOWN));
        return { op: "lookupOrNull", object: this.#node(expr.object), key: this.#node(expr.key), site };
      }
      case "unary": {
        const site = this.#site(expr.at, unaryRule(expr.operator));
        return { op: UNARY[expr.operator], operand: this.#node(expr.operand), site };
      }
      case "binary": {
        const site = this.#operatorSite(expr);
        return { op: BINARY[expr.operator], left: this.#node(expr.left), right: this.#node(expr.right), site };
      }
      case "conditional": {
        const site = this.#site(expr.test.span, CHOICE_RULE);
        return { op: "choose", test: this.#node(expr.test), yes: this.#node(expr.yes), no: this.#node(expr.no), site };
      }
      case "array":
        return { op: "array", items: expr.items.map((item) => this.#node(item)) };
      case "object":
        return { op: "object", entries: expr.entries.map(([key, member]) => [key, this.#node(member)]) };
      case "call":
        return this.#call(expr);
      case "lambda":
        throw new Error("a lambda is lowered outside a call");
    }
  }

  #name(expr: ExprOf<"name">): Node {
    const { name, span } = expr;
    const variable = this.#parameters.findLast((parameter) => parameter.name === name)?.variable;
    if (variable !== undefined) return { op: "variable", variable };
    const { roots, declaredReads } = this.options;
    const op = roots === "required" || declaredReads?.has(expr) === false ? "fieldOrFail" : "fieldOrNull";
    const key = hyphenatedKeyAround(this.text.text, span);
    const block = this.#pathBlock;
    const missingHelp = key ? messages.hyphenHelp(key) : block && messages.literalBlockHelp(this.#textOf(block));
    const site = { slot: this.text, span, subject: "the context", missingHelp };
    return { op, object: { op: "context" }, key: name, site };
  }

  #field(expr: ExprOf<"field">): Node {
    const { declaredReads } = this.options;
    const [object, key, site] = [this.#node(expr.object), expr.key, this.#readSite(expr)];
    if (!declaredReads || declaredReads.has(expr)) return { op: "fieldOrNull", object, key, site };
    const words = messages.fieldOfList(site.subject, key);
    return { op: "fieldOrNull", object, key, refusesList: true, site: { ...site, ...words } };
  }

  #operatorSite({ operator, left, at }: ExprOf<"binary">): Site {
    if (operator === "??") return { slot: this.text, span: at, subject: "`??`" };
    const site = this.#site(at, binaryRule(operator, this.options.setting));
    const key = operator === "-" && left.kind === "field" ? hyphenatedKeyAround(this.text.text, left.at) : undefined;
    return key ? { ...site, nullHelp: `${messages.hyphenHelp(key)}; to subtract, ${site.nullHelp}` } : site;
  }

  #call(expr: ExprOf<"call">): Node {
    const callee = rowOfCall(expr);
    if (!callee) throw new Error(`a faulty call of ${expr.name} is lowered`);
    const last = expr.args.at(-1);
    const values = expr.args.filter((argument) => argument.kind !== "lambda").map((argument) => this.#node(argument));
    if (last?.kind !== "lambda") return callNode(callee, values, this.#site(expr.at, argumentRule(callee, 0)));
    const call = callNode(callee, values, this.#site(expr.args[0].span, argumentRule(callee, 0)));
    const element = this.builder.newVariable();
    const index = last.index === undefined ? undefined : this.builder.newVariable();
    this.#parameters.push({ name: last.element, variable: element }, { name: last.index, variable: index });
    const body = this.#node(last.body);
    this.#parameters.length -= 2;
    const resultSite = this.#site(last.body.span, argumentRule(callee, values.length));
    return { ...call, lambda: { element, index, body, resultSite } };
  }

  #readSite({ object, at }: ExprOf<"field" | "element">): Site {
    return { slot: this.text, span: at, subject: this.#textOf(object) };
  }

  #textOf({ span }: Expr): string {
    return shorten(this.text.text.slice(span.start, span.end));
  }

  #site(span: Span, rule: Wording): Site {
    return {
      slot: this.text,
      span,
      subject: rule.words,
      help: helpOf(rule, this.options.setting),
      nullHelp: fallbackHelp("x", rule.fallback),
    };
  }
}
