import { Why } from "../assembly/shared/failures.ts";
import { FailureWord } from "../assembly/shared/layout.ts";

/** A program as it lies in the core's memory, for any address: each word in `relocations` gets that address added. */
export interface Image {
  readonly words: Int32Array;
  readonly relocations: Int32Array;
  /** What the core asks JavaScript while this program runs. */
  matches(pattern: number, text: string): boolean;
  compilePattern(source: string): number;
  readDouble(text: string): number | { readonly why: Why };
  /** Where it was last loaded. Programs point at the core and never the reverse, so a dropped one is simply gone. */
  placement?: { readonly generation: number; readonly address: number };
}

export type ImageHost = Omit<Image, "words" | "relocations" | "placement">;

/** Why the core stopped. Addresses are counted from the start of the image. */
export class Stop {
  constructor(
    readonly why: Why,
    /** Negative before the first instruction. */
    readonly instruction: number,
    readonly first: number,
    readonly second: number,
    /** Keys or a path, for the failures that have them. A batch leaves them out. */
    readonly detail: readonly (string | number)[] = [],
  ) {}
}

/** From the `FailureWord`s that start at `at`. */
export function readStop(words: Int32Array, at: number, detail?: Stop["detail"]): Stop {
  const why: Why = words[at + FailureWord.Code];
  const base = words[at + FailureWord.Program];
  const first = words[at + FailureWord.First] - (why === Why.InvalidContext ? base : 0);
  return new Stop(why, words[at + FailureWord.Instruction] - base, first, words[at + FailureWord.Second], detail);
}

export function hasDetail(why: Why): boolean {
  return why === Why.MissingKey || why === Why.InvalidContext;
}
