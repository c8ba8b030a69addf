// CompozyOS's rule for a shell check: each printed value is quoted, and stands outside the author's quotes and comments.
// It knows nothing of nesting, so what it accepts goes on to the scan in nested-scan.ts.

import type { Choice, Piece, Range, Template } from "../../../../languages/template/tree.ts";
import type { Fault, Problem } from "../../../../source/diagnostic.ts";
import type { Span } from "../../../../source/span.ts";
import { cached } from "../../../cached.ts";
import * as messages from "../../messages/shell.ts";
import { type Mode, nextMode, quotingOf, UNQUOTED } from "./flat-modes.ts";
import { nestedFaults } from "./nested-scan.ts";

export function shellFaults(template: Template): Fault[] {
  const scan = new FlatScan();
  const faults = scan.faultsOf(template);
  return faults.length === 0 && scan.prints ? nestedFaults(template) : faults;
}

/** The innermost `range`, and the modes in which `break` or `continue` may end a turn of it. */
interface Turn {
  readonly start: Mode;
  readonly exits: Set<Mode>;
}

/**
 * Arms may differ in whether they end a word, and so in what a later `#` or `<` means. The scan therefore carries every
 * mode that the shell may be in. It carries none after an unbalanced arm, and so reports nothing that follows from one.
 */
class FlatScan {
  /** By offset, since a piece is scanned once for each mode. */
  readonly #faults = new Map<number, Fault>();
  readonly #results = new Map<readonly Piece[], Map<Mode, readonly Mode[]>>();
  readonly #exits = new Map<Range, Set<Mode>>();
  prints = false;
  #hereDocument: Span | undefined;
  #lastOpened = 0;

  faultsOf({ pieces, definitions, span }: Template): Fault[] {
    const ends = this.#pieces(pieces, "start");
    const opened = { start: this.#lastOpened, end: this.#lastOpened + 1 };
    // A sub-template may be called only where nothing is quoted, so it is scanned once for all its calls.
    for (const body of definitions.values()) {
      for (const mode of UNQUOTED) this.#arm(body.pieces, mode, body.pieces.at(-1)?.span ?? span);
    }
    if (this.prints && this.#hereDocument) return [{ ...messages.hereDocument(), span: this.#hereDocument }];
    const isOpen = ends.some((mode) => mode !== "comment" && !UNQUOTED.includes(mode));
    if (isOpen && this.#faults.size === 0) this.#report(messages.unfinishedCommand(), opened);
    return [...this.#faults.values()];
  }

  #pieces(pieces: readonly Piece[], start: Mode, turn?: Turn): readonly Mode[] {
    const results = cached(this.#results, pieces, () => new Map<Mode, readonly Mode[]>());
    const advance = (modes: readonly Mode[], piece: Piece): Mode[] => [
      ...new Set(modes.flatMap((mode) => this.#piece(piece, mode, turn))),
    ];
    return cached(results, start, () => pieces.reduce(advance, [start]));
  }

  #piece(piece: Piece, mode: Mode, turn: Turn | undefined): readonly Mode[] {
    switch (piece.kind) {
      case "text":
        return [this.#text(piece.text, piece.span.start, mode)];
      case "print":
        this.prints = true;
        if (!this.#isUnquoted(mode, piece.span)) return [nextMode(mode, "x")];
        if (piece.value.kind !== "call" || piece.value.callee.name !== "shellQuote") {
          this.#report(messages.notShellQuoted(), piece.span);
        }
        return ["word"];
      case "template":
        return this.#isUnquoted(mode, piece.span) ? UNQUOTED : [nextMode(mode, "x")];
      case "if":
      case "with":
        return this.#choice(piece, mode, turn);
      case "range":
        return this.#range(piece, mode, turn);
      case "set":
        return [mode];
      default:
        if (turn && quotingOf(mode) !== quotingOf(turn.start)) this.#report(messages.unbalancedArm(), piece.span);
        else turn?.exits.add(mode);
        return [mode];
    }
  }

  #text(text: string, offset: number, start: Mode): Mode {
    let mode = start;
    for (let at = 0; at < text.length; at++) {
      const here = offset + at;
      if (mode === "redirect" && text[at] === "<")
        this.#hereDocument ??= { start: here - Math.min(at, 1), end: here + 1 };
      if (UNQUOTED.includes(mode)) this.#lastOpened = here;
      mode = nextMode(mode, text[at]);
    }
    return mode;
  }

  #choice({ arms, otherwise, span }: Choice, mode: Mode, turn: Turn | undefined): Mode[] {
    const ends: Mode[] = [];
    for (const arm of [...arms, { pieces: otherwise, span }]) {
      const armEnds = this.#arm(arm.pieces, mode, arm.span, turn);
      if (armEnds.length === 0) return [];
      ends.push(...armEnds);
    }
    return ends;
  }

  #range(range: Range, mode: Mode, outer: Turn | undefined): Mode[] {
    const exits = cached(this.#exits, range, () => new Set<Mode>());
    // A turn can start in any mode that a turn can end in. A Set's iterator also visits the modes that are added
    // meanwhile.
    const starts = new Set([mode]);
    for (const start of starts) {
      const ends = this.#arm(range.pieces, start, range.span, { start, exits });
      if (ends.length === 0) return [];
      for (const end of [...ends, ...exits]) starts.add(end);
    }
    const otherwise = this.#arm(range.otherwise, mode, range.span, outer);
    return otherwise.length === 0 ? [] : [...starts, ...otherwise];
  }

  #arm(pieces: readonly Piece[], start: Mode, head: Span, turn?: Turn): readonly Mode[] {
    const ends = this.#pieces(pieces, start, turn);
    if (ends.every((end) => quotingOf(end) === quotingOf(start))) return ends;
    this.#report(messages.unbalancedArm(), head);
    return [];
  }

  #isUnquoted(mode: Mode, action: Span): boolean {
    if (!UNQUOTED.includes(mode)) this.#report(messages.misplacedAction(quotingOf(mode)), action);
    return UNQUOTED.includes(mode);
  }

  #report(problem: Problem, span: Span): void {
    if (!this.#faults.has(span.start)) this.#faults.set(span.start, { ...problem, span });
  }
}
