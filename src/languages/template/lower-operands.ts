import { callNode, type IrBuilder } from "../../ir/builder.ts";
import type { Setting } from "../../ir/functions/row.ts";
import { ruleOf } from "../../ir/functions/words.ts";
import type { Arithmetic, Node, Ordering, Site, Statement, Variable } from "../../ir/nodes.ts";
import { shorten } from "../../source/names.ts";
import type { SlotText } from "../../source/span.ts";
import type { CheckedTemplate } from "./check.ts";
import * as messages from "./messages.ts";
import type { CallOperand, DeclaredVariable, Operand, PathOperand } from "./tree.ts";

export const CONTEXT: Node = { op: "context" };

/** What `.` stands for, and what a failure calls it. */
export interface LoweredDot {
  readonly node: Node;
  readonly name: string;
  /** The action that moved it away from the context, if `$` still leads there. */
  readonly movedBy?: "with" | "range";
}

/** The functions that are operators of the IR. */
const OPERATORS: Readonly<Record<string, Arithmetic | Ordering | undefined>> = {
  lt: "less",
  le: "lessOrEqual",
  gt: "greater",
  ge: "greaterOrEqual",
  add: "add",
  sub: "subtract",
  mul: "multiply",
  div: "divide",
};

/** Lowers pipelines to nodes. What must happen first, such as an assignment, is appended to `setup`. */
export class OperandLowering {
  readonly #slot: SlotText;
  readonly #builder: IrBuilder;
  readonly #checked: CheckedTemplate;
  readonly #setting: Setting;
  readonly #bound = new Map<DeclaredVariable, Node>();
  readonly #changing = new Set<Variable>();

  constructor(slot: SlotText, builder: IrBuilder, checked: CheckedTemplate, setting: Setting) {
    this.#slot = slot;
    this.#builder = builder;
    this.#checked = checked;
    this.#setting = setting;
  }

  lower(operand: Operand, dot: LoweredDot, setup: Statement[]): Node {
    switch (operand.kind) {
      case "dot":
        return dot.node;
      case "literal":
        return { op: "constant", value: operand.value };
      case "variable":
        return this.#read(operand.binding);
      case "path":
        return this.#path(operand, dot, setup);
      case "call":
        return this.#call(operand, this.#arguments(operand, dot, setup));
      case "assignment":
        this.store(operand.target.binding, operand.declares, this.lower(operand.value, dot, setup), setup);
        return this.#read(operand.target.binding);
      case "missing":
        throw new Error("a template with a syntax error cannot be lowered");
    }
  }

  store(binding: DeclaredVariable, declares: boolean, value: Node, setup: Statement[]): void {
    const target = declares ? undefined : this.#read(binding);
    if (target?.op === "variable") setup.push({ op: "assign", variable: target.variable, value });
    else this.declare(binding, value, setup);
  }

  declare(binding: DeclaredVariable, value: Node, setup: Statement[]): void {
    const node = binding.isAssigned ? this.#bind(value, setup) : this.hold(value, setup);
    if (binding.isAssigned && node.op === "variable") this.#changing.add(node.variable);
    this.#bound.set(binding, node);
  }

  /** A node that gives the present value of another, however often and however late it is read. */
  hold(value: Node, setup: Statement[]): Node {
    const isSteady = value.op === "context" || (value.op === "variable" && !this.#changing.has(value.variable));
    return isSteady ? value : this.#bind(value, setup);
  }

  #bind(value: Node, setup: Statement[]): Node {
    const variable = this.#builder.newVariable();
    setup.push({ op: "bind", variable, value });
    return { op: "variable", variable };
  }

  #read(binding: DeclaredVariable): Node {
    const node = this.#bound.get(binding);
    if (!node) throw new Error(`${binding.name} is lowered before its declaration`);
    return node;
  }

  #path({ base, fields, span }: PathOperand, dot: LoweredDot, setup: Statement[]): Node {
    const slot = this.#slot;
    let node = this.lower(base, dot, setup);
    for (const field of fields) {
      const isOfDot = field === fields[0] && base.kind === "dot";
      const parent = isOfDot ? "." : shorten(slot.text.slice(span.start, field.span.start - 1));
      const missingHelp = messages.missingKeyHelp(parent, field.name, isOfDot ? dot.movedBy : undefined, this.#setting);
      const site = { slot, span: field.span, subject: isOfDot ? dot.name : parent, missingHelp };
      node = {
        op: this.#checked.optional.has(field) ? "fieldOrNull" : "fieldOrFail",
        object: node,
        key: field.name,
        site,
      };
    }
    return node;
  }

  /** In written order, with a piped value last. */
  #arguments({ args, isPiped }: CallOperand, dot: LoweredDot, setup: Statement[]): Node[] {
    // A piped value is the first to be evaluated.
    const inOrder = isPiped ? [...args.slice(-1), ...args.slice(0, -1)] : args;
    const nodes: Node[] = [];
    let held = 0;
    for (const argument of inOrder) {
      const ownSetup: Statement[] = [];
      const node = this.lower(argument, dot, ownSetup);
      // An assignment in a later argument must not reach back into the earlier ones.
      for (; ownSetup.length > 0 && held < nodes.length; held++) nodes[held] = this.hold(nodes[held], setup);
      for (const statement of ownSetup) setup.push(statement);
      nodes.push(node);
    }
    return isPiped ? [...nodes.slice(1), nodes[0]] : nodes;
  }

  #call({ callee, args, nameSpan }: CallOperand, nodes: readonly Node[]): Node {
    const help = callee.help ?? messages.ARGUMENT_HELP;
    const site = {
      slot: this.#slot,
      span: nameSpan,
      subject: ruleOf(callee),
      help,
      nullHelp: messages.NULL_ARGUMENT_HELP,
    };
    if (callee.operation !== undefined) return callNode(callee, nodes, site);
    const [first, ...others] = nodes;
    const op = OPERATORS[callee.name];
    if (!op) return others.reduce((object, key, at) => this.#index(object, key, args[at + 1], site), first);
    // The IR's `add` also joins two strings, so its first operand is held to be a number.
    const start: Node = op === "add" ? { op: "plus", operand: first, site } : first;
    return others.reduce((left, right) => ({ op, left, right, site }), start);
  }

  #index(object: Node, key: Node, written: Operand, ofCall: Site): Node {
    const site = { ...ofCall, span: written.span };
    // A plain field is the faster read, and the one whose guard knows its key.
    const isField = key.op === "constant" && this.#checked.isOfObject.get(written);
    if (isField && typeof key.value === "string") return { op: "fieldOrNull", object, key: key.value, site };
    return { op: "lookupOrNull", object, key, isStrict: true, site };
  }
}
