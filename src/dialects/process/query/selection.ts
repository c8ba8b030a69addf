import { problemError } from "../../../source/error.ts";
import type { Path } from "../../../source/path.ts";
import type { Schema } from "../../../types/schema.ts";
import { arrayOf, NULL, objectOf, type Type, unionOf } from "../../../types/type.ts";
import type { Shape } from "../../../value/shape.ts";
import { type AddressIndex, formatAddress } from "../../address.ts";
import { cached } from "../../cached.ts";
import { unknownAddress } from "../../messages.ts";
import type { ProcessAnalysis } from "../check/analysis.ts";
import { checkSlot } from "../check/verdict.ts";
import type { Leaf, SlotModel } from "../model.ts";
import { viewsAt } from "./addresses.ts";
import { reshapingSchema } from "./reshaping.ts";

/** A slot, a part of one, or a mapping or list cut down to the slots that it holds. */
interface SelectedPart {
  readonly shape: Shape<Leaf>;
  readonly type: Type;
  /** What the schemas beside its slots say of it, where they may change its value. */
  readonly reshapedBy?: Schema;
}

export interface Selection extends SelectedPart {
  readonly address: string;
  /** Each cut down to the part that was selected. */
  readonly slots: readonly SlotModel[];
}

/** A slot, and what is left of its address below some point. */
type Below = readonly [Path, SlotModel];

const NO_SLOT: SelectedPart = { shape: { kind: "constant", value: null }, type: NULL };

/** Finds the slots at or under an address. */
export class SlotSelector {
  readonly #index: AddressIndex<SlotModel>;

  constructor(
    readonly analysis: ProcessAnalysis,
    index: AddressIndex<SlotModel>,
  ) {
    this.#index = index;
  }

  select(given: Path): Selection {
    const path = this.#unaliased(given);
    const address = formatAddress(path);
    const found = this.#index.find(path);
    if (found) {
      const slot = found.rest.reduce((parent, step) => partOf(parent, String(step)), found.entry);
      const type = slot === found.entry ? this.analysis.typeOf(slot) : this.#typeOfPart(slot);
      return { address, shape: slot.shape, type, reshapedBy: reshapingSchema(slot, this.analysis), slots: [slot] };
    }
    const below = this.#index.below(path);
    if (below.length === 0) throw problemError("compile", this.#index.miss(path));
    return { address, ...this.#assemble(below), slots: below.map(([, slot]) => slot) };
  }

  /** `tasks.<id>.input` is whatever the action is sent. */
  #unaliased(path: Path): Path {
    const [root, id, key, ...rest] = path;
    if (root !== "tasks" || key !== "input") return path;
    const slots = ["input", "body", "over"].map((name) => [root, id, "action", name, ...rest]);
    return slots.find((slot) => this.#index.find(slot)) ?? path;
  }

  #typeOfPart(part: SlotModel): Type {
    const { analysis } = this;
    return unionOf(viewsAt(analysis, part.moment).map(({ view }) => checkSlot(part, view, analysis.budget).type));
  }

  /** A list keeps its positions, with null for an item that holds no slot. */
  #assemble(slots: readonly Below[]): SelectedPart {
    const [[path, slot]] = slots;
    if (path.length === 0)
      return { shape: slot.shape, type: this.analysis.typeOf(slot), reshapedBy: reshapingSchema(slot, this.analysis) };
    const groups = new Map<string | number, Below[]>();
    for (const [[step, ...rest], member] of slots) cached(groups, step, () => []).push([rest, member]);
    if (typeof path[0] === "string")
      return objectPiece(Array.from(groups, ([key, group]) => [String(key), this.#assemble(group)]));
    const length = [...groups.keys()].reduce<number>((most, index) => Math.max(most, Number(index) + 1), 0);
    const items = Array.from({ length }, (_, index) => groups.get(index)).map((group) =>
      group ? this.#assemble(group) : NO_SLOT,
    );
    return {
      shape: { kind: "array", items: items.map(({ shape }) => shape) },
      type: arrayOf(unionOf(items.map(({ type }) => type))),
    };
  }
}

function objectPiece(entries: readonly (readonly [string, SelectedPart])[]): SelectedPart {
  const properties = new Map(
    entries.flatMap(([key, { reshapedBy }]) => (reshapedBy ? [[key, reshapedBy] as const] : [])),
  );
  return {
    shape: { kind: "object", entries: entries.map(([key, { shape }]) => [key, shape]) },
    type: objectOf(entries.map(([key, { type }]) => [key, type])),
    reshapedBy: properties.size > 0 ? { properties, required: new Set(properties.keys()) } : undefined,
  };
}

/** One member of a shape, as a slot of its own on which nothing is required. */
function partOf({ shape, field, moment }: SlotModel, step: string): SlotModel {
  const members = shape.kind === "object" ? shape.entries : shape.kind === "array" ? [...shape.items.entries()] : [];
  const byKey = new Map(members.map(([key, member]) => [String(key), member]));
  const part = byKey.get(step);
  if (!part) throw problemError("compile", unknownAddress(field.address, step, [...byKey.keys()]));
  return { name: step, row: { kind: "shape" }, shape: part, field: field.nearest([step]), moment };
}
