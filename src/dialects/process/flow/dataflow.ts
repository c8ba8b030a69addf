import type { Budget } from "../../../source/budget.ts";
import { type Link, postOrder } from "../../digraph.ts";

export type Arc = Link<number>;

/** One bit of a dataflow analysis: certain arcs set it, and one point may clear it. */
export interface DataflowBit {
  readonly gainedOn: readonly number[];
  readonly lostAt?: number;
}

export const START = 0;
const BLOCK = 32;
const ARCS_PER_STEP = 2;

/**
 * Tells whether some, or all, paths from point 0 to a point carry a mark. Marks are spread over the graph a machine
 * word at a time, and only when one in that word is asked about, so no point ever holds a set of its own.
 */
export class DataflowBits {
  readonly #arcsFrom: number[][];
  /** The points that can be reached, each before those that it leads to (cycles aside). */
  readonly #order: number[];
  readonly #carried = new Map<number, Int32Array>();
  readonly #lacked = new Map<number, Int32Array>();

  constructor(
    points: number,
    readonly arcs: readonly Arc[],
    readonly marks: readonly DataflowBit[],
  ) {
    this.#arcsFrom = Array.from({ length: points }, () => []);
    for (const [index, { from }] of arcs.entries()) this.#arcsFrom[from].push(index);
    this.#order = postOrder([START], (point) => this.#arcsFrom[point].map((arc) => arcs[arc].to)).reverse();
  }

  /** Ignores `lostAt`. */
  onSomePath(mark: number, point: number, budget: Budget): boolean {
    return this.#bit(this.#carried, mark, point, budget);
  }

  onEveryPath(mark: number, point: number, budget: Budget): boolean {
    return !this.#bit(this.#lacked, mark, point, budget);
  }

  #bit(blocks: Map<number, Int32Array>, mark: number, point: number, budget: Budget): boolean {
    const first = mark - (mark % BLOCK);
    const words = blocks.get(first) ?? this.#solve(first, blocks === this.#lacked, budget);
    blocks.set(first, words);
    return (words[point] & (1 << (mark - first))) !== 0;
  }

  /** For each point, a bit for each mark that some path to it carries or, if `lacking`, does not. */
  #solve(first: number, lacking: boolean, budget: Budget): Int32Array {
    const words = new Int32Array(this.#arcsFrom.length);
    const gains = new Int32Array(this.arcs.length);
    if (lacking) words[START] = -1;
    for (const [bit, { gainedOn, lostAt }] of this.marks.slice(first, first + BLOCK).entries()) {
      for (const arc of gainedOn) gains[arc] |= 1 << bit;
      if (lacking && lostAt !== undefined) words[lostAt] |= 1 << bit;
    }
    this.#spread(words, gains, lacking, budget);
    return words;
  }

  /** One sweep in order settles every point outside a cycle. The rest are revisited latest first, so their changes merge. */
  #spread(words: Int32Array, gains: Int32Array, lacking: boolean, budget: Budget): void {
    const isSettled = new Uint8Array(words.length);
    const unsettled: number[] = [];
    let crossed = this.arcs.length;
    const settle = (point: number): void => {
      isSettled[point] = 1;
      for (const arc of this.#arcsFrom[point]) {
        const { to } = this.arcs[arc];
        const word = words[to] | (lacking ? words[point] & ~gains[arc] : words[point] | gains[arc]);
        if (word === words[to]) continue;
        words[to] = word;
        if (isSettled[to]) unsettled.push(to);
        isSettled[to] = 0;
      }
    };
    for (const point of this.#order) settle(point);
    for (let point = unsettled.pop(); point !== undefined; point = unsettled.pop()) {
      crossed += this.#arcsFrom[point].length;
      settle(point);
    }
    budget.spend(Math.ceil(crossed / ARCS_PER_STEP));
  }
}
