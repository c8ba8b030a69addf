import { cached } from "../../cached.ts";
import type { Digraph } from "../../digraph.ts";
import type { LoopNode } from "../model.ts";
import { Bitset } from "./bitset.ts";

interface Nearest {
  readonly fanOut: LoopNode;
  readonly distance: number;
}

interface Membership {
  readonly all: Bitset;
  readonly nearest: Nearest;
}

/** Which fan-outs each node is in: those from which a path leads to it with no `collect` on the way. */
export class FanOuts {
  /** Outer ones before inner ones. */
  readonly all: readonly LoopNode[];
  readonly #numbers: ReadonlyMap<LoopNode, number>;
  readonly #memberships = new Map<LoopNode, Membership>();
  /** For each alias, the fan-outs that declare it. */
  readonly #declarers = new Map<string, Bitset>();

  constructor(order: readonly LoopNode[], links: Digraph<LoopNode>) {
    this.all = order.filter((node) => node.fanOut);
    this.#numbers = new Map(this.all.map((fanOut, number) => [fanOut, number]));
    for (const node of order) for (const parent of links.predecessors(node)) this.#inherit(node, parent);
    for (const fanOut of this.all) {
      for (const { name } of fanOut.fanOut?.aliases ?? []) {
        cached(this.#declarers, name, () => new Bitset(this.all.length)).add(this.#number(fanOut));
      }
    }
  }

  /** The fan-out whose `item` and `index` a node sees. */
  nearest(node: LoopNode): LoopNode | undefined {
    return this.#memberships.get(node)?.nearest.fanOut;
  }

  #encloses(fanOut: LoopNode, node: LoopNode): boolean {
    return this.#memberships.get(node)?.all.has(this.#number(fanOut)) ?? false;
  }

  /** A fan-out that `node` is in and `reader` is not. */
  separating(node: LoopNode, reader: LoopNode | undefined): LoopNode | undefined {
    const readers = (reader && this.#memberships.get(reader)?.all) ?? new Bitset(0);
    const number = this.#memberships.get(node)?.all.lastOutside(readers);
    return number === undefined ? undefined : this.all[number];
  }

  /** Tells whether a node is in any of the fan-outs that pass a test. */
  insideAny(test: (fanOut: LoopNode) => boolean): (node: LoopNode) => boolean {
    const chosen = new Bitset(this.all.length);
    for (const fanOut of this.all.filter(test)) chosen.add(this.#number(fanOut));
    return (node) => this.#memberships.get(node)?.all.lastInside(chosen) !== undefined;
  }

  aliasNames(): string[] {
    return [...this.#declarers.keys()];
  }

  hasAlias(name: string): boolean {
    return this.#declarers.has(name);
  }

  /** The innermost fan-out around a node that declares an alias. */
  declaring(name: string, node: LoopNode): LoopNode | undefined {
    const declarers = this.#declarers.get(name);
    const number = declarers && this.#memberships.get(node)?.all.lastInside(declarers);
    return number === undefined ? undefined : this.all[number];
  }

  #inherit(node: LoopNode, parent: LoopNode): void {
    const above = parent.kind === "collect" ? undefined : this.#memberships.get(parent);
    const further = above && { fanOut: above.nearest.fanOut, distance: above.nearest.distance + 1 };
    const candidate = parent.fanOut ? { fanOut: parent, distance: 1 } : further;
    if (!candidate) return;
    const known = this.#memberships.get(node);
    const all = known?.all ?? new Bitset(this.all.length);
    if (above) all.addAll(above.all);
    if (parent.fanOut) all.add(this.#number(parent));
    this.#memberships.set(node, { all, nearest: known ? this.#nearer(known.nearest, candidate) : candidate });
  }

  /** An inner fan-out counts as nearer than one around it, even if the outer one has a shorter path to the node. */
  #nearer(one: Nearest, other: Nearest): Nearest {
    if (this.#encloses(one.fanOut, other.fanOut)) return other;
    if (this.#encloses(other.fanOut, one.fanOut)) return one;
    return other.distance < one.distance ? other : one;
  }

  #number(fanOut: LoopNode): number {
    return this.#numbers.get(fanOut) ?? -1;
  }
}
