import { type Fact, pathKey } from "../../../languages/expr/facts.ts";
import type { Clause, ErrorRule, ProcessModel, Task } from "../model.ts";
import { leavingFacts, type Proof } from "./conditions.ts";
import { type Arc, type DataflowBit, START } from "./dataflow.ts";

/** An `end` in a switch, or `goto: end` in a rule. */
export interface Ending {
  readonly task: Task;
  readonly clause: Clause;
  /** The clause, when it is a rule. */
  readonly rule?: ErrorRule;
  readonly point: number;
}

/** The edges into one task. The start counts as a normal one. */
export interface Arrivals {
  hasNormal: boolean;
  readonly errors: { readonly task: Task; readonly rule: ErrorRule }[];
}

/** A fact that holds along routes, and the number of the dataflow bit that tracks it. */
export interface MarkedFact {
  readonly fact: Fact;
  readonly mark: number;
}

interface OpenMark extends DataflowBit {
  readonly gainedOn: number[];
}

/** The point that every ending leads to. */
export const AFTER_ENDINGS = 1;

export function entryPoint(task: number): number {
  return task + 2;
}

/**
 * The routes as a graph of points. Each later case of a switch has a point of its own, so what the earlier ones proved
 * is picked up once on the way. The mark for a task's output has that task's index; those for facts follow.
 */
export class RouteGraph {
  points: number;
  readonly arcs: Arc[] = [{ from: START, to: entryPoint(0) }];
  readonly marks: OpenMark[];
  /** By path. One path can be null on some arcs and not null on others. */
  readonly facts = new Map<string, MarkedFact[]>();
  readonly endings: Ending[] = [];
  readonly arrivals: readonly Arrivals[];

  constructor(
    readonly model: ProcessModel,
    reached: readonly Task[],
    proofOf: (clause: Clause) => Proof,
  ) {
    this.points = entryPoint(Math.max(1, model.tasks.length));
    this.marks = model.tasks.map(() => ({ gainedOn: [] }));
    this.arrivals = model.tasks.map(({ index }) => ({ hasNormal: index === 0, errors: [] }));
    for (const task of reached) {
      this.#addSwitch(task, task.cases.map(proofOf));
      for (const rule of task.rules) this.#addRoute(entryPoint(task.index), [], { task, clause: rule, rule });
    }
  }

  #addSwitch(task: Task, proofs: readonly Proof[]): void {
    let from = entryPoint(task.index);
    for (const [index, clause] of task.cases.entries()) {
      const gains = (facts: Proof["whenTrue"]): number[] => [
        ...(index === 0 ? [task.index] : []),
        ...leavingFacts(facts, task).map((fact) => this.#markOf(fact)),
      ];
      this.#addRoute(from, gains(proofs[index].whenTrue), { task, clause });
      if (index < task.cases.length - 1) from = this.#addArc(from, this.points++, gains(proofs[index].whenFalse));
    }
  }

  #addRoute(from: number, gains: readonly number[], source: Omit<Ending, "point">): void {
    const { task, clause, rule } = source;
    if (clause.route?.kind === "task") {
      this.#addArc(from, entryPoint(clause.route.task), gains);
      const arrivals = this.arrivals[clause.route.task];
      if (rule) arrivals.errors.push({ task, rule });
      else arrivals.hasNormal = true;
    } else if (clause.route?.kind === "end") {
      const point = this.#addArc(from, this.points++, gains);
      this.#addArc(point, AFTER_ENDINGS, []);
      this.endings.push({ ...source, point });
    }
  }

  #addArc(from: number, to: number, gains: readonly number[]): number {
    for (const mark of gains) this.marks[mark].gainedOn.push(this.arcs.length);
    this.arcs.push({ from, to });
    return to;
  }

  #markOf(fact: Fact): number {
    const key = pathKey(fact.path);
    const samePath = this.facts.get(key) ?? [];
    const known = samePath.find((marked) => marked.fact.is === fact.is);
    if (known) return known.mark;
    const [root, id] = fact.path;
    const publisher = root === "outputs" ? this.model.tasksById.get(String(id)) : undefined;
    const mark = this.marks.push({ gainedOn: [], lostAt: publisher && entryPoint(publisher.index) }) - 1;
    this.facts.set(key, [...samePath, { fact, mark }]);
    return mark;
  }
}
