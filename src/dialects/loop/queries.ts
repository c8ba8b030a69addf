import { stopsEvaluation } from "../../source/diagnostic.ts";
import { problemError } from "../../source/error.ts";
import type { Path } from "../../source/path.ts";
import { looseSlot, type SlotText } from "../../source/span.ts";
import { shapeType } from "../../types/shape-type.ts";
import { OPEN, type Type } from "../../types/type.ts";
import { type AddressIndex, type AddressMatch, parseAddress } from "../address.ts";
import type { Question } from "../definition.ts";
import { expressionError, sortedByAddress, typeBelow } from "../type-queries.ts";
import { isInBody } from "./addresses.ts";
import type { Analysis } from "./analysis.ts";
import type { LoopSlotChecker } from "./check/slot-checker.ts";
import type { LoopNode } from "./model.ts";
import type { LoopPart } from "./parts.ts";
import { shapeOfPart } from "./shapes.ts";

/** A word that starts with a dot or `$`, which CEL has no use for. */
const TEMPLATE_OPERAND = /(?:^|[\s(])(?:\$|\.(?!\d))/;
const QUOTED = /"[^"]*"|'[^']*'/g;

/** Answers one question about a Loop, under one budget. */
export class Query {
  readonly checker: LoopSlotChecker;
  readonly #analysis: Analysis;
  readonly #addresses: AddressIndex<LoopPart>;

  constructor(analysis: Analysis, addresses: AddressIndex<LoopPart>) {
    this.#analysis = analysis;
    this.#addresses = addresses;
    this.checker = analysis.checker();
  }

  typeAt(address: string): Type {
    const path = parseAddress(address);
    if (path[0] === "inputs") return typeBelow(this.checker.namespace.inputs.type, "inputs", path.slice(1));
    const located = this.#locate(path);
    const { entry: part, rest } = located;
    const node = nodeOfOutput(located);
    if (node) return typeBelow(this.#outputOf(node), `${part.field.address}.output`, rest.slice(1));
    return typeBelow(this.#typeOf(part), part.field.address, rest);
  }

  contextAt(address: string): Type {
    return this.checker.namespace.scopeOf(this.#reader(address)).type;
  }

  /** An expression is CEL, unless it stands in a value slot and is written as a template or as the inside of an action. */
  expressionAt(address: string, expression: string): Type {
    const reader = this.#reader(address);
    const template = reader.slot?.surface === "condition" ? undefined : asTemplate(expression);
    const text = template ?? looseSlot(expression);
    const { type, faults } = template
      ? this.checker.value({ text, surface: "typed" }, reader)
      : this.checker.cel({ text, surface: "condition" }, reader, false);
    if (faults.some(stopsEvaluation)) throw expressionError(text, faults, this.#analysis.options.limits);
    return type;
  }

  /** Every address that answers a question, sorted. */
  listing(question: Question): [address: string, type: Type][] {
    const { namespace } = this.checker;
    const { slots, tops } = this.#analysis.parts;
    const answers = new Map<string, Type>();
    for (const slot of slots.toReversed()) {
      answers.set(slot.field.address, question === "type" ? this.#typeOf(slot) : namespace.scopeOf(slot).type);
    }
    if (question === "type") {
      answers.set("inputs", namespace.inputs.type);
      for (const { field, owner } of tops.toReversed()) {
        if (owner.node) answers.set(`${field.address}.output`, this.#outputOf(owner.node));
      }
    }
    return sortedByAddress(answers);
  }

  #locate(path: Path): AddressMatch<LoopPart> {
    const located = this.#addresses.find(path);
    if (!located || isInBody(located)) throw problemError("compile", this.#addresses.miss(path));
    return located;
  }

  /** The output of a node stands for the node, whose slots make it. */
  #reader(address: string): LoopPart {
    const located = this.#locate(parseAddress(address));
    return nodeOfOutput(located) ? located.entry : this.#addresses.at(address);
  }

  #outputOf(node: LoopNode): Type {
    return this.#analysis.outputs.ofNodes.get(node) ?? OPEN;
  }

  #typeOf(part: LoopPart): Type {
    return shapeType(shapeOfPart(part), (slot) => this.#analysis.checked(slot, this.checker).type);
  }
}

function nodeOfOutput({ entry: part, rest }: AddressMatch<LoopPart>): LoopNode | undefined {
  return part.holder === undefined && rest[0] === "output" ? part.owner.node : undefined;
}

function asTemplate(expression: string): SlotText | undefined {
  const written = looseSlot(expression);
  if (expression.includes("{{")) return written;
  if (!TEMPLATE_OPERAND.test(expression.replace(QUOTED, ""))) return undefined;
  const opener = "{{ ";
  const inside = (offset: number): number => Math.min(Math.max(offset - opener.length, 0), expression.length);
  return {
    ...written,
    text: `${opener}${expression} }}`,
    locate: ({ start, end }) => ({ start: inside(start), end: inside(end) }),
  };
}
