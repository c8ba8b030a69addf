import { parameterAt, resultType } from "../../ir/functions/row.ts";
import { ruleOf } from "../../ir/functions/words.ts";
import type { Budget } from "../../source/budget.ts";
import { type Fault, stopsEvaluation } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";
import { typeOfValue } from "../../types/shape-type.ts";
import { summary } from "../../types/summary.ts";
import {
  FAILED,
  hasKind,
  INTEGER,
  isEmpty,
  isExactlyNull,
  STRING,
  type Type,
  UNKNOWN,
  withoutNull,
} from "../../types/type.ts";
import type { NameUse } from "../name-use.ts";
import { PathCursor, type PathLog, type Place } from "../path-scope.ts";
import { typePlace } from "../type-place.ts";
import * as messages from "./messages.ts";
import type {
  Binding,
  Call,
  Choice,
  Invocation,
  Operand,
  PathOperand,
  Piece,
  Range,
  Surface,
  Template,
} from "./tree.ts";

export interface CheckOptions {
  /** The place of the context. */
  readonly scope: Place;
  readonly surface: Surface;
  readonly budget: Budget;
  readonly names?: NameUse[];
}

export interface Checked {
  readonly type: Type;
  /** In the order of the source. */
  readonly faults: readonly Fault[];
  /** How many paths the slot reads. */
  readonly reads: number;
}

/** Checks every arm, taken or not, and refuses a field whose path cannot be known without running the template. */
export function checkTemplate(template: Template, options: CheckOptions): Checked {
  return new Checker(template, options).check();
}

/** What is known of a value. Only a plain path has a cursor. */
interface Known {
  readonly type: Type;
  readonly cursor?: PathCursor;
}

interface Surroundings {
  readonly dot: Known;
  /** The action that last moved dot. */
  readonly movedBy: string;
  readonly guards: readonly string[];
}

class Checker {
  readonly #faults: Fault[] = [];
  readonly #log: PathLog;
  readonly #context: PathCursor;
  readonly #variables = new Map<Binding, Type>();
  /** Each dot that is not a path is reported once, however many fields are read from it. */
  readonly #reportedDots = new Set<Known>();
  readonly #wellCalled = new Set<string>();
  readonly #badlyCalled = new Set<string>();
  #reads = 0;

  constructor(
    private readonly template: Template,
    private readonly options: CheckOptions,
  ) {
    this.#log = { syntax: "template", source: template.source, faults: this.#faults, names: options.names };
    this.#context = PathCursor.root(options.scope, this.#log);
  }

  check(): Checked {
    const { reference, pieces, definitions } = this.template;
    const top: Surroundings = { dot: known(this.#context), movedBy: "", guards: [] };
    const isDirect = reference !== undefined && this.options.surface === "typed";
    const type = isDirect ? this.#value(reference, top).type : STRING;
    if (!isDirect) this.#pieces(pieces, top);
    // A body that was written for some other argument would only repeat the fault of its call.
    for (const [name, body] of definitions) {
      if (this.#wellCalled.has(name) || !this.#badlyCalled.has(name)) this.#pieces(body.pieces, top);
    }
    const faults = this.#faults.sort((left, right) => left.span.start - right.span.start);
    return { type, faults, reads: this.#reads };
  }

  #pieces(pieces: readonly Piece[], around: Surroundings): void {
    for (const piece of pieces) {
      if (this.#isFlooded()) return;
      if (piece.kind === "print" || piece.kind === "set") this.#value(piece.value, around);
      else if (piece.kind === "if" || piece.kind === "with") this.#choice(piece, around);
      else if (piece.kind === "range") this.#range(piece, around);
      else if (piece.kind === "template") this.#invocation(piece, around);
    }
  }

  /** Warnings alone never stop the check, so a slot that passes has been read in full. */
  #isFlooded(): boolean {
    const last = this.#faults.at(-1);
    return last !== undefined && stopsEvaluation(last) && this.#faults.length > this.options.budget.limits.diagnostics;
  }

  #choice({ kind, arms, otherwise }: Choice, around: Surroundings): void {
    for (const { test, pieces } of arms) {
      if (this.#isFlooded()) return;
      const subject = this.#value(test, around);
      const guards = subject.cursor ? [...around.guards, subject.cursor.path] : around.guards;
      const dot = { ...subject, type: withoutNull(subject.type) };
      this.#pieces(pieces, kind === "with" ? { dot, movedBy: kind, guards } : { ...around, guards });
    }
    this.#pieces(otherwise, around);
  }

  #range(range: Range, around: Surroundings): void {
    const { span } = range.source;
    const source = this.#value(range.source, around);
    const isRangeable = range.key
      ? this.#expect(source.type, ["array", "object"], span, messages.KEYED_RANGE_RULE, true)
      : this.#expect(source.type, ["array", "object", "integer", "number"], span, messages.RANGE_RULE, true);
    const dot = isRangeable ? this.#elementOf(source, span) : known(this.#cursorAt(FAILED));
    if (range.declares && range.element) this.#variables.set(range.element.binding, dot.type);
    this.#pieces(range.pieces, { dot, movedBy: "range", guards: around.guards });
    if (range.declares && range.element) this.#variables.set(range.element.binding, source.type);
    this.#pieces(range.otherwise, around);
  }

  #elementOf({ type, cursor }: Known, span: Span): Known {
    const isCount = hasKind(type, "integer", "number") && !hasKind(type, "array", "object");
    if (!cursor) return { type: isCount ? INTEGER : UNKNOWN };
    return known(isCount ? this.#cursorAt(INTEGER, `${cursor.path}[*]`) : cursor.element(span));
  }

  #cursorAt(type: Type, path?: string): PathCursor {
    return PathCursor.root(typePlace(type, this.options.budget), this.#log, path);
  }

  #invocation({ name, argument, span }: Invocation, around: Surroundings): void {
    if (argument?.kind === "dot" && around.dot.cursor === this.#context) {
      this.#wellCalled.add(name);
      return;
    }
    this.#badlyCalled.add(name);
    this.#faults.push(messages.argumentNotContext(argument?.span ?? span, name));
  }

  /** For an operand that is used whole. */
  #value(operand: Operand, around: Surroundings): Known {
    const found = this.#operand(operand, around);
    // A dot that has been moved was ended by the action that moved it.
    if (!found.cursor || (operand.kind === "dot" && found.cursor !== this.#context)) return found;
    this.#reads++;
    return known(found.cursor.end(operand.kind === "path" ? (operand.fields.at(-1) ?? operand).span : operand.span));
  }

  #operand(operand: Operand, around: Surroundings): Known {
    switch (operand.kind) {
      case "missing":
        for (const part of operand.parts) this.#operand(part, around);
        return known(this.#cursorAt(FAILED));
      case "dot":
        return around.dot;
      case "literal":
        return { type: typeOfValue(operand.value) };
      case "variable":
        return { type: (!operand.binding.isAssigned && this.#variables.get(operand.binding)) || UNKNOWN };
      case "path":
        return known(this.#path(operand, around));
      case "call":
        return { type: this.#call(operand, around) };
      case "assignment": {
        const value = this.#value(operand.value, around);
        this.#variables.set(operand.target.binding, value.type);
        return value;
      }
    }
  }

  #path(path: PathOperand, around: Surroundings): PathCursor {
    const { guards } = around;
    if (path.span.start >= (this.template.unpaired?.dotUnknownFrom ?? Infinity)) return this.#cursorAt(FAILED);
    const start = this.#operand(path.base, around).cursor ?? this.#refuseFields(path, around);
    return path.fields.reduce(
      (cursor, { name, span }) => (name === "" ? cursor.missingField(span) : cursor.field(name, span, false, guards)),
      start,
    );
  }

  #refuseFields({ base, fields, span }: PathOperand, { dot, movedBy }: Surroundings): PathCursor {
    if (base.kind === "variable") this.#faults.push(messages.fieldOnVariable(span, base.binding.name));
    else if (base.kind !== "dot") this.#faults.push(messages.fieldOnResult(fields[0].span));
    else if (!this.#reportedDots.has(dot)) {
      this.#reportedDots.add(dot);
      this.#faults.push(messages.fieldOfComputedDot(fields[0].span, movedBy));
    }
    return this.#cursorAt(FAILED);
  }

  #call({ callee, args }: Call, around: Surroundings): Type {
    const types = args.map((arg) => this.#value(arg, around).type);
    // Arguments in the wrong order are one fault, not two, so this ends at the first.
    for (const [position, type] of types.entries()) {
      const { takes } = parameterAt(callee, position);
      if (takes && !this.#expect(type, takes, args[position].span, ruleOf(callee))) break;
    }
    return resultType(callee, types) ?? FAILED;
  }

  /** A type is wrong only when no value of it would do. */
  #expect(type: Type, kinds: readonly string[], span: Span, rule: string, takesNull = false): boolean {
    if (
      isEmpty(type) ||
      type.members.some(({ kind }) => kind === "unknown" || kinds.includes(kind)) ||
      (takesNull && isExactlyNull(type))
    )
      return true;
    this.#faults.push(messages.wrongType(span, rule, summary(type)));
    return false;
  }
}

function known(cursor: PathCursor): Known {
  return { type: cursor.place?.type ?? FAILED, cursor };
}
