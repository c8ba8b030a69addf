// Makes a program check what it reads, and nothing else. A step checks its kind, and so does a value that is only
// compared or measured. A value that is used whole is conformed in full, and needs no checks below it.

import type { Budget } from "../source/budget.ts";
import { bareDiagnostic, type Problem, slotDiagnostic } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { memoized } from "../source/once.ts";
import { ANY_ELEMENT, ANY_MEMBER, type Need, type Selector } from "../types/need.ts";
import type { Schema } from "../types/schema.ts";
import { listsKeys, reachableSchemas } from "../types/schema-graph.ts";
import { childrenOf, loopOf, type Part } from "./children.ts";
import { type GuardPlan, type Planner, plannerFor } from "./guard-plans.ts";
import type { Guard, Ir, Node } from "./nodes.ts";
import { EACH, MAX_PATH_DEPTH, type PathRead, PathUse, pathsOf } from "./paths.ts";
import { rewriteIr } from "./rewrite.ts";

/** @throws {SlotwiseError} if the program reads a value whose schema cannot be checked. */
export function guardIr(given: Ir, schema: Schema, budget: Budget): Ir {
  // A lowering may put one node in several places, and each place has a plan of its own.
  const ir = rewriteIr(given, { node: (copy) => (copy.op === "context" ? { ...copy } : copy) });
  const plans = new Guarder(pathsOf(ir).reads, plannerFor(schema, budget), schema).plans;
  // Marking the keys that a schema does not declare takes a copy, so it is done only for keys that some read asks for.
  const hidden = new Set<string>();
  const isDeclaredOnly = (part: Part): boolean => {
    const plan = plans.get(part);
    return part.op === "fieldOrNull" && (!plan || plan.containerGuard !== undefined || !plan.schemas);
  };
  const findHidden = (part: Part): void => {
    if (part.op === "fieldOrNull" && isDeclaredOnly(part)) hidden.add(part.key);
    childrenOf(part).forEach(findHidden);
  };
  [ir.root, ...ir.routines.flatMap((routine) => routine.body)].forEach(findHidden);
  const finished = memoized((guard: Guard) =>
    guard.whole && mayHide(guard.schema, hidden, budget) ? { ...guard, hides: hidden } : guard,
  );

  const addGuard = <Copy extends Part>(copy: Copy, original: Part): Copy => {
    const { guard, containerGuard } = plans.get(original) ?? {};
    const read = isDeclaredOnly(original) ? { ...copy, declaredOnly: true } : copy;
    if (containerGuard) return withContainerGuard(read, finished(containerGuard));
    return guard ? { ...read, guard: finished(guard) } : read;
  };
  const guardContext = (context: Node, guard: Guard | undefined): Node =>
    guard ? { op: "conform", operand: context, guard: finished(guard) } : context;
  return rewriteIr(ir, {
    node: (copy, original) =>
      copy.op === "context" ? guardContext(copy, plans.get(original)?.guard) : addGuard(copy, original),
    statement: addGuard,
  });
}

/** The container is what a read reads from, or what a loop runs over. */
function withContainerGuard<Copy extends Part>(part: Copy, guard: Guard): Copy {
  const site = "site" in part ? part.site : undefined;
  const conformed = (operand: Node): Node => ({ op: "conform", operand, guard, site });
  if (part.op === "call") return { ...part, args: [conformed(part.args[0]), ...part.args.slice(1)] };
  if ("source" in part) return { ...part, source: conformed(part.source) };
  return "object" in part ? { ...part, object: conformed(part.object) } : part;
}

/** The schemas below this one that list keys and still let an object have others. */
const schemasWithStrayKeys = /* @__PURE__ */ memoized((schema: Schema) =>
  [...reachableSchemas(schema)].filter((part) => listsKeys(part) && !part.additionalProperties),
);

function mayHide(schema: Schema, keys: ReadonlySet<string>, budget: Budget): boolean {
  if (keys.size === 0) return false;
  return schemasWithStrayKeys(schema).some(({ properties }) => {
    budget.spend(keys.size);
    return [...keys].some((key) => !properties?.has(key));
  });
}

/** Makes the plan of each read from what the reads below it need. */
class Guarder {
  /** A read below a value that has been conformed has a plan with no guard. */
  readonly plans = new Map<Part, GuardPlan>();
  readonly #parts = new Map<PathRead, Part>();
  readonly #needs = new Map<PathRead, Need>();

  constructor(
    reads: ReadonlyMap<Part, PathRead>,
    readonly planner: Planner,
    schema: Schema,
  ) {
    for (const [part, read] of reads) this.#parts.set(read, part);
    // A read comes after its parent.
    for (const [part, read] of reads) {
      const plan = read.parent
        ? this.#planStep(part, read, read.parent)
        : planner.context(schema, this.#need([read], 0));
      if (plan.unsupported) throw unsupportedRead(part, plan.unsupported.problem);
      this.plans.set(part, plan);
    }
  }

  #planStep(part: Part, read: PathRead, parent: PathRead): GuardPlan {
    const parentPart = this.#parts.get(parent);
    const above = parentPart && this.plans.get(parentPart);
    if (!above?.schemas || parent.uses & PathUse.HandedOn) return { covers: true };
    const step = selectorOf(part, read);
    if (above.covers) return { covers: true, schemas: this.planner.declared(above.schemas, step) };
    return this.planner.step(above.schemas, step, this.#need([read], 0), loopOf(part) !== undefined);
  }

  /** What several reads of one value need of it together. */
  #need(reads: readonly PathRead[], depth: number): Need {
    const known = reads.length === 1 ? this.#needs.get(reads[0]) : undefined;
    if (known) return known;
    const uses = reads.reduce((all, read) => all | read.uses, 0);
    const below = reads.flatMap((read) => read.below);
    this.planner.excerpts.budget.spend(1 + below.length);
    // A read below a value that is handed on may be of another value, so it cannot carry this one's guard.
    const isWhole =
      (uses & PathUse.Whole) !== 0 ||
      depth === MAX_PATH_DEPTH ||
      reads.some((read) => read.uses & PathUse.HandedOn && read.below.length > 0);
    const byStep = new Map<Selector, PathRead[]>();
    for (const read of isWhole ? [] : below) {
      const step = selectorOf(this.#parts.get(read), read);
      const group = byStep.get(step);
      if (group) group.push(read);
      else byStep.set(step, [read]);
    }
    const need = this.planner.needs.of(
      {
        isWhole,
        isCompared: (uses & PathUse.ComparedWithContainer) !== 0,
        isCounted: (uses & PathUse.Measured) !== 0 || below.some((read) => runsOverKeys(this.#parts.get(read))),
        isTested: (uses & (PathUse.Tested | PathUse.HandedOn)) !== 0,
        hidesUndeclared: reads.every((read) => this.#parts.get(read)?.op === "fieldOrNull"),
      },
      new Map(Array.from(byStep, ([step, group]) => [step, this.#need(group, depth + 1)])),
    );
    if (reads.length === 1) this.#needs.set(reads[0], need);
    return need;
  }
}

function selectorOf(part: Part | undefined, { step }: PathRead): Selector {
  if (step !== EACH && step !== undefined) return step;
  return part && loopOf(part) && part.op !== "range" ? ANY_ELEMENT : ANY_MEMBER;
}

/** A macro of CEL binds the keys of a map. */
function runsOverKeys(part: Part | undefined): boolean {
  return part !== undefined && part.op !== "range" && part.op !== "call" && loopOf(part) !== undefined;
}

function unsupportedRead(part: Part, problem: Problem): SlotwiseError {
  const site = "site" in part ? part.site : undefined;
  return new SlotwiseError("compile", [
    site ? slotDiagnostic({ ...problem, span: site.span }, site.slot) : bareDiagnostic(problem),
  ]);
}
