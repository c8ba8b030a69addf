import { Budget } from "../../../source/budget.ts";
import { type Diagnostic, type Problem, slotDiagnostic } from "../../../source/diagnostic.ts";
import { problemError } from "../../../source/error.ts";
import { toJson } from "../../../value/json.ts";
import { isObject } from "../../../value/kind.ts";
import type { JsonObject, Value, ValueObject } from "../../../value/value.ts";
import type { AddressIndex } from "../../address.ts";
import type { Programs } from "../../programs.ts";
import type { Analysis } from "../analysis.ts";
import * as messages from "../messages/host.ts";
import type { LoopNode } from "../model.ts";
import type { LoopPart, SlotPart } from "../parts.ts";

export interface NodePart {
  readonly node: LoopNode;
  readonly part: LoopPart;
}

/** One call of a host method. It refuses a Loop with errors, and all the slots that it runs share its budget. */
export class HostCall {
  readonly budget: Budget;

  constructor(
    readonly analysis: Analysis,
    readonly addresses: AddressIndex<LoopPart>,
    readonly programs: Programs<LoopPart>,
  ) {
    analysis.model.root.reporter.refuseIfInvalid();
    this.budget = new Budget(analysis.options.limits);
  }

  run(part: LoopPart, context: unknown, budget = this.budget): Value {
    return this.programs.closures(part).run(context, budget);
  }

  /** The node with an id, which must be what is `wanted`. */
  node(id: string, wanted = "a node", fits: (node: LoopNode) => boolean = () => true): NodePart {
    const asNode = (part: LoopPart): NodePart[] => {
      const { node } = part.owner;
      return node && !part.holder && fits(node) ? [{ node, part }] : [];
    };
    const [found] = asNode(this.addresses.at(`nodes.${id}`));
    if (found) return found;
    const ids = this.analysis.parts.tops.flatMap(asNode).map(({ part }) => part.field.address.slice("nodes.".length));
    throw problemError("compile", messages.wrongTarget(id, wanted, ids));
  }

  /** The caller's own copy of an object, with its numbers in the form that callers receive. */
  result(value: Value): JsonObject {
    return copyObject(value, this.budget);
  }
}

export function copyObject(value: Value, budget: Budget): JsonObject {
  const copy = toJson(value, budget);
  return isJsonObject(copy) ? copy : {};
}

function isJsonObject(value: unknown): value is JsonObject {
  return isObject(value);
}

export function requireObject(given: unknown, what: string): ValueObject {
  if (!isObject(given)) throw problemError("evaluate", messages.notAnObject(what, "invalid_context"));
  return given;
}

/** Marks all of a slot's text. */
export function atSlot({ slot: { text } }: SlotPart, problem: Problem): Diagnostic {
  return slotDiagnostic({ ...problem, span: { start: 0, end: text.text.trimEnd().length } }, text);
}
