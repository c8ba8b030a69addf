import { printable } from "../../source/format.ts";
import { count } from "../messages.ts";

/** How often each rule has failed. A rule that fails on one record often fails on most, so only its first error is shown. */
export class FailedRules {
  readonly #times = new Map<string, number>();

  get size(): number {
    return this.#times.size;
  }

  has(rule: string): boolean {
    return this.#times.has(rule);
  }

  add(rule: string, times: number): void {
    this.#times.set(rule, (this.#times.get(rule) ?? 0) + times);
  }

  summary(): string {
    return Array.from(
      this.#times,
      ([rule, times]) => `rule ${printable(JSON.stringify(rule))} failed on ${count(times, "record")}\n`,
    ).join("");
  }
}
