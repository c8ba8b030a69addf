import { TEMPLATE_PIECE_STEPS } from "../../../assembly/shared/steps.ts";
import { type Fault, stopsEvaluation } from "../../source/diagnostic.ts";
import * as types from "../../types/type.ts";
import { INTEGER, NULL, OPEN, STRING, type Type } from "../../types/type.ts";
import type { NameUse } from "../name-use.ts";
import { mayBe } from "./check-call.ts";
import { OperandChecker } from "./check-operands.ts";
import { type Dot, PathChecker, type PathOptions } from "./check-paths.ts";
import { type KnownOperand, knownOf, notNull, reported, whenTrue } from "./known.ts";
import * as messages from "./messages.ts";
import type {
  Body,
  Choice,
  DeclaredVariable,
  Invocation,
  Name,
  Operand,
  Piece,
  Range,
  Surface,
  Template,
} from "./tree.ts";

export interface TemplateCheckOptions extends PathOptions {
  readonly surface: Surface;
  readonly names?: NameUse[];
}

export interface CheckedTemplate {
  readonly type: Type;
  /** In the order of the source. */
  readonly faults: readonly Fault[];
  /** In a Loop, how many paths the slot reads. */
  readonly reads: number;
  /** The fields that read as null if they are absent. */
  readonly optional: ReadonlySet<Name>;
  /** For each literal key of `index`, whether it is only ever read from an object or null. */
  readonly isOfObject: ReadonlyMap<Operand, boolean>;
}

/** Checks every arm, taken or not. */
export function checkTemplate(template: Template, options: TemplateCheckOptions): CheckedTemplate {
  let checker = new TemplateChecker(template, options, new Map());
  let checked = checker.check();
  // A variable that `=` changes may hold any value that it is ever given, and those are known only after one pass.
  if (checker.operands.assigned.size > 0 && options.scope) {
    checker = new TemplateChecker(template, options, checker.operands.assigned);
    checked = checker.check();
  }
  for (const use of checker.operands.paths.names ?? []) options.names?.push(use);
  return checked;
}

const IN_PLACE = { depth: 32, pieces: 20_000 };

class TemplateChecker {
  readonly operands: OperandChecker;
  readonly #paths: PathChecker;
  readonly #template: Template;
  readonly #options: TemplateCheckOptions;
  /** The arguments that each sub-template is checked with. */
  readonly #arguments = new Map<string, KnownOperand[]>();
  /** Bodies wait here, so that a long chain of calls does not nest on the stack. */
  readonly #pending: (readonly [Body, KnownOperand])[] = [];
  /** The bodies that are being checked. */
  readonly #open = new Set<Body>();
  /** How many pieces have been checked. */
  #checked = 0;

  constructor(template: Template, options: TemplateCheckOptions, assigned: ReadonlyMap<DeclaredVariable, Type[]>) {
    this.#template = template;
    this.#options = options;
    this.#paths = new PathChecker(template, options, options.names && []);
    this.operands = new OperandChecker(this.#paths, assigned);
  }

  check(): CheckedTemplate {
    const { reference, definitions } = this.#template;
    const { context, optional, isOfObject } = this.#paths;
    const isDirect = reference !== undefined && this.#options.surface === "typed";
    const type = isDirect ? this.operands.value(reference, this.#start(this.#template, context)).type : STRING;
    if (!isDirect) this.#pending.push([this.#template, context]);
    this.#checkPending();
    for (const name of definitions.keys()) {
      if (!this.#arguments.has(name)) this.#call(name, context);
      this.#checkPending();
    }
    return { type, faults: distinct(this.#paths.faults), reads: this.operands.reads, optional, isOfObject };
  }

  #checkPending(): void {
    for (const [body, argument] of this.#pending) this.#body(body, argument);
    this.#pending.length = 0;
  }

  #body(body: Body, argument: KnownOperand): void {
    this.#open.add(body);
    this.#pieces(body.pieces, this.#start(body, argument));
    this.#open.delete(body);
  }

  #start({ start }: Body, known: KnownOperand): Dot {
    const { type } = this.operands.hold(start, known);
    const { name, span, visibleIn } = start;
    this.#paths.names?.push({ kind: "variable", name, span, type, declaredAt: span, visibleIn });
    const startsAtContext = known.identity === this.#paths.context.identity;
    return { known, startsAtContext, movedBy: startsAtContext ? undefined : "template", guards: [] };
  }

  #pieces(pieces: readonly Piece[], dot: Dot): void {
    const { operands } = this;
    operands.assumptions.scoped(() => {
      for (const piece of pieces) {
        if (this.#isFlooded()) return;
        this.#checked++;
        this.#options.budget.spend(TEMPLATE_PIECE_STEPS + piece.span.end - piece.span.start);
        if (piece.kind === "print")
          operands.needValue(piece.value, operands.value(piece.value, dot), messages.PRINT_RULE);
        else if (piece.kind === "set") operands.value(piece.value, dot);
        else if (piece.kind === "if" || piece.kind === "with") this.#choice(piece, dot);
        else if (piece.kind === "range") this.#range(piece, dot);
        else if (piece.kind === "template") this.#invocation(piece, dot);
      }
    });
  }

  /** Warnings alone never stop the check, so a slot that passes has been read in full. */
  #isFlooded(): boolean {
    const { faults } = this.#paths;
    const last = faults.at(-1);
    return last !== undefined && stopsEvaluation(last) && faults.length > this.#options.budget.limits.diagnostics;
  }

  #choice({ kind, arms, otherwise }: Choice, dot: Dot): void {
    const { assumptions } = this.operands;
    const tests: KnownOperand[] = [];
    assumptions.scoped(() => {
      for (const { test, pieces } of arms) {
        if (this.#isFlooded()) return;
        const known = this.operands.value(test, dot);
        const guards = known.cursor && this.#paths.isLoop ? [...dot.guards, known.cursor.path] : dot.guards;
        assumptions.scoped(() => {
          assumptions.assume(whenTrue(known));
          if (types.isNullable(known.type) && known.whenTrue) assumptions.assume(notNull(known));
          this.#pieces(pieces, kind === "with" ? { ...dot, known, movedBy: kind, guards } : { ...dot, guards });
        });
        assumptions.assume(known.whenFalse);
        tests.push(known);
      }
      this.#pieces(otherwise, dot);
    });
    // What follows `{{ if not .a }}{{ continue }}{{ end }}` is reached only if the test fails.
    const leaves = arms[0].pieces.some((piece) => piece.kind === "break" || piece.kind === "continue");
    if (leaves) assumptions.assume(tests[0]?.whenFalse);
  }

  #range(range: Range, dot: Dot): void {
    const { operands } = this;
    const { key, element } = range;
    const source = operands.value(range.source, dot);
    const known = this.#elementOf(source, range);
    if (key) operands.store(key, knownOf(keysOf(source.type)));
    if (element) operands.store(element, known);
    this.#pieces(range.pieces, { ...dot, known, movedBy: "range" });
    if (range.otherwise.length === 0) return;
    for (const variable of [key, element]) if (variable) operands.hold(variable.binding, source);
    this.#pieces(range.otherwise, dot);
  }

  #elementOf(source: KnownOperand, { key, source: { span } }: Range): KnownOperand {
    const isRangeable = mayBe(
      types.withoutNull(source.type),
      key ? ["array", "object"] : ["array", "object", "number"],
    );
    if (isRangeable || !this.#paths.hasScope) return this.#paths.element(source, span);
    this.#paths.faults.push(
      messages.wrongTypes(
        span,
        key ? messages.KEYED_RANGE_RULE : messages.RANGE_RULE,
        [source.type],
        messages.RANGE_HELP,
      ),
    );
    return reported();
  }

  #invocation({ name, argument, span }: Invocation, dot: Dot): void {
    const { context, isLoop, faults } = this.#paths;
    if (!isLoop) this.#call(name, argument ? this.operands.value(argument, dot) : knownOf(NULL));
    else if (argument?.kind === "dot" && dot.known.identity === context.identity) this.#call(name, context);
    else {
      // After a faulty call the body is not checked against that argument, which would only repeat the fault.
      this.#arguments.set(name, this.#arguments.get(name) ?? []);
      if (argument?.kind !== "missing") faults.push(messages.argumentNotContext(argument?.span ?? span, name));
    }
  }

  #call(name: string, given: KnownOperand): void {
    const body = this.#template.definitions.get(name);
    const earlier = this.#arguments.get(name) ?? [];
    this.#arguments.set(name, earlier);
    if (body && !this.#checksInPlace(body, given)) this.#defer(body, given, earlier);
  }

  /** So that the tests around a call also guard the body. The bounds keep the work linear and the stack shallow. */
  #checksInPlace(body: Body, given: KnownOperand): boolean {
    const { assumptions } = this.operands;
    const isWorthIt = assumptions.count > 0 && assumptions.depth < IN_PLACE.depth && this.#checked < IN_PLACE.pieces;
    if (!isWorthIt || this.#open.has(body)) return false;
    this.#body(body, given);
    return true;
  }

  /** A body is checked once for each type that it is given, so a recursion over a recursive type comes to an end. */
  #defer(body: Body, given: KnownOperand, earlier: KnownOperand[]): void {
    const { context } = this.#paths;
    const isContext = given.identity === context.identity;
    const type = earlier.length < MOST_TYPES ? given.type : OPEN;
    this.#options.budget.spend(earlier.length * type.members.length);
    const isSame = (other: KnownOperand): boolean =>
      other === context ? isContext : !isContext && types.sameType(other.type, type);
    if (earlier.some(isSame)) return;
    const argument = isContext ? context : knownOf(type, given.cursor);
    earlier.push(argument);
    this.#pending.push([body, argument]);
  }
}

/** `slice` makes a new type at each turn of a recursion. Past this many, a body is checked as with no schema. */
const MOST_TYPES = 32;

function keysOf(container: Type): Type {
  if (types.isUnknown(container)) return container;
  return types.unionOf([
    ...(types.hasKind(container, "array") ? [INTEGER] : []),
    ...(types.hasKind(container, "object") ? [STRING] : []),
  ]);
}

/** In the order of the source. A sub-template that is checked several times gives a fault once. */
function distinct(faults: Fault[]): Fault[] {
  const seen = new Set<string>();
  const isNew = ({ code, span }: Fault): boolean => seen.size < seen.add(`${code} ${span.start} ${span.end}`).size;
  return faults.filter(isNew).sort((left, right) => left.span.start - right.span.start);
}
