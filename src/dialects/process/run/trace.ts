import type { TraceEntry } from "./types.ts";

const KEPT = 1000;

/** The last tasks that a run entered. */
export class Trace {
  readonly #entries: TraceEntry[];
  /** The number of entries so far, counting those that have been dropped. */
  length: number;

  constructor(entries: readonly TraceEntry[] = [], length = 0) {
    this.#entries = [...entries];
    this.length = length;
  }

  enter(task: string, attempt: number): void {
    this.length++;
    // Trimmed in bulk, so that entering a task never shifts the whole list.
    if (this.#entries.push({ task, attempt, route: null }) > 2 * KEPT) this.#entries.splice(0, KEPT);
  }

  /** Adds to what is known of the latest entry, which stays the same object so that a host can follow it. */
  note(news: Partial<TraceEntry>): void {
    Object.assign(this.#entries.at(-1) ?? {}, news);
  }

  entries(): TraceEntry[] {
    return this.#entries.slice(-KEPT);
  }
}
