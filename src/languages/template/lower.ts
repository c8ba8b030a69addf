import type { IrBuilder } from "../../ir/builder.ts";
import type { Setting } from "../../ir/functions/row.ts";
import type { Arm, Node, Site, Statement } from "../../ir/nodes.ts";
import { shorten } from "../../source/names.ts";
import type { SlotText, Span } from "../../source/span.ts";
import type { CheckedTemplate } from "./check.ts";
import { CONTEXT, type LoweredDot, OperandLowering } from "./lower-operands.ts";
import * as messages from "./messages.ts";
import type { Body, Choice, ChoiceArm, Invocation, Operand, Piece, Range, Surface, Template } from "./tree.ts";

interface TemplateLowerOptions {
  readonly surface: Surface;
  readonly setting: Setting;
}

/** Takes a template in which neither the parser nor the checker found an error. */
export function lowerTemplate(
  template: Template,
  checked: CheckedTemplate,
  slot: SlotText,
  builder: IrBuilder,
  { surface, setting }: TemplateLowerOptions,
): Node {
  return new TemplateLowering(template, slot, builder, new OperandLowering(slot, builder, checked, setting)).root(
    surface,
  );
}

const NULL: Node = { op: "constant", value: null };
const AT_CONTEXT: LoweredDot = { node: CONTEXT, name: "the context" };

class TemplateLowering {
  readonly #template: Template;
  readonly #slot: SlotText;
  readonly #builder: IrBuilder;
  readonly #operands: OperandLowering;
  readonly #routines = new Map<string, number>();
  /** Routine bodies wait here, so that a long chain of calls does not nest on the stack. */
  readonly #pending: (() => void)[] = [];

  constructor(template: Template, slot: SlotText, builder: IrBuilder, operands: OperandLowering) {
    this.#template = template;
    this.#slot = slot;
    this.#builder = builder;
    this.#operands = operands;
  }

  root(surface: Surface): Node {
    const template = this.#template;
    if (surface === "typed" && template.reference) return this.#operands.lower(template.reference, AT_CONTEXT, []);
    const body: Statement[] = [];
    this.#body(template, AT_CONTEXT, body);
    for (const lowerRoutine of this.#pending) lowerRoutine();
    if (body.length === 0) return { op: "constant", value: "" };
    if (body.length === 1 && body[0].op === "literal") return { op: "constant", value: body[0].text };
    return { op: "text", body, site: this.#site(template.span, "the text") };
  }

  #body({ pieces, start }: Body, dot: LoweredDot, out: Statement[]): void {
    this.#operands.declare(start, dot.node, out);
    this.#pieces(pieces, dot, out);
  }

  #pieces(pieces: readonly Piece[], dot: LoweredDot, out: Statement[] = []): Statement[] {
    for (const piece of pieces) this.#piece(piece, dot, out);
    return out;
  }

  #piece(piece: Piece, dot: LoweredDot, out: Statement[]): unknown {
    switch (piece.kind) {
      case "text":
        return out.push({ op: "literal", text: piece.text });
      case "print":
        return out.push(this.#print(piece.value, dot, out));
      case "set":
        return this.#operands.lower(piece.value, dot, out);
      case "if":
      case "with":
        return out.push(this.#choice(piece, dot));
      case "range":
        return out.push(this.#range(piece, dot, out));
      case "template":
        return out.push(this.#call(piece, dot, out));
      default:
        return out.push({ op: piece.kind });
    }
  }

  #print(value: Operand, dot: LoweredDot, setup: Statement[]): Statement {
    const site = { ...this.#site(value.span, messages.PRINT_RULE), nullHelp: messages.NULL_HELP };
    return { op: "printAny", operand: this.#operands.lower(value, dot, setup), site };
  }

  #choice({ kind, arms, otherwise }: Choice, dot: LoweredDot): Statement {
    return { op: "if", arms: arms.map((arm) => this.#arm(kind, arm, dot)), otherwise: this.#pieces(otherwise, dot) };
  }

  #arm(kind: Choice["kind"], { test, pieces }: ChoiceArm, dot: LoweredDot): Arm {
    const setup: Statement[] = [];
    const value = this.#operands.lower(test, dot, setup);
    if (kind === "if") return { setup, test: value, body: this.#pieces(pieces, dot) };
    const node = this.#operands.hold(value, setup);
    return {
      setup,
      test: node,
      body: this.#pieces(pieces, { node, name: this.#nameOf(test, dot), movedBy: moverOf(dot, kind) }),
    };
  }

  #range(range: Range, dot: LoweredDot, setup: Statement[]): Statement {
    const operands = this.#operands;
    const value = operands.lower(range.source, dot, setup);
    const isKept = range.element !== undefined && (!range.declares || range.otherwise.length > 0);
    const source = isKept ? operands.hold(value, setup) : value;
    const element = this.#builder.newVariable();
    const key = range.key && this.#builder.newVariable();

    const body: Statement[] = [];
    const inner: LoweredDot = {
      node: { op: "variable", variable: element },
      name: `an element of ${this.#nameOf(range.source, dot)}`,
      movedBy: moverOf(dot, "range"),
    };
    this.#setVariables(range, key === undefined ? NULL : { op: "variable", variable: key }, inner.node, body);
    this.#pieces(range.pieces, inner, body);

    const otherwise: Statement[] = [];
    if (isKept) this.#setVariables(range, source, source, otherwise);
    this.#pieces(range.otherwise, dot, otherwise);

    const site = this.#site(range.source.span, range.key ? messages.KEYED_RANGE_RULE : messages.RANGE_RULE);
    return { op: "range", source, element, key, body, otherwise, site: { ...site, help: messages.RANGE_HELP } };
  }

  #setVariables(range: Range, key: Node, element: Node, out: Statement[]): void {
    if (range.key) this.#operands.store(range.key.binding, range.declares, key, out);
    if (range.element) this.#operands.store(range.element.binding, range.declares, element, out);
  }

  #call({ name, argument, span }: Invocation, dot: LoweredDot, setup: Statement[]): Statement {
    const value = argument ? this.#operands.lower(argument, dot, setup) : NULL;
    const onContext = value.op === "context";
    const site = this.#site(span, "the sub-template");
    return { op: "invoke", routine: this.#routine(name, onContext), argument: onContext ? NULL : value, site };
  }

  /** A sub-template that is given the context gets a routine of its own, whose reads are plain paths of the context. */
  #routine(name: string, onContext: boolean): number {
    const id = `${onContext} ${name}`;
    const known = this.#routines.get(id);
    if (known !== undefined) return known;
    const parameter = this.#builder.newVariable();
    const body: Statement[] = [];
    const routine = this.#builder.routines.push({ parameter, body }) - 1;
    this.#routines.set(id, routine);
    const definition = this.#template.definitions.get(name);
    const given: LoweredDot = { node: { op: "variable", variable: parameter }, name: "the sub-template's argument" };
    if (definition) this.#pending.push(() => this.#body(definition, onContext ? AT_CONTEXT : given, body));
    return routine;
  }

  #nameOf(value: Operand, dot: LoweredDot): string {
    return value.kind === "dot" ? dot.name : shorten(this.#slot.text.slice(value.span.start, value.span.end));
  }

  #site(span: Span, subject: string): Site {
    return { slot: this.#slot, span, subject };
  }
}

function moverOf(outer: LoweredDot, keyword: "with" | "range"): LoweredDot["movedBy"] {
  return outer === AT_CONTEXT || outer.movedBy ? keyword : undefined;
}
