// Directed graphs, for both dialects. No walk recurses, since a graph may be a chain of any length.

export interface Link<Vertex> {
  readonly from: Vertex;
  readonly to: Vertex;
}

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

  /** The starts and all that they lead to, each after those that it leads to, as far as cycles allow. See `postOrder`. */
  reachableFrom(starts: readonly Vertex[], seen?: Set<Vertex>): Vertex[] {
    return postOrder(starts, (vertex) => this.successors(vertex), seen);
  }

  /** Every vertex after its predecessors, as far as cycles allow. */
  topologicalOrder(): Vertex[] {
    return postOrder(this.vertices, (vertex) => this.predecessors(vertex));
  }

  /** The strongly connected components, each before those that it leads to. */
  components(): Vertex[][] {
    const grouped = new Set<Vertex>();
    return this.reachableFrom(this.vertices)
      .reverse()
      .map((first) => postOrder([first], (vertex) => this.predecessors(vertex), grouped))
      .filter((group) => group.length > 0);
  }
}

/**
 * Each vertex once, after all that `next` gives for it; one that closes a cycle is passed over. The walk leaves out
 * what is in `seen` and adds what it meets, so that several walks can divide a graph between them.
 */
export function postOrder<Vertex>(
  starts: readonly Vertex[],
  next: (vertex: Vertex) => readonly Vertex[],
  seen = new Set<Vertex>(),
): Vertex[] {
  const finished: Vertex[] = [];
  const trail: { vertex: Vertex; ahead: readonly Vertex[]; tried: number }[] = [];
  const enter = (vertex: Vertex): void => {
    if (seen.has(vertex)) return;
    seen.add(vertex);
    trail.push({ vertex, ahead: next(vertex), tried: 0 });
  };
  for (const start of starts) {
    enter(start);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      if (top.tried < top.ahead.length) enter(top.ahead[top.tried++]);
      else {
        finished.push(top.vertex);
        trail.pop();
      }
    }
  }
  return finished;
}
