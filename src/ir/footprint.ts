// Which parts of the context a program can read, found by following paths through variables, loops and calls.

import { assignedVariables } from "./assigned.ts";
import { childrenOf, loopOf, type Part } from "./children.ts";
import type { Guard, Ir, Node, StatementOf, Variable } from "./nodes.ts";

/** A key, an index, or `EACH` for any member of a container. */
export type Step = string | number | typeof EACH;
export const EACH = null;

/** A part of the context that the program reaches. Unless a flag says more, only a scalar or its kind matters. */
export class Footprint {
  readonly members = new Map<Step, Footprint>();
  /** It is given to an operation or to the result, with all that it holds. */
  usedWhole = false;
  /** Its size is a value of the program. */
  measured = false;
  /** Its size or its keys decide something. */
  counted = false;
  /** A guard looks at all of it. */
  conformed = false;

  member(step: Step): Footprint {
    const member = this.members.get(step) ?? new Footprint();
    this.members.set(step, member);
    return member;
  }
}

/** The footprint of a program on its whole context. */
export function footprintOf(ir: Ir): Footprint {
  return new FootprintFinder(ir).find();
}

type Candidates = readonly Footprint[];

// Past these bounds a value counts as used whole, which is always safe and keeps the analysis linear.
const MAX_ALTERNATIVES = 8;
const MAX_CALL_DEPTH = 8;
const MAX_PARTS_IN_CALLS = 100_000;

class FootprintFinder {
  private readonly context = new Footprint();
  private readonly variables = new Map<Variable, Candidates>();
  /** A variable that is assigned may hold anything by the next turn of a loop, so it is not followed. */
  private readonly assigned: ReadonlySet<Variable>;
  private readonly calls: number[] = [];
  private partsInCalls = 0;

  constructor(private readonly ir: Ir) {
    this.assigned = assignedVariables(ir);
  }

  find(): Footprint {
    const { root, routines, contextSchema } = this.ir;
    const bodies = routines.flatMap((routine) => routine.body);
    this.context.conformed = contextSchema !== undefined;
    this.useAll([...bodies, root]);
    return this.context;
  }

  /** The places that the value of a part may be. */
  private visit(part: Part): Candidates {
    if (this.calls.length > 0) this.partsInCalls++;
    switch (part.op) {
      case "context":
        return [this.context];
      case "variable":
        return this.variables.get(part.variable) ?? [];
      case "fieldOrFail":
      case "fieldOrNull":
      case "fieldOrError":
        return membersOf(this.visit(part.object), part.key, part.guard);
      case "hasField":
        membersOf(this.visit(part.object), part.key, part.guard);
        return [];
      case "elementOrNull":
        return membersOf(this.visit(part.object), part.index, part.guard);
      case "lookupOrNull":
      case "lookupOrError":
        this.useAll([part.key]);
        return membersOf(this.visit(part.object), stepOf(part.key), part.guard);
      case "asInt":
        return this.visit(part.operand);
      case "coalesce":
        return this.either(part.left, part.right);
      case "call":
        if (part.callee.flow === "givesArgument") return this.either(...part.args);
        if (part.callee.flow === "measures") mark(this.visit(part.args[0]), "measured");
        else this.useChildren(part);
        return [];
      case "choose":
      case "celChoose":
        this.visit(part.test);
        return this.either(part.yes, part.no);
      default:
        this.consume(part);
        return [];
    }
  }

  /** For a part whose value, if it has one, is its own making. */
  private consume(part: Part): void {
    switch (part.op) {
      case "equal":
      case "notEqual":
        this.visit(part.left);
        this.visit(part.right);
        break;
      case "celCall":
        for (const argument of part.args) mark(this.visit(argument), part.name === "size" ? "measured" : "usedWhole");
        break;
      case "bind":
      case "assign":
        this.bind(part.variable, this.visit(part.value));
        break;
      case "if":
        this.conditional(part);
        break;
      case "invoke":
        this.call(part);
        break;
      default:
        this.useChildren(part);
    }
  }

  private useChildren(part: Part): void {
    const loop = loopOf(part);
    if (loop) {
      const elements = membersOf(this.visit(loop.source), EACH, loop.guard);
      this.bind(loop.element, elements);
      if (loop.givesElements) mark(elements, "usedWhole");
    }
    this.useAll(childrenOf(part).slice(loop ? 1 : 0));
  }

  private conditional({ arms, otherwise }: StatementOf<"if">): void {
    for (const { setup, test, body } of arms) {
      this.useAll(setup);
      mark(this.visit(test), "counted");
      this.useAll(body);
    }
    this.useAll(otherwise);
  }

  private call({ routine, argument }: StatementOf<"invoke">): void {
    const given = this.visit(argument);
    const isTooMuch = this.calls.length >= MAX_CALL_DEPTH || this.partsInCalls > MAX_PARTS_IN_CALLS;
    if (given.length === 0 || isTooMuch || this.calls.includes(routine)) {
      mark(given, "usedWhole");
      return;
    }
    this.calls.push(routine);
    this.bind(this.ir.routines[routine].parameter, given);
    this.useAll(this.ir.routines[routine].body);
    this.calls.pop();
  }

  private bind(variable: Variable, places: Candidates): void {
    if (this.assigned.has(variable)) mark(places, "usedWhole");
    else this.variables.set(variable, places);
  }

  private either(...nodes: readonly Node[]): Candidates {
    const places = nodes.flatMap((node) => this.visit(node));
    if (places.length <= MAX_ALTERNATIVES) return places;
    mark(places, "usedWhole");
    return [];
  }

  private useAll(parts: readonly Part[]): void {
    for (const part of parts) mark(this.visit(part), "usedWhole");
  }
}

function mark(places: Candidates, use: "usedWhole" | "measured" | "counted" | "conformed"): void {
  for (const place of places) place[use] = true;
}

function membersOf(parents: Candidates, step: Step, guard: Guard | undefined): Candidates {
  const members = parents.map((parent) => parent.member(step));
  if (guard?.whole) mark(members, "conformed");
  else if ((guard?.schema.minItems ?? guard?.schema.maxItems) !== undefined) mark(members, "counted");
  return members;
}

function stepOf(key: Node): Step {
  if (key.op === "constant" && typeof key.value === "string") return key.value;
  return key.op === "celLiteral" && key.literal.type === "int" ? Number(key.literal.value) : EACH;
}
