import { callNode, type IrBuilder } from "../../ir/builder.ts";
import { ruleOf } from "../../ir/functions/words.ts";
import type { Node, Statement, Variable } from "../../ir/nodes.ts";
import { shorten } from "../../source/names.ts";
import type { SlotText } from "../../source/span.ts";
import * as messages from "./messages.ts";
import type { Binding, Call, Operand, PathOperand } from "./tree.ts";

export const CONTEXT: Node = { op: "context" };

/** What `.` stands for, and what a failure calls it. */
export interface Dot {
  readonly node: Node;
  readonly name: string;
}

/** Lowers pipelines to nodes. What must happen first, such as an assignment, is appended to `setup`. */
export class OperandLowering {
  readonly #bound = new Map<Binding, Node>();
  readonly #changing = new Set<Variable>();

  constructor(
    private readonly slot: SlotText,
    private readonly builder: IrBuilder,
  ) {}

  lower(operand: Operand, dot: Dot, setup: Statement[]): Node {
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
        return this.#call(operand, dot, setup);
      case "assignment":
        this.store(operand.target.binding, operand.declares, this.lower(operand.value, dot, setup), setup);
        return this.#read(operand.target.binding);
      case "missing":
        throw new Error("a template with a syntax error cannot be lowered");
    }
  }

  store(binding: Binding, declares: boolean, value: Node, setup: Statement[]): void {
    const target = declares ? undefined : this.#read(binding);
    if (target?.op === "variable") setup.push({ op: "assign", variable: target.variable, value });
    else this.declare(binding, value, setup);
  }

  declare(binding: Binding, value: Node, setup: Statement[]): void {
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
    const variable = this.builder.newVariable();
    setup.push({ op: "bind", variable, value });
    return { op: "variable", variable };
  }

  #read(binding: Binding): Node {
    const node = this.#bound.get(binding);
    if (!node) throw new Error(`${binding.name} is lowered before its declaration`);
    return node;
  }

  #path({ base, fields, span }: PathOperand, dot: Dot, setup: Statement[]): Node {
    const { slot } = this;
    return fields.reduce<Node>(
      (object, { name: key, span: keySpan }, index) => {
        const isOfDot = index === 0 && base.kind === "dot";
        const subject = isOfDot ? dot.name : shorten(slot.text.slice(span.start, keySpan.start - 1));
        return { op: "fieldOrFail", object, key, site: { slot, span: keySpan, subject } };
      },
      this.lower(base, dot, setup),
    );
  }

  #call({ callee, args, isPiped, nameSpan }: Call, dot: Dot, setup: Statement[]): Node {
    // A piped value is the last argument, and the first to be evaluated.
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
    const site = { slot: this.slot, span: nameSpan, subject: ruleOf(callee), nullHelp: messages.NULL_ARGUMENT_HELP };
    return callNode(callee, isPiped ? [...nodes.slice(1), nodes[0]] : nodes, site);
  }
}
