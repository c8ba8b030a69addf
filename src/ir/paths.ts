// The table of the context paths that a program reads, found by following them through variables, loops and calls.
// Guards, the projection, `references` and both engines take what they know of paths from here.

import { isArray, isObject } from "../value/kind.ts";
import { assignedVariables } from "./assigned.ts";
import { childrenOf, loopOf, type Part } from "./children.ts";
import { type FieldRead, Lookup } from "./lookups.ts";
import type { CelOperator, Guard, Ir, Node, NodeOf, StatementOf, Variable } from "./nodes.ts";

/** A key, an index, or `EACH` for any member of a container. */
export type PathStep = string | number | typeof EACH;
export const EACH = null;

/** A walk of the table treats a value this deep as used whole, so a long chain of variables cannot fill the stack. */
export const MAX_PATH_DEPTH = 100;

/** What a program does with a value, as bits. With none, it only steps through it or asks whether it is there. */
export const enum PathUse {
  /** It is computed with, printed or returned, with all that it holds. */
  Whole = 1,
  /** It is compared, and of a container only the kind matters. */
  Compared = 2,
  /** It is compared, and so are the members of a container. */
  ComparedDeeply = 4,
  /** Its size is a value of the program. */
  Measured = 8,
  /** Whether it is empty decides something. */
  Tested = 16,
  /** It goes on as one of several alternatives, or into a sub-template, so a read below it may be of another value. */
  HandedOn = 32,
  /** A guard looks at its length. */
  LengthGuarded = 64,
  /** A guard looks at all of it. */
  Conformed = 128,
  /** What it is compared with may be a container too, so the defaults of its members count. */
  ComparedWithContainer = 256,
}

/** A path from the context, however often it is read. */
export class PathEntry {
  readonly members = new Map<PathStep, PathEntry>();
  /** The `PathUse` bits of all its reads together. */
  uses = 0;

  member(step: PathStep): PathEntry {
    const member = this.members.get(step) ?? new PathEntry();
    this.members.set(step, member);
    return member;
  }
}

/** One place in the program where a path is read. */
export class PathRead {
  /** The `PathUse` bits of this read alone. */
  uses = 0;
  #below: PathRead[] | undefined;

  constructor(
    readonly entry: PathEntry,
    /** A read of the context itself has no parent, and no step. */
    readonly parent?: PathRead,
    readonly step?: PathStep,
  ) {
    if (!parent) return;
    // Most reads have one read below them at most, and the first `push` to a list reserves room for 17.
    if (parent.#below) parent.#below.push(this);
    else parent.#below = [this];
  }

  /** The reads that go on from its value. */
  get below(): readonly PathRead[] {
    return this.#below ?? [];
  }
}

export interface PathTable {
  readonly context: PathEntry;
  /** By `context` node, read or loop. Below a value that is `HandedOn`, it is the first of the alternatives. */
  readonly reads: ReadonlyMap<Part, PathRead>;
  /** By field read, where its chain starts at the context or at a variable that is never assigned. */
  readonly lookups: ReadonlyMap<Part, Lookup>;
}

/** Several tables may be given one `context`, which then holds the paths of all their programs. */
export function pathsOf(ir: Ir, context = new PathEntry()): PathTable {
  return new PathFinder(ir, context).find();
}

/** The reads that a value may have come from, or what it holds if the program has gathered it. */
type Sources = readonly PathRead[] | Gathered;

/**
 * A container of elements that a loop ran over, such as a filter's result. A read of its members goes on from the
 * loop's own reads, so that together they need of an element only what they read of it.
 */
interface Gathered {
  readonly members: Sources;
}

// Past these bounds a value counts as used whole, which is always safe and keeps the analysis linear.
const MAX_ALTERNATIVES = 8;
const MAX_CALL_DEPTH = 8;
const MAX_PARTS_IN_CALLS = 100_000;

const CEL_COMPARISONS: readonly CelOperator[] = [
  "equal",
  "notEqual",
  "in",
  "less",
  "lessOrEqual",
  "greater",
  "greaterOrEqual",
  "not",
];

class PathFinder implements PathTable {
  readonly reads = new Map<Part, PathRead>();
  readonly lookups = new Map<Part, Lookup>();
  readonly #ir: Ir;
  readonly #variables = new Map<Variable, Sources>();
  /** A variable that is assigned may hold anything by the next turn of a loop, so it is not followed. */
  readonly #assigned: ReadonlySet<Variable>;
  readonly #chainStarts = new Map<Variable | "context", Lookup>();
  /** The sub-templates whose bodies are being followed for one argument. */
  readonly #calls: number[] = [];
  #partsInCalls = 0;

  constructor(
    ir: Ir,
    readonly context: PathEntry,
  ) {
    this.#ir = ir;
    this.#assigned = assignedVariables(ir);
  }

  find(): PathTable {
    const { root, routines } = this.#ir;
    this.#useAll([...routines.flatMap((routine) => routine.body), root]);
    return this;
  }

  #visit(part: Part): Sources {
    if (this.#calls.length > 0) this.#partsInCalls++;
    switch (part.op) {
      case "context":
        return this.#record(part, [new PathRead(this.context)]);
      case "variable":
        return this.#variables.get(part.variable) ?? [];
      case "fieldOrFail":
      case "fieldOrNull":
      case "fieldOrError":
        return this.#field(part);
      case "hasField":
        this.#step(part, this.#visit(part.object), part.key, part.guard);
        return [];
      case "elementOrNull":
        return this.#step(part, this.#visit(part.object), part.index, part.guard);
      case "lookupOrNull":
      case "lookupOrError":
        this.#useAll([part.key]);
        return this.#step(part, this.#visit(part.object), stepOf(part.key), part.guard);
      case "asInt":
      case "asOptional":
        return this.#visit(part.operand);
      case "conform": {
        const sources = this.#visit(part.operand);
        use(sources, PathUse.Conformed);
        return sources;
      }
      case "celBind":
        this.#bind(part.variable, this.#visit(part.value));
        return this.#either([part.body]);
      case "coalesce":
        return this.#either([part.left, part.right]);
      case "call":
        return this.#call(part);
      case "collect": {
        const members = this.#runLoop(part);
        return part.transform ? [] : { members };
      }
      case "choose":
      case "celChoose":
        this.#useAll([part.test], PathUse.Compared);
        return this.#either([part.yes, part.no]);
      default:
        this.#consume(part);
        return [];
    }
  }

  /** For a part whose value, if it has one, is not a part of the context. */
  #consume(part: Part): void {
    switch (part.op) {
      case "equal":
      case "notEqual":
        this.#useAll([part.left, part.right], PathUse.Compared);
        break;
      case "less":
      case "lessOrEqual":
      case "greater":
      case "greaterOrEqual":
        this.#useAll([part.left, part.right], PathUse.ComparedDeeply);
        break;
      case "and":
      case "or":
      case "not":
      case "celAnd":
      case "celOr":
        this.#useAll(childrenOf(part), PathUse.Compared);
        break;
      case "celOperator":
        if (CEL_COMPARISONS.includes(part.name)) this.#compare(part.args, part.name === "in");
        else this.#useAll(part.args);
        break;
      case "bind":
      case "assign":
        this.#bind(part.variable, this.#visit(part.value));
        break;
      case "if":
        this.#conditional(part);
        break;
      case "invoke":
        this.#invoke(part);
        break;
      default:
        this.#runLoop(part);
    }
  }

  /** `isSearch` is for `in`, which asks for the keys of its second operand. */
  #compare(operands: readonly Node[], isSearch = false): void {
    const how = operands.some(isScalarConstant)
      ? PathUse.ComparedDeeply
      : PathUse.ComparedDeeply | PathUse.ComparedWithContainer;
    for (const [at, operand] of operands.entries())
      use(this.#visit(operand), isSearch && at === 1 ? how | PathUse.Measured : how);
  }

  #field(read: FieldRead): Sources {
    const sources = this.#step(read, this.#visit(read.object), read.key, read.guard);
    const lookup = this.#calls.length > 0 ? undefined : this.#lookupOf(read.object)?.extend(read);
    if (lookup) this.lookups.set(read, lookup);
    return sources;
  }

  #lookupOf(node: Node): Lookup | undefined {
    if (node.op !== "context" && node.op !== "variable") return this.lookups.get(node);
    if (node.op === "variable" && this.#assigned.has(node.variable)) return undefined;
    const start = node.op === "context" ? node.op : node.variable;
    const lookup = this.#chainStarts.get(start) ?? new Lookup(start === "context");
    this.#chainStarts.set(start, lookup);
    return lookup;
  }

  #call(call: NodeOf<"call">): Sources {
    const { callee, args } = call;
    switch (callee.flow) {
      case "givesArgument": {
        const sources = this.#either(args);
        if (callee.shortCircuits) use(sources, PathUse.Tested);
        return sources;
      }
      case "findsElement":
        return this.#runLoop(call);
      case "givesElements":
        return { members: this.#runLoop(call) };
      case "groupsElements":
        return { members: { members: this.#runLoop(call) } };
      case "keepsMembers": {
        const container = this.#visit(args[0]);
        this.#useAll(args.slice(1));
        if ("members" in container) return container;
        use(container, PathUse.Whole);
        break;
      }
      case "measures":
        this.#useAll(args, PathUse.Measured);
        break;
      case "compares":
        this.#compare(args, false);
        break;
      default:
        if (callee.gives === "boolean" && !call.lambda) this.#compare(args, true);
        else this.#runLoop(call);
    }
    return [];
  }

  /** Visits the children of a part, and gives the sources of its elements if it is a loop. */
  #runLoop(part: Part): Sources {
    const loop = loopOf(part);
    let elements: Sources = [];
    if (loop) {
      elements = this.#step(part, this.#visit(loop.source), EACH, loop.guard);
      this.#bind(loop.element, elements);
    }
    this.#useAll(childrenOf(part).slice(loop ? 1 : 0));
    return elements;
  }

  #conditional({ arms, otherwise }: StatementOf<"if">): void {
    for (const { setup, test, body } of arms) {
      this.#useAll(setup);
      this.#useAll([test], PathUse.Tested);
      this.#useAll(body);
    }
    this.#useAll(otherwise);
  }

  #invoke({ routine, argument }: StatementOf<"invoke">): void {
    const given = readsOf(this.#visit(argument));
    const isTooMuch = this.#calls.length >= MAX_CALL_DEPTH || this.#partsInCalls > MAX_PARTS_IN_CALLS;
    const isFollowed = given.length > 0 && !isTooMuch && !this.#calls.includes(routine);
    use(given, isFollowed ? PathUse.HandedOn : PathUse.Whole);
    if (!isFollowed) return;
    this.#calls.push(routine);
    this.#bind(this.#ir.routines[routine].parameter, given);
    this.#useAll(this.#ir.routines[routine].body);
    this.#calls.pop();
  }

  #step(part: Part, parents: Sources, step: PathStep, guard: Guard | undefined): Sources {
    if ("members" in parents) return parents.members;
    const reads = parents.map((parent) => new PathRead(parent.entry.member(step), parent, step));
    if (guard?.whole) use(reads, PathUse.Conformed);
    else if (guard?.schema.minItems !== undefined) use(reads, PathUse.LengthGuarded);
    return this.#record(part, reads);
  }

  #record(part: Part, reads: readonly PathRead[]): Sources {
    if (reads.length > 0 && !this.reads.has(part)) this.reads.set(part, reads[0]);
    return reads;
  }

  #bind(variable: Variable, sources: Sources): void {
    if (this.#assigned.has(variable)) use(sources, PathUse.Whole);
    else this.#variables.set(variable, sources);
  }

  #either(alternatives: readonly Node[]): Sources {
    // Nothing is read below an empty list, so `xs ?? []` and `a.?xs.orValue([])` are `xs` to whatever runs over them.
    const others = alternatives.filter((node) => !isEmptyList(node));
    if (alternatives.length === 2 && others.length === 1) return this.#visit(others[0]);
    const sources = alternatives.flatMap((node) => readsOf(this.#visit(node)));
    const isFollowed = sources.length <= MAX_ALTERNATIVES;
    use(sources, isFollowed ? PathUse.HandedOn : PathUse.Whole);
    return isFollowed ? sources : [];
  }

  #useAll(parts: readonly Part[], how = PathUse.Whole): void {
    for (const part of parts) use(this.#visit(part), how);
  }
}

function use(sources: Sources, how: PathUse): void {
  if ("members" in sources) {
    if (how !== PathUse.Measured) useWhole(sources);
    return;
  }
  for (const read of sources) {
    read.uses |= how;
    read.entry.uses |= how;
  }
}

function useWhole(sources: Sources): void {
  let inner = sources;
  while ("members" in inner) inner = inner.members;
  use(inner, PathUse.Whole);
}

/** For a value that is handed on. What a gathered one holds is followed no further. */
function readsOf(sources: Sources): readonly PathRead[] {
  if (!("members" in sources)) return sources;
  useWhole(sources);
  return [];
}

function isScalarConstant(node: Node): boolean {
  return node.op === "celLiteral" || (node.op === "constant" && !isArray(node.value) && !isObject(node.value));
}

function isEmptyList(node: Node): boolean {
  return (node.op === "array" || node.op === "celList") && node.items.length === 0;
}

function stepOf(key: Node): PathStep {
  if (key.op === "constant" && typeof key.value === "string") return key.value;
  return key.op === "celLiteral" && key.literal.type === "int" ? Number(key.literal.value) : EACH;
}
