// Follows every way through a command's template with a shell reader, to show that each value stays one plain word.

import type { Invocation, Piece, Range, Template } from "../../../../languages/template/tree.ts";
import type { Fault } from "../../../../source/diagnostic.ts";
import type { Span } from "../../../../source/span.ts";
import { cached } from "../../../cached.ts";
import * as messages from "../../messages/shell.ts";
import { EVALUATED_VARIABLES } from "./commands.ts";
import { type Script, ShellReader } from "./reader.ts";

// Past any of these, the scan gives up and refuses the values that follow.
const MAX_STATES = 32;
const MAX_CALL_DEPTH = 20;
const MAX_PASSES = 4;
/** Each character may be read in this many states on average, and a short command in more. */
const READS_PER_CHARACTER = 4;
const SPARE_READS = 100_000;
const PIECE_READS = 8;

export function nestedFaults(template: Template): Fault[] {
  const faults = new Map<number, Fault>();
  const script: Script = {
    holders: new Map(),
    evaluated: new Set(EVALUATED_VARIABLES),
    functions: new Set(),
    commands: new Map(),
    report(span, misreading, variable) {
      if (!faults.has(span.start)) faults.set(span.start, { ...messages.misreadValue(misreading, variable), span });
    },
  };
  // A loop or a function may use a variable above the line that sets it, so the scan repeats until it learns nothing.
  const learnt = (): number =>
    script.holders.size + script.evaluated.size + script.functions.size + script.commands.size;
  for (let pass = 1, known = -1; known < learnt() && faults.size === 0; pass++) {
    known = learnt();
    const start = new ShellReader(script);
    const { ends } = new NestedScan(template).pieces(template.pieces, pass > MAX_PASSES ? start.giveUp() : start);
    for (const reader of ends) reader.copy().text("\n");
  }
  return [...faults.values()].sort((left, right) => left.span.start - right.span.start);
}

/** The states in which some pieces may end, and those in which a `break` or `continue` may leave them. */
interface Ways {
  readonly ends: readonly ShellReader[];
  readonly exits: readonly ShellReader[];
}

class NestedScan {
  readonly #template: Template;
  readonly #results = new Map<readonly Piece[], Map<string, Ways>>();
  readonly #calls: string[] = [];
  #reads: number;

  constructor(template: Template) {
    this.#template = template;
    this.#reads = SPARE_READS + READS_PER_CHARACTER * lengthOf(template.span);
  }

  pieces(pieces: readonly Piece[], start: ShellReader): Ways {
    const results = cached(this.#results, pieces, () => new Map<string, Ways>());
    return cached(results, start.key, () => {
      let ways: Ways = { ends: [start], exits: [] };
      for (const piece of pieces) {
        ways = joined([{ ends: [], exits: ways.exits }, ...ways.ends.map((reader) => this.#piece(piece, reader))]);
      }
      return ways;
    });
  }

  #piece(piece: Piece, before: ShellReader): Ways {
    this.#reads -= PIECE_READS + (piece.kind === "text" ? piece.text.length : 0);
    const reader = this.#reads < 0 ? before.copy().giveUp() : before;
    switch (piece.kind) {
      case "text":
        return only(reader.copy().text(piece.text));
      case "print":
        return only(reader.copy().value(piece.span));
      case "template":
        return this.#call(piece, reader);
      case "if":
      case "with":
        return joined([...piece.arms.map((arm) => arm.pieces), piece.otherwise].map((arm) => this.pieces(arm, reader)));
      case "range":
        return joined([{ ends: this.#turns(piece, reader), exits: [] }, this.pieces(piece.otherwise, reader)]);
      case "break":
      case "continue":
        return { ends: [], exits: [reader] };
      default:
        return only(reader);
    }
  }

  /** The states after one turn or more. */
  #turns({ pieces }: Range, start: ShellReader): ShellReader[] {
    const starts = new Map([[start.key, start]]);
    const after: ShellReader[] = [];
    // Each way to end a turn is a way to start the next, and the map's iterator visits what is added.
    for (const reader of starts.values()) {
      const { ends, exits } = this.pieces(pieces, reader);
      for (const end of [...ends, ...exits]) {
        const next = starts.size < MAX_STATES ? end : end.copy().giveUp();
        after.push(next);
        if (!starts.has(next.key)) starts.set(next.key, next);
      }
    }
    return after;
  }

  #call({ name, span }: Invocation, reader: ShellReader): Ways {
    const pieces = this.#template.definitions.get(name)?.pieces ?? [];
    // A call that is not followed may print a value anywhere.
    if (this.#calls.length >= MAX_CALL_DEPTH || this.#calls.includes(name)) {
      return only(reader.copy().giveUp().value(span));
    }
    this.#calls.push(name);
    const ways = this.pieces(pieces, reader);
    this.#calls.pop();
    return ways;
  }
}

function only(reader: ShellReader): Ways {
  return { ends: [reader], exits: [] };
}

function joined(all: readonly Ways[]): Ways {
  return { ends: distinct(all.flatMap(({ ends }) => ends)), exits: distinct(all.flatMap(({ exits }) => exits)) };
}

function distinct(readers: readonly ShellReader[]): readonly ShellReader[] {
  if (readers.length < 2) return readers;
  const byKey = new Map(readers.map((reader) => [reader.key, reader]));
  return byKey.size <= MAX_STATES ? [...byKey.values()] : [readers[0].copy().giveUp()];
}

function lengthOf({ start, end }: Span): number {
  return end - start;
}
