// Makes a program conform what it reads. A path is checked step by step, so the rest of the context costs nothing; a
// value that is used as a whole, or whose schema has branches, is conformed in full, and needs no checks below it.

import type { Schema } from "../types/schema.ts";
import { childrenOf, type LoopView, loopOf, type Part } from "./children.ts";
import type { Ir, Variable } from "./nodes.ts";
import { Place } from "./place.ts";
import { rewriteIr } from "./rewrite.ts";

export function guardIr(ir: Ir, schema: Schema): Ir {
  const tracer = new Tracer(new Place(schema));
  tracer.use(ir.root);
  for (const routine of ir.routines) tracer.useAll(routine.body);
  const addGuard = <Copy extends Part>(copy: Copy, original: Part): Copy => {
    const place = tracer.places.get(original);
    if (place && !place.isCovered) return { ...copy, guard: place.guard };
    return copy.op === "fieldOrNull" ? { ...copy, declaredOnly: true } : copy;
  };
  const guarded = rewriteIr(ir, { node: addGuard, statement: addGuard });
  return tracer.readsContext && tracer.context.isWhole ? { ...guarded, contextSchema: schema } : guarded;
}

/** Finds the place that each read and each loop takes its value from, and how that value is used. */
class Tracer {
  readonly places = new Map<Part, Place>();
  readonly #variables = new Map<Variable, Place | undefined>();
  readsContext = false;

  constructor(readonly context: Place) {}

  use(part: Part): void {
    this.#trace(part)?.useWhole();
  }

  useAll(parts: readonly Part[]): void {
    for (const part of parts) this.use(part);
  }

  /** Visits a part, and gives the place of its value if it has one. */
  #trace(part: Part): Place | undefined {
    switch (part.op) {
      case "context":
        this.readsContext = true;
        return this.context;
      case "variable":
        return this.#variables.get(part.variable);
      case "fieldOrFail":
      case "fieldOrNull":
      case "fieldOrError":
        return this.#record(part, this.#trace(part.object)?.field(part.key));
      case "elementOrNull":
        return this.#record(part, this.#trace(part.object)?.element(part.index));
      case "lookupOrNull":
      case "lookupOrError":
        this.use(part.key);
        return this.#record(part, this.#trace(part.object)?.computed());
      default:
        this.#visit(part);
        return undefined;
    }
  }

  #visit(part: Part): void {
    const loop = loopOf(part);
    if (part.op === "hasField") this.#record(part, this.#trace(part.object)?.field(part.key));
    else if (part.op === "bind") this.#variables.set(part.variable, this.#trace(part.value));
    else if (part.op === "if") this.#visitChoice(part);
    else if (loop) this.#visitLoop(part, loop);
    else if (comparesWithNull(part)) for (const operand of childrenOf(part)) this.#trace(operand);
    else this.useAll(childrenOf(part));
    // What a variable holds after an assignment is not known, so all that it may hold is conformed beforehand.
    if (part.op === "assign") this.#variables.get(part.variable)?.useWhole();
  }

  #visitChoice({ arms, otherwise }: Extract<Part, { op: "if" }>): void {
    for (const { setup, test, body } of arms) {
      this.useAll(setup);
      this.#trace(test)?.useTruth();
      this.useAll(body);
    }
    this.useAll(otherwise);
  }

  #visitLoop(part: Part, loop: LoopView): void {
    const element = this.#record(part, this.#trace(loop.source)?.eachElement());
    this.#variables.set(loop.element, element);
    if (loop.givesElements) element?.useWhole();
    this.useAll(childrenOf(part).slice(1));
  }

  #record(part: Part, place: Place | undefined): Place | undefined {
    if (place) this.places.set(part, place);
    return place;
  }
}

function comparesWithNull(part: Part): boolean {
  const operation = part.op === "celCall" ? part.name : part.op;
  return (operation === "equal" || operation === "notEqual") && childrenOf(part).some(isNull);
}

function isNull(part: Part): boolean {
  return part.op === "constant" && part.value === null;
}
