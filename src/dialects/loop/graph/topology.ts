import { Digraph, type Link } from "../../digraph.ts";
import type { Edge, LoopNode } from "../model.ts";
import { classOfKind } from "../tables/kinds.ts";
import { Bitset } from "./bitset.ts";
import { FanOuts } from "./fan-outs.ts";

/** What the edges of one graph say about its nodes. */
export class Topology {
  readonly links: Digraph<LoopNode>;
  readonly fanOuts: FanOuts;
  readonly firstEdgeOnCycle: (Edge & Link<LoopNode>) | undefined;
  /** False after a cycle, a bad edge or a bad id, when the edges are not those that the author meant. */
  readonly isSound: boolean;
  /** In the order of the file. Empty when the graph is not sound or has no source. */
  readonly unreachable: ReadonlySet<LoopNode>;
  readonly #ranks: ReadonlyMap<LoopNode, number>;
  readonly #ancestors: Bitset[] = [];

  /** `isWhole` says that every node has an id of its own, and that the list of edges could be read. */
  constructor(nodes: readonly LoopNode[], edges: readonly Edge[], isWhole: boolean) {
    const linked = edges.filter((edge): edge is Edge & Link<LoopNode> => !!edge.from && !!edge.to);
    this.links = new Digraph(nodes, linked);
    const components = new Map(this.links.components().flatMap((group) => group.map((node) => [node, group])));
    this.firstEdgeOnCycle = linked.find(({ from, to }) => components.get(from) === components.get(to));
    this.isSound = isWhole && linked.length === edges.length && !this.firstEdgeOnCycle;
    this.unreachable = this.isSound ? unreachableIn(this.links) : new Set();

    const order = this.links.topologicalOrder();
    this.#ranks = new Map(order.map((node, rank) => [node, rank]));
    this.fanOuts = new FanOuts(order, this.links);
    if (this.isSound) for (const node of order) this.#ancestors.push(this.#findAncestors(node));
  }

  /** Whether what the edges say about a node can be trusted. If not, a fault of theirs has been reported. */
  isPlaced(node: LoopNode): boolean {
    return this.isSound && !this.unreachable.has(node);
  }

  /** Whether a path of one edge or more leads from `from` to `to`. */
  leads(from: LoopNode, to: LoopNode): boolean {
    return this.#ancestors[this.#rank(to)]?.has(this.#rank(from)) ?? false;
  }

  #findAncestors(node: LoopNode): Bitset {
    const ancestors = new Bitset(this.#rank(node));
    for (const parent of this.links.predecessors(node)) {
      ancestors.add(this.#rank(parent));
      ancestors.addAll(this.#ancestors[this.#rank(parent)]);
    }
    return ancestors;
  }

  #rank(node: LoopNode): number {
    return this.#ranks.get(node) ?? -1;
  }
}

function unreachableIn(links: Digraph<LoopNode>): Set<LoopNode> {
  if (!links.vertices.some((node) => node.nodeClass === "source")) return new Set();
  const reached = new Set(links.reachableFrom(links.vertices.filter(mayBeSource)));
  return new Set(links.vertices.filter((node) => !reached.has(node)));
}

function mayBeSource({ nodeClass, kind, field }: LoopNode): boolean {
  return nodeClass === "source" || (kind === undefined && classOfKind(field.get("kind")?.text ?? "") === "source");
}
