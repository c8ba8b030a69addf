import type { Span } from "../../source/span.ts";

interface TrieNode {
  readonly next: Map<number, TrieNode>;
  /** The state of the longest proper suffix that also begins a secret. The root has none. */
  suffix?: TrieNode;
  /** The length of the longest secret that ends here, or 0. */
  matched: number;
}

const [SPACE, PLUS, UPPER_A, UPPER_Z, TO_LOWER, LAST_ASCII] = [32, 43, 65, 90, 32, 127];

/** Case does not count, and `+` equals the space that it stands for in a form. */
function foldedAt(text: string, at: number): number {
  const unit = text.charCodeAt(at);
  if (unit > LAST_ASCII) return text[at].toLowerCase().charCodeAt(0);
  if (unit === PLUS) return SPACE;
  return unit >= UPPER_A && unit <= UPPER_Z ? unit + TO_LOWER : unit;
}

/** Finds any number of secrets in one pass over a text (Aho and Corasick), however they overlap or repeat. */
export class SecretFinder {
  readonly #root: TrieNode = { next: new Map(), matched: 0 };

  constructor(secrets: Iterable<string>) {
    for (const secret of secrets) this.#add(secret);
    const states = [this.#root];
    for (const state of states) {
      for (const [unit, child] of state.next) {
        child.suffix = this.#step(state.suffix, unit);
        child.matched ||= child.suffix.matched;
        states.push(child);
      }
    }
  }

  /** The longest secret that ends at each place, in the order of their ends. */
  *find(text: string): Generator<Span> {
    if (this.#root.next.size === 0) return;
    let state = this.#root;
    for (let end = 1; end <= text.length; end++) {
      state = this.#step(state, foldedAt(text, end - 1));
      if (state.matched > 0) yield { start: end - state.matched, end };
    }
  }

  #add(secret: string): void {
    let state = this.#root;
    for (let at = 0; at < secret.length; at++) {
      const unit = foldedAt(secret, at);
      const child = state.next.get(unit) ?? { next: new Map(), matched: 0 };
      state.next.set(unit, child);
      state = child;
    }
    state.matched = secret.length;
  }

  #step(from: TrieNode | undefined, unit: number): TrieNode {
    for (let state = from; state; state = state.suffix) {
      const next = state.next.get(unit);
      if (next) return next;
    }
    return this.#root;
  }
}
