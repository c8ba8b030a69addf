import { parseExpr } from "../../../languages/expr/parse.ts";
import type { ParseOptions } from "../../../languages/front-end.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import type { SlotText } from "../../../source/span.ts";
import { compareNumbers, isNumeric } from "../../../value/number.ts";
import { mapShape, type Shape } from "../../../value/shape.ts";
import type { Value } from "../../../value/value.ts";
import type { YamlField } from "../../field.ts";
import { isDuration, isInstant } from "../literals/time.ts";
import type { Declaration, Leaf, Moment, SlotModel } from "../model.ts";
import { type SlotKind, type SlotName, slotRow } from "../slot-table.ts";
import { badDuration, badInstant, interpolatedNumber, negativeTime, notANumber } from "./messages.ts";

/** Parses the slots of one definition as their rows in the slot table say, and keeps a list of them. */
export class SlotReader {
  readonly all: SlotModel[] = [];

  constructor(readonly options: ParseOptions) {}

  /** Undefined when the slot is absent, or is not even of the right kind. */
  read(name: SlotName, field: YamlField | undefined, moment: Moment, declared?: Declaration): SlotModel | undefined {
    const shape = field && this.#shape(name, field);
    return shape && this.#add({ name, field, moment, shape, declared });
  }

  /** As `read`, except that a schema with no slot beside it describes an empty one. */
  readDeclared(
    name: SlotName,
    field: YamlField | undefined,
    moment: Moment,
    declared?: Declaration,
  ): SlotModel | undefined {
    if (field || !declared) return this.read(name, field, moment, declared);
    const shape = { kind: "constant", value: name === "output" ? null : {} } as const;
    this.#add({ name, field: declared.field, moment, shape, declared, isImplied: true });
    return undefined;
  }

  #add(slot: SlotModel): SlotModel {
    this.all.push(slot);
    return slot;
  }

  #shape(name: SlotName, field: YamlField): Shape<Leaf> | undefined {
    const { kind } = slotRow(name);
    if (kind === "shape") return mapShape(field.shape(), (text) => this.#leaf(text, field));
    const value = field.node.kind === "scalar" ? field.node.value : null;
    if (kind === "condition" && (typeof value === "boolean" || isNumeric(value))) return { kind: "constant", value };
    if (kind !== "text" && kind !== "condition") return this.#numeric(name, field, value);
    const text = field.slot();
    return text && { kind: "slot", slot: this.#leaf(text, field, kind === "condition") };
  }

  #numeric(name: SlotName, field: YamlField, value: Value): Shape<Leaf> | undefined {
    const { kind } = slotRow(name);
    if (isNumeric(value)) {
      if (kind === "number" || compareNumbers(value, 0) >= 0) return { kind: "constant", value };
      field.report(negativeTime());
      return undefined;
    }
    const text = typeof value === "string" ? field.slot() : field.refuse(WANTED[kind] ?? "a number");
    if (!text) return undefined;
    const leaf = this.#leaf(text, field);
    const problem =
      leaf.tree?.kind === "interpolation" ? interpolatedNumber(field.entry?.key ?? name) : literalProblem(name, leaf);
    if (problem) field.report(problem);
    return { kind: "slot", slot: problem ? { text } : leaf };
  }

  #leaf(text: SlotText, field: YamlField, bare = false): Leaf {
    const { tree, faults } = parseExpr(text.text, { ...this.options, bare, moneyFunctions: false });
    field.reporter.reportInSlot(text, faults);
    return { text, tree };
  }
}

const WANTED: Partial<Record<SlotKind, string>> = { duration: "a duration", instant: "a time" };

function literalProblem(name: SlotName, { tree }: Leaf): Problem | undefined {
  if (tree?.kind !== "literal") return undefined;
  const { kind } = slotRow(name);
  if (kind === "duration") return isDuration(tree.text) ? undefined : badDuration(tree.text);
  if (kind === "instant") return isInstant(tree.text) ? undefined : badInstant(tree.text);
  return notANumber(name);
}

/** The value of a scalar that was written with no marker. */
export function literalOf(shape: Shape<Leaf> | undefined): Value | undefined {
  if (shape?.kind === "constant") return shape.value;
  return shape?.kind === "slot" && shape.slot.tree?.kind === "literal" ? shape.slot.tree.text : undefined;
}
