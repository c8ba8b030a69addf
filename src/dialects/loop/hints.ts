import { listNames, suggest } from "../../source/names.ts";

const COMPARISONS = 500_000;

/** Help for names that do not exist. Many slips among many names would be quadratic, so the search for the nearest ends. */
export class Hints {
  #comparisons = COMPARISONS;

  about(typed: string, known: readonly string[], intro: string): string | undefined {
    this.#comparisons -= known.length;
    return this.#comparisons >= 0 || known.length === 0 ? suggest(typed, known, intro) : `${intro} ${listNames(known)}`;
  }
}
