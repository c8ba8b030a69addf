export interface Link<Vertex> {
  readonly from: Vertex;
  readonly to: Vertex;
}

/** A directed graph. No walk recurses, since a graph may be a chain of any length. */
export class Digraph<Vertex> {
  readonly #successors = new Map<Vertex, Vertex[]>();
  readonly #predecessors = new Map<Vertex, Vertex[]>();

  constructor(
    readonly vertices: readonly Vertex[],
    links: readonly Link<Vertex>[],
  ) {
    for (const vertex of vertices) {
      this.#successors.set(vertex, []);
      this.#predecessors.set(vertex, []);
    }
    for (const { from, to } of links) {
      this.#successors.get(from)?.push(to);
      this.#predecessors.get(to)?.push(from);
    }
  }

  successors(vertex: Vertex): readonly Vertex[] {
    return this.#successors.get(vertex) ?? [];
  }

  predecessors(vertex: Vertex): readonly Vertex[] {
    return this.#predecessors.get(vertex) ?? [];
  }

  reachableFrom(starts: readonly Vertex[]): Set<Vertex> {
    const reached = new Set(starts);
    // A set's iterator also visits what is added on the way.
    for (const vertex of reached) for (const next of this.successors(vertex)) reached.add(next);
    return reached;
  }

  /** Every vertex after its predecessors, as far as cycles allow. */
  topologicalOrder(): Vertex[] {
    return postOrder(this.vertices, (vertex) => this.predecessors(vertex));
  }

  /** Gives each vertex a representative, which two vertices share exactly when each can reach the other. */
  components(): Map<Vertex, Vertex> {
    const representatives = new Map<Vertex, Vertex>();
    for (const first of this.topologicalOrder().reverse()) {
      const pending = [first];
      for (const vertex of pending) {
        if (representatives.has(vertex)) continue;
        representatives.set(vertex, first);
        for (const next of this.successors(vertex)) pending.push(next);
      }
    }
    return representatives;
  }
}

/** Each vertex once, after all that it needs. A need that closes a cycle is passed over. */
export function postOrder<Vertex>(starts: readonly Vertex[], needs: (vertex: Vertex) => readonly Vertex[]): Vertex[] {
  const entered = new Set<Vertex>();
  const finished = new Set<Vertex>();
  const stack = starts.toReversed();
  for (let vertex = stack.pop(); vertex !== undefined; vertex = stack.pop()) {
    if (entered.has(vertex)) {
      finished.add(vertex);
      continue;
    }
    entered.add(vertex);
    stack.push(vertex);
    for (const need of needs(vertex)) if (!entered.has(need)) stack.push(need);
  }
  return [...finished];
}
