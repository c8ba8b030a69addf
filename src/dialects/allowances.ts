// Warnings that a team has chosen to live with: everywhere by a setting, or on one line by a comment.

import { lexemes } from "../document/lexemes.ts";
import { allowProblem } from "../source/allow.ts";
import type { FileFault } from "../source/diagnostic.ts";
import { quote } from "../source/names.ts";
import type { Span } from "../source/span.ts";
import { cached } from "./cached.ts";

const MARKER = "slotwise-allow";
/** Whatever follows the codes is the author's reason. */
const COMMENT = /^#\s*slotwise-allow\b:?\s*([\w-]+(?:\s*,\s*[\w-]+)*)?/d;

/** One code of one comment. */
interface Allowance {
  readonly code: string;
  readonly span: Span;
  /** The line that it is about, and the rest of a scalar that starts there, since no comment can stand inside one. */
  readonly covers: { start: number; end: number };
  isUsed?: boolean;
}

export class Allowances {
  readonly #everywhere: readonly string[];
  /** By code, in the order of the file. */
  readonly #comments = new Map<string, Allowance[]>();

  constructor(text: string, everywhere: readonly string[]) {
    this.#everywhere = everywhere;
    for (const allowance of text.includes(MARKER) ? allowancesIn(text) : []) {
      cached(this.#comments, allowance.code, () => []).push(allowance);
    }
  }

  /** Whether a warning is to be left out. */
  take({ code, span }: FileFault): boolean {
    const matching = this.#comments
      .get(code)
      ?.filter(({ covers }) => covers.start <= span.start && span.start <= covers.end);
    for (const allowance of matching ?? []) allowance.isUsed = true;
    return Boolean(matching?.length) || this.#everywhere.includes(code);
  }

  /** An error can hide the warning that a comment is about, so beside one only a faulty code is reported. */
  unused(hasErrors: boolean): FileFault[] {
    if (this.#everywhere.includes("unused_allowance")) return [];
    return [...this.#comments.values()].flat().flatMap(({ code, span, isUsed }): FileFault[] => {
      const problem = allowProblem(code);
      if (isUsed || (hasErrors && !problem)) return [];
      const stale = {
        message: `there is no warning ${quote(code)} here to allow`,
        help: "remove the comment, or move it to the line of the warning",
      };
      return [{ ...(problem ?? stale), code: "unused_allowance", span }];
    });
  }
}

function allowancesIn(text: string): Allowance[] {
  const found: Allowance[] = [];
  /** The stretch that the comments at hand are about. It grows until a token starts a new line. */
  let covers = { start: 0, end: 0 };
  for (const { type, start, end, startsLine } of lexemes(text)) {
    if (startsLine && type !== "block-scalar" && covers.end > covers.start) covers = { start, end: start };
    if (type !== "comment") {
      covers.end = type === "block-scalar" ? end - 1 : end;
      continue;
    }
    const match = COMMENT.exec(text.slice(start, end));
    if (!match) continue;
    const [from] = match.indices?.[1] ?? [];
    if (from === undefined) found.push({ code: "", span: { start, end }, covers });
    for (const { 0: code, index } of match[1]?.matchAll(/[\w-]+/g) ?? []) {
      const at = start + (from ?? 0) + index;
      found.push({ code, span: { start: at, end: at + code.length }, covers });
    }
  }
  return found;
}
