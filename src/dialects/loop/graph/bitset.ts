/** A set of small whole numbers, below a bound that is fixed when it is made. */
export class Bitset {
  readonly #words: Uint32Array;

  constructor(bound: number) {
    this.#words = new Uint32Array((bound + 31) >>> 5);
  }

  has(member: number): boolean {
    const word = member >>> 5;
    return word < this.#words.length && (this.#words[word] & (1 << (member & 31))) !== 0;
  }

  add(member: number): void {
    this.#words[member >>> 5] |= 1 << (member & 31);
  }

  /** The other set's bound must not be above this one's. */
  addAll(other: Bitset): void {
    const words = other.#words;
    for (let word = 0; word < words.length; word++) this.#words[word] |= words[word];
  }

  /** The highest member that the other set has too. */
  lastInside(other: Bitset): number | undefined {
    return this.#last((word) => other.#words.at(word) ?? 0);
  }

  /** The highest member that the other set lacks. */
  lastOutside(other: Bitset): number | undefined {
    return this.#last((word) => ~(other.#words.at(word) ?? 0));
  }

  #last(maskAt: (word: number) => number): number | undefined {
    for (let word = this.#words.length - 1; word >= 0; word--) {
      const bits = this.#words[word] & maskAt(word);
      if (bits !== 0) return word * 32 + 31 - Math.clz32(bits);
    }
    return undefined;
  }
}
