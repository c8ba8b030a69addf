import type { Problem } from "../../source/diagnostic.ts";
import { listNames, type Suggestion, suggestName } from "../../source/names.ts";
import { unknownName } from "./messages/references.ts";
import type { NameTable } from "./model.ts";

const COMPARISONS = 500_000;

/** Help for names that do not exist. Many slips among many names would be quadratic, so the search for the nearest ends. */
export class Suggester {
  #comparisons = COMPARISONS;

  about(typed: string, known: readonly string[], intro: string): Suggestion {
    this.#comparisons -= known.length;
    if (this.#comparisons >= 0 || known.length === 0) return suggestName(typed, known, intro);
    return { help: `${intro} ${listNames(known)}` };
  }

  /** The fault of naming an input or a node that does not exist, unless it follows from another. */
  unknown(noun: "input" | "node", name: string, named: NameTable<unknown>): Problem | undefined {
    if (named.byName.has(name) || named.mayHave(name)) return undefined;
    return unknownName(noun, name, {
      help: `declare it under ${noun}s`,
      ...this.about(name, named.names, `the ${noun}s are`),
    });
  }
}
