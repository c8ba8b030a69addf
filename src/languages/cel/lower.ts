import { callNode, type IrBuilder } from "../../ir/builder.ts";
import { rowsNamed } from "../../ir/functions/table.ts";
import type { CelLiteral, CelOperator, Node, NodeOf, Site, Variable } from "../../ir/nodes.ts";
import type { SlotText, Span } from "../../source/span.ts";
import { Decimal } from "../../value/decimal.ts";
import { canonical } from "../../value/number.ts";
import { readDuration, readTimestamp } from "../../value/time.ts";
import type { CheckedCel } from "./check.ts";
import { stringOf } from "./check-constants.ts";
import { type HyphenatedWords, hyphenatedKeysOf, hyphenHelp } from "./hyphens.ts";
import * as messages from "./messages.ts";
import { isArithmetic } from "./operators.ts";
import type { CelTree, MacroTree, MacroVariable, TreeOf } from "./tree.ts";

/** Takes a tree in which `checkCel` found no error. */
export function lowerCel(tree: CelTree, checked: CheckedCel, slot: SlotText, builder: IrBuilder): Node {
  const operand = new Lowerer(checked, slot, builder, hyphenatedKeysOf(tree)).lower(tree);
  return { op: "celResult", operand, site: { slot, span: tree.span, subject: messages.RESULT_RULE } };
}

class Lowerer {
  readonly #variables = new Map<MacroVariable, Variable>();
  readonly #checked: CheckedCel;
  readonly #slot: SlotText;
  readonly #builder: IrBuilder;
  readonly #hyphenatedKeys: ReadonlyMap<number, HyphenatedWords>;

  constructor(
    checked: CheckedCel,
    slot: SlotText,
    builder: IrBuilder,
    hyphenatedKeys: ReadonlyMap<number, HyphenatedWords>,
  ) {
    this.#checked = checked;
    this.#slot = slot;
    this.#builder = builder;
    this.#hyphenatedKeys = hyphenatedKeys;
  }

  lower(tree: CelTree): Node {
    switch (tree.kind) {
      case "missing":
        throw new Error("a condition with a syntax error cannot be lowered");
      case "constant":
        return { op: "constant", value: tree.value };
      case "literal":
        return { op: "celLiteral", literal: this.#literal(tree) };
      case "root":
        return tree.mayBeType ? this.#keyOrType(tree) : this.#field(tree);
      case "variable":
        return { op: "variable", variable: this.#variable(tree.binding) };
      case "select":
        return this.#field(tree);
      case "has":
        return { ...this.#field(tree.path, true), op: "hasField" };
      case "index": {
        const site = {
          ...this.#readSite(tree),
          rule: messages.INDEX_RULE,
          missingHelp: messages.missingEntryHelp(this.#checked.setting),
        };
        return {
          op: "lookupOrError",
          object: this.#parent(tree, this.lower(tree.object)),
          key: this.lower(tree.key),
          site,
        };
      }
      case "call":
        return this.#call(tree);
      case "bind":
        return this.#bind(tree);
      case "list":
      case "map":
        return this.#container(tree);
      case "and":
      case "or": {
        const op = tree.kind === "and" ? "celAnd" : "celOr";
        const site = this.#site(tree, messages.logicRule(tree.kind));
        return { op, left: this.lower(tree.left), right: this.lower(tree.right), site };
      }
      case "choose":
        return this.#choose(tree);
      default:
        return this.#macro(tree);
    }
  }

  /** With `inHas`, it is the argument of `has()` or a field on the way there. */
  #field(tree: TreeOf<"root" | "select">, inHas = false): NodeOf<"fieldOrError"> {
    const missingHelp = this.#missingHelp(tree, inHas);
    if (tree.kind === "root") {
      const site = this.#site(tree, "the context", undefined, missingHelp);
      return { op: "fieldOrError", object: { op: "context" }, key: tree.name, site };
    }
    const isField = tree.object.kind === "root" || tree.object.kind === "select";
    const object =
      isField && inHas ? this.#field(tree.object as TreeOf<"root" | "select">, true) : this.lower(tree.object);
    return {
      op: "fieldOrError",
      object: this.#parent(tree, object),
      key: tree.key,
      site: this.#readSite(tree, missingHelp),
    };
  }

  #missingHelp(tree: TreeOf<"root" | "select">, inHas: boolean): string {
    const hyphenated = this.#hyphenatedKeys.get(tree.token.start);
    if (hyphenated) return hyphenHelp(hyphenated);
    if (inHas) return messages.hasLastHelp(this.#checked.setting);
    if (tree.kind === "select" && messages.asksForLength(tree.key))
      return messages.missingLengthHelp(this.#text(tree.object.span));
    const [parent, key] = tree.kind === "root" ? [undefined, tree.name] : [this.#text(tree.object.span), tree.key];
    return messages.missingKeyHelp(parent, key, this.#checked.setting);
  }

  #parent(step: TreeOf<"select" | "index">, object: Node): Node {
    return step.optional ? { op: "asOptional", operand: object, site: this.#readSite(step) } : object;
  }

  /** With a `?` among the members, all are made optional, and those that have no value are then left out. */
  #container(tree: TreeOf<"list" | "map">): Node {
    const marked = new Set(tree.optional);
    const site = this.#site(tree, messages.OPTIONAL_ENTRY_RULE, messages.OPTIONAL_ENTRY_HELP);
    const member = (item: CelTree, position: number): Node =>
      marked.size === 0 || marked.has(position) ? this.lower(item) : callOf("optional.of", this.lower(item), site);
    const container: Node =
      tree.kind === "list"
        ? { op: "celList", items: tree.items.map(member) }
        : {
            op: "celMap",
            entries: tree.entries.map(([key, value], position) => [this.lower(key), member(value, position)]),
            site: this.#site(tree, messages.MAP_KEY_RULE),
          };
    return marked.size === 0 ? container : callOf("optional.unwrap", container, site);
  }

  /** `o.optMap(x, body)` is `o.hasValue() ? optional.of(cel.bind(x, o.value(), body)) : o`, with `o` evaluated once. */
  #bind(tree: TreeOf<"bind">): Node {
    const { callee } = tree;
    const [value, variable, body] = [this.lower(tree.value), this.#variable(tree.binding), this.lower(tree.body)];
    if (callee.name === "cel.bind") return { op: "celBind", variable, value, body };
    const site = this.#site(tree, messages.callRule({ name: callee.name, callee }), callee.help);
    const held = this.#builder.newVariable();
    const optional: Node = { op: "variable", variable: held };
    const result: Node = { op: "celBind", variable, value: callOf("value", optional, site), body };
    const yes = callee.name === "optMap" ? callOf("optional.of", result, site) : result;
    const choice: Node = { op: "celChoose", test: callOf("hasValue", optional, site), yes, no: optional, site };
    return { op: "celBind", variable: held, value, body: choice };
  }

  #keyOrType(tree: TreeOf<"root">): Node {
    const yes = this.#field(tree);
    const no: Node = { op: "celLiteral", literal: { type: "type", value: tree.name } };
    return { op: "celChoose", test: { ...yes, op: "hasField" }, yes, no, site: yes.site };
  }

  #literal({ literal, token }: TreeOf<"literal">): CelLiteral {
    if (literal.type !== "double") return literal;
    // The token may begin with a sign, and a space or a comment after it.
    const text = this.#slot.text.slice(token.start, token.end);
    const digits = text.slice(text.search(/\S*$/)).replace(/^-/, "");
    // An exponent of any length may have rounded the double to zero.
    const isTiny = /e-0*\d{9}/i.test(digits);
    return { ...literal, written: isTiny ? 0 : canonical(Decimal.from(text.startsWith("-") ? `-${digits}` : digits)) };
  }

  /** As `lower`, but a number that is declared `integer` becomes an int. */
  #asDeclared(tree: CelTree): Node {
    const operand = this.lower(tree);
    if (!this.#checked.declaredInts.has(tree)) return operand;
    return { op: "asInt", operand, site: this.#site(tree, this.#text(tree.span)) };
  }

  #call(tree: TreeOf<"call">): Node {
    const { name, callee } = tree;
    if (name === "dyn") return this.lower(tree.args[0]);
    const time = constantTime(tree);
    if (time) return { op: "celLiteral", literal: time };
    const tellsIntsApart = isArithmetic(name) || name === "negate" || name === "type";
    const args = tree.args.map((arg) => (tellsIntsApart ? this.#asDeclared(arg) : this.lower(arg)));
    const site = this.#site(tree, messages.callRule(tree), callee ? callee.help : operatorHelp(tree));
    return callee ? callNode(callee, args, site) : { op: "celOperator", name: name as CelOperator, args, site };
  }

  #choose(tree: TreeOf<"choose">): Node {
    const site = this.#site(tree, messages.CHOOSE_RULE);
    return { op: "celChoose", test: this.lower(tree.test), yes: this.lower(tree.yes), no: this.lower(tree.no), site };
  }

  #macro(tree: MacroTree): Node {
    const site = this.#site(tree, messages.macroRule(tree.name));
    const loop = { source: this.lower(tree.source), element: this.#variable(tree.binding), site };
    if (tree.kind !== "collect") return { ...loop, op: tree.kind, test: this.lower(tree.test) };
    const { test, transform } = tree;
    return { ...loop, op: "collect", test: test && this.lower(test), transform: transform && this.lower(transform) };
  }

  #variable(binding: MacroVariable): Variable {
    const variable = this.#variables.get(binding) ?? this.#builder.newVariable();
    this.#variables.set(binding, variable);
    return variable;
  }

  #readSite(tree: TreeOf<"select" | "index">, missingHelp?: string): Site {
    return this.#site(tree, this.#text(tree.object.span), undefined, missingHelp);
  }

  #site(tree: CelTree, subject: string, help?: string, missingHelp?: string): Site {
    return {
      slot: this.#slot,
      span: tree.token,
      subject,
      isCel: true,
      nullHelp: messages.NULL_HELP,
      help,
      missingHelp,
    };
  }

  #text(span: Span): string {
    return messages.excerpt(this.#slot.text, span);
  }
}

/** The likeliest way out when an operand turns out to be of a wrong kind. */
function operatorHelp({ name, args }: TreeOf<"call">): string | undefined {
  if (name === "in") return messages.HELP.substring;
  if (!isArithmetic(name) && !name.startsWith("less") && !name.startsWith("greater")) return undefined;
  return args.some(isTime) ? messages.HELP.time : messages.HELP.convert;
}

function isTime(tree: CelTree): boolean {
  if (tree.kind !== "call") return false;
  return tree.name === "timestamp" || tree.name === "duration" || (isArithmetic(tree.name) && isTime(tree.args[1]));
}

function callOf(name: string, argument: Node, site: Site): Node {
  return callNode(rowsNamed("cel", name)[0], [argument], site);
}

/** The checker has found it to be readable and in range, so it is read once, here. */
function constantTime({ name, args }: TreeOf<"call">): CelLiteral | undefined {
  if (name !== "timestamp" && name !== "duration") return undefined;
  const text = stringOf(args[0]);
  const value = text === undefined ? undefined : (name === "timestamp" ? readTimestamp : readDuration)(text);
  return value === undefined ? undefined : { type: name, value };
}
