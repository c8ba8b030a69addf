// Finds the slots of a Loop by laying the slot table over its document.

import type { SlotText } from "../../source/span.ts";
import type { YamlField } from "../field.ts";
import type { Graph, LoopModel, LoopNode, Start } from "./model.ts";
import {
  type Layout,
  layoutBelow,
  type MappingLayout,
  type Role,
  type SlotLayout,
  type Surface,
} from "./tables/layout.ts";
import type { ScopeName } from "./tables/roots.ts";
import { CONTRACT, nodeLayout, START } from "./tables/slots.ts";

/** Whose slots these are. A contract has neither a node nor a start. */
export interface Owner {
  readonly graph: Graph;
  readonly node?: LoopNode;
  readonly start?: Start;
}

/** A field that the slot table knows: a slot, or a mapping or list that may hold some. */
export interface Part {
  readonly field: YamlField;
  readonly layout: Layout;
  readonly scope: ScopeName;
  readonly owner: Owner;
  /** The mapping or list that the field is in. */
  readonly holder?: YamlField;
  readonly slot?: LoopSlot;
  /** By key, or by position as text. Fields that can hold no slot are left out. */
  readonly children: ReadonlyMap<string, Part>;
}

export interface LoopSlot {
  readonly text: SlotText;
  readonly surface: Surface;
  readonly role?: Role;
}

export type SlotPart = Part & { readonly slot: LoopSlot };

export function isSlot(part: Part | undefined): part is SlotPart {
  return part?.slot !== undefined;
}

/** The part at some keys below another, if the document has it. */
export function partBelow(part: Part | undefined, ...keys: readonly string[]): Part | undefined {
  return keys.reduce((parent, key) => parent?.children.get(key), part);
}

/** Every contract, node and start of a Loop, those of its sub-loops included, and every slot in them. */
export interface Parts {
  readonly tops: readonly Part[];
  readonly slots: readonly SlotPart[];
}

export function findParts(model: LoopModel): Parts {
  const finder = new PartFinder();
  finder.addGraph(model.graph);
  for (const start of model.starts) finder.addTop(start.field, START, { graph: model.graph, start });
  return finder;
}

const NO_CHILDREN: ReadonlyMap<string, Part> = /* @__PURE__ */ new Map();

type Site = Omit<Part, "slot" | "children">;

class PartFinder implements Parts {
  readonly tops: Part[] = [];
  readonly slots: SlotPart[] = [];

  addGraph(graph: Graph): void {
    if (graph.contract) this.addTop(graph.contract, CONTRACT, { graph });
    for (const node of graph.nodes) {
      this.addTop(node.field, nodeLayout(node.kind), { graph, node });
      if (node.body) this.addGraph(node.body);
    }
  }

  addTop(field: YamlField, layout: MappingLayout, owner: Owner): void {
    const top = this.#visit({ field, layout, scope: layout.scope ?? "node", owner });
    if (top) this.tops.push(top);
  }

  #visit(site: Site): Part | undefined {
    const { field, layout } = site;
    if (layout.form === "literal") return undefined;
    if (layout.form === "slot") return this.#single(site, layout);
    if (layout.form === "tree") return field.node.kind === "scalar" ? this.#leaf(site, layout) : this.#container(site);
    if (field.node.kind !== (layout.form === "list" ? "list" : "map")) {
      return layout.isLoose ? undefined : field.refuse(`a ${layout.form}`);
    }
    return this.#container(site, layout.form === "mapping" ? layout.inspect?.(field) : undefined);
  }

  #container(site: Site, onlyKey?: string): Part {
    const { field: holder, owner } = site;
    const isList = holder.node.kind === "list";
    const children = new Map<string, Part>();
    for (const [step, field] of isList ? holder.items().entries() : holder.entries()) {
      const layout = layoutBelow(site.layout, step);
      if (layout.form === "literal" || (onlyKey !== undefined && step !== onlyKey)) continue;
      if (field.isNull && !isList && !isEntry(site.layout, layout)) continue;
      const child = this.#visit({ field, layout, scope: layout.scope ?? site.scope, owner, holder });
      if (child) children.set(String(step), child);
    }
    return { ...site, children };
  }

  #single(site: Site, layout: SlotLayout): Part | undefined {
    const { field } = site;
    const isLong = layout.longForm !== undefined && field.node.kind === "map";
    const written = isLong ? field.given(layout.longForm)?.at(field.address) : field;
    if (!written || written.isNull || written.text?.trim() === "") return undefined;
    const text = written.text === undefined && !layout.isLoose ? written.refuse("a string") : written.slot();
    return text && this.#slot(site, layout, text);
  }

  #leaf(site: Site, layout: SlotLayout): Part | undefined {
    const shape = site.field.shape();
    return shape.kind === "slot" ? this.#slot(site, layout, shape.slot) : undefined;
  }

  #slot(site: Site, { surface, role }: SlotLayout, text: SlotText): Part {
    const part = { ...site, slot: { text, surface, role }, children: NO_CHILDREN };
    this.slots.push(part);
    return part;
  }
}

/** An optional field may be null, but a key that the author made up must have its value. */
function isEntry(holder: Layout, member: Layout): boolean {
  return holder.form === "mapping" && holder.rest === member;
}
