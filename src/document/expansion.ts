import { type Limits, maxFileNodes } from "../source/limits.ts";
import type { Span } from "../source/span.ts";
import { FileOverLimit, maxYamlDepth } from "./compose.ts";
import { expandsTooFar, tooDeep, tooManyNodes } from "./messages.ts";

/** What a node adds to a file each time that an alias repeats it. */
export interface Size {
  readonly nodes: number;
  readonly characters: number;
  readonly height: number;
}

/** Counts the size of a file with its aliases expanded, and throws `FileOverLimit` when that is too large. */
export class Expansion {
  #nodes = 0;
  #characters = 0;
  #deepest = 0;

  constructor(readonly limits: Limits) {}

  count(nodes: number, characters: number, depth: number, { start }: Span): void {
    const { limits } = this;
    this.#nodes += nodes;
    this.#characters += characters;
    this.#deepest = Math.max(this.#deepest, depth);
    if (depth > maxYamlDepth(limits)) throw new FileOverLimit(tooDeep(maxYamlDepth(limits), limits), start);
    if (this.#nodes > maxFileNodes(limits)) throw new FileOverLimit(tooManyNodes(limits), start);
    if (this.#characters > limits.fileLength) throw new FileOverLimit(expandsTooFar(limits), start);
  }

  /** Runs `read`, which reads a node at `depth`, and gives that node with its size. */
  measure<Node>(depth: number, read: () => Node): Size & { readonly node: Node } {
    const [nodes, characters, deepest] = [this.#nodes, this.#characters, this.#deepest];
    this.#deepest = depth;
    const node = read();
    const height = this.#deepest - depth;
    this.#deepest = Math.max(deepest, this.#deepest);
    return { node, nodes: this.#nodes - nodes, characters: this.#characters - characters, height };
  }
}
