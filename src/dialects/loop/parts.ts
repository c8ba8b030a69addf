// Finds the slots of a Loop by laying the layout over its document.

import type { SlotText } from "../../source/span.ts";
import { cached } from "../cached.ts";
import type { YamlField } from "../field.ts";
import { hasType, layoutBelow } from "../layout.ts";
import { CONTRACT } from "./layout/contract.ts";
import { START } from "./layout/document.ts";
import { BODY, nodeLayout } from "./layout/node.ts";
import type { LoopLayout, LoopMapping, SlotRole, SlotSurface, SlotTraits } from "./layout/terms.ts";
import type { Graph, LoopModel, LoopNode, Start } from "./model.ts";
import type { ScopeName } from "./tables/roots.ts";

/** Whose slots these are. A contract has neither a node nor a start. */
export interface Owner {
  readonly graph: Graph;
  readonly node?: LoopNode;
  readonly start?: Start;
}

/** A field that the layout knows: a slot, or a mapping or list that may hold some. */
export interface LoopPart {
  readonly field: YamlField;
  readonly layout: LoopLayout;
  readonly scope: ScopeName;
  readonly owner: Owner;
  /** The mapping or list that the field is in. */
  readonly holder?: YamlField;
  readonly slot?: LoopSlot;
  /** By key, or by position as text. Fields that can hold no slot are left out. */
  readonly children: ReadonlyMap<string, LoopPart>;
}

export interface LoopSlot {
  readonly text: SlotText;
  readonly surface: SlotSurface;
  readonly role?: SlotRole;
}

export type SlotPart = LoopPart & { readonly slot: LoopSlot };

export function isSlot(part: LoopPart | undefined): part is SlotPart {
  return part?.slot !== undefined;
}

/** The part at some keys below another, if the document has it. */
export function partBelow(part: LoopPart | undefined, ...keys: readonly string[]): LoopPart | undefined {
  return keys.reduce((parent, key) => parent?.children.get(key), part);
}

/** Every contract, node and start of a Loop, those of its sub-loops included, and every slot in them. */
export interface Parts {
  readonly tops: readonly LoopPart[];
  readonly slots: readonly SlotPart[];
}

export function findParts(model: LoopModel): Parts {
  const finder = new PartFinder();
  finder.addGraph(model.graph);
  for (const start of model.starts) finder.addTop(start.field, START, { graph: model.graph, start });
  // In the order of the file, where the contract may follow the graph.
  finder.slots.sort((one, other) => one.field.node.span.start - other.field.node.span.start);
  return finder;
}

const NO_CHILDREN: ReadonlyMap<string, LoopPart> = /* @__PURE__ */ new Map();

/** A part before it has been looked into. */
type Candidate = Omit<LoopPart, "slot" | "children">;

class PartFinder implements Parts {
  readonly tops: LoopPart[] = [];
  readonly slots: SlotPart[] = [];

  addGraph(graph: Graph): void {
    if (graph.contract) this.addTop(graph.contract, CONTRACT, { graph });
    for (const node of graph.nodes) {
      this.addTop(node.field, nodeLayout(node.kind), { graph, node });
      if (node.body) this.addGraph(node.body);
    }
  }

  addTop(field: YamlField, layout: LoopMapping, owner: Owner): void {
    const top = this.#visit({ field, layout, scope: layout.scope ?? "node", owner });
    if (top) this.tops.push(top);
  }

  #visit(candidate: Candidate): LoopPart | undefined {
    const { field, layout } = candidate;
    const { slot } = layout;
    if (slot?.isTree && field.node.kind !== "scalar") return this.#container(candidate, () => layout);
    if (slot) return this.#slot(candidate, slot);
    if ((layout.type !== "list" && layout.type !== "mapping") || !hasType(layout, field.node)) return undefined;
    const chosen = layout.chosenKey?.(field);
    return this.#container(candidate, (step) => (chosen && step !== chosen ? undefined : layoutBelow(layout, step)));
  }

  #container(candidate: Candidate, below: (step: string | number) => LoopLayout | undefined): LoopPart {
    const { field: holder, owner } = candidate;
    const children = new Map<string, LoopPart>();
    for (const [step, field] of holder.node.kind === "list" ? holder.items().entries() : holder.entries()) {
      const layout = below(step);
      if (!layout || !holdsSlots(layout)) continue;
      const child = this.#visit({ field, layout, scope: layout.scope ?? candidate.scope, owner, holder });
      if (child) children.set(String(step), child);
    }
    return { ...candidate, children };
  }

  /** A blank slot counts as absent, except inside a tree. */
  #slot(candidate: Candidate, { surface, role, longForm, isTree }: SlotTraits): LoopPart | undefined {
    const { field } = candidate;
    const text = ((longForm && field.get(longForm)?.at(field.address)) || field).slot();
    if (!text || (!isTree && text.text.trim() === "")) return undefined;
    const part = { ...candidate, slot: { text, surface, role }, children: NO_CHILDREN };
    this.slots.push(part);
    return part;
  }
}

/** The body and the contract of a sub-loop are no part of its node: each of theirs has an owner of its own. */
const HOLDS_SLOTS = new Map<LoopLayout, boolean>([
  [BODY, false],
  [CONTRACT, false],
]);

function holdsSlots(layout: LoopLayout): boolean {
  return cached(HOLDS_SLOTS, layout, () => {
    if (layout.slot) return true;
    if (layout.type === "list") return holdsSlots(layout.item);
    return (
      layout.type === "mapping" && [...Object.values(layout.keys), layout.rest].some((row) => row && holdsSlots(row))
    );
  });
}
