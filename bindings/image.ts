import { FailureCode } from "../assembly/shared/failures.ts";
import { FailureWord } from "../assembly/shared/layout.ts";

/** A program as it lies in the core's memory, for any address: each word in `relocations` gets that address added. */
export interface Image {
  readonly words: Int32Array;
  readonly relocations: Int32Array;
  /** What the core asks JavaScript while this program runs. */
  matches(pattern: number, text: string): boolean;
  compilePattern(source: string): number;
  readDouble(text: string): number | { readonly why: FailureCode };
  /** Where it was last loaded. Programs point at the core and never the reverse, so a dropped one is simply gone. */
  placement?: { readonly generation: number; readonly address: number };
}

export type ImageHost = Omit<Image, "words" | "relocations" | "placement">;

/** Why the core stopped. Addresses are counted from the start of the image. */
export class CoreFailure {
  constructor(
    readonly why: FailureCode,
    /** Negative before the first instruction. */
    readonly instruction: number,
    readonly first: number,
    readonly second: number,
    /** Keys or a path, for the failures that have them. A batch leaves them out. */
    readonly detail: readonly (string | number)[] = [],
  ) {}
}

/** From the `FailureWord`s that start at `at`. */
export function readFailure(words: Int32Array, at: number, detail?: CoreFailure["detail"]): CoreFailure {
  const why: FailureCode = words[at + FailureWord.Code];
  const base = words[at + FailureWord.Program];
  const first = words[at + FailureWord.First] - (why === FailureCode.InvalidContext ? base : 0);
  return new CoreFailure(
    why,
    words[at + FailureWord.Instruction] - base,
    first,
    words[at + FailureWord.Second],
    detail,
  );
}

export function hasDetail(why: FailureCode): boolean {
  return why === FailureCode.MissingKey || why === FailureCode.InvalidContext;
}
