import { MEMBER_STEPS } from "../../../../assembly/shared/steps.ts";
import { assuming, type Fact, type FactSource, NO_FACTS } from "../../../languages/expr/facts.ts";
import type { Budget } from "../../../source/budget.ts";
import { cached } from "../../cached.ts";
import type { Clause, ProcessModel, Task, TaskMoment } from "../model.ts";
import { EarlierCases, type Proof, proofOf } from "./conditions.ts";
import { DataflowBits } from "./dataflow.ts";
import { type Arrivals, type Ending, entryPoint, RouteGraph } from "./graph.ts";
import { type Reach, reachOf } from "./reach.ts";

/** On how many of the paths to a point a task has published. */
export type Presence = "always" | "sometimes" | "never";

/** The facts that hold somewhere, found when they are asked for. */
export interface KnownFacts extends FactSource {
  /** All of them, for showing. */
  all(): readonly Fact[];
}

/** What follows from the routes alone, with no type known: what is reached, what is published where, what is proved. */
export class ControlFlow {
  readonly reach: Reach;
  readonly #graph: RouteGraph;
  readonly #marks: DataflowBits;
  readonly #proofs: Map<Clause, Proof>;
  readonly #earlierCases: Map<Task, EarlierCases>;
  readonly #entryFacts = new Map<number, Fact[]>();

  /** What `earlier` has worked out for the same process is shared. Further work is spent from `budget`. */
  constructor(
    readonly model: ProcessModel,
    readonly budget: Budget,
    earlier?: ControlFlow,
  ) {
    this.#proofs = earlier ? earlier.#proofs : new Map();
    this.#earlierCases = earlier ? earlier.#earlierCases : new Map();
    this.reach = earlier?.reach ?? reachOf(model.tasks);
    this.#graph = earlier ? earlier.#graph : this.#routeGraph();
    const { points, arcs, marks } = this.#graph;
    this.#marks = earlier ? earlier.#marks : new DataflowBits(points, arcs, marks);
  }

  get endings(): readonly Ending[] {
    return this.#graph.endings;
  }

  isReached(task: Task): boolean {
    return this.reach.reached.has(task);
  }

  arrivals(task: Task): Arrivals {
    return this.#graph.arrivals[task.index];
  }

  presence(publisher: Task, point: number): Presence {
    if (this.#marks.onEveryPath(publisher.index, point, this.budget)) return "always";
    return this.#marks.onSomePath(publisher.index, point, this.budget) ? "sometimes" : "never";
  }

  /** The facts that hold on every edge into a point. */
  factsAt(point: number): KnownFacts {
    const { facts } = this.#graph;
    const get = (key: string): Fact | undefined =>
      facts.get(key)?.find(({ mark }) => this.#marks.onEveryPath(mark, point, this.budget))?.fact;
    const all = (): Fact[] => {
      this.budget.spend(facts.size * MEMBER_STEPS);
      return [...facts.keys()].flatMap((key) => get(key) ?? []);
    };
    return { get, all: () => cached(this.#entryFacts, point, all) };
  }

  /** What the task had on entry, and what its own cases add. */
  factsIn({ phase, task: index, clause, matched }: TaskMoment): KnownFacts {
    const task = this.model.tasks[index];
    const entered = this.factsAt(entryPoint(index));
    if (clause === undefined) return entered;
    const own = matched ? this.#proof((phase === "rule" ? task.rules : task.cases)[clause]).whenTrue : NO_FACTS;
    const earlier = phase === "switch" ? this.#earlier(task) : undefined;
    const before = (key: string): Fact | undefined => earlier?.get(key, clause) ?? entered.get(key);
    return {
      all: () => entered.all().concat(earlier?.all(clause) ?? [], [...own.values()]),
      get: assuming({ get: before }, own).get,
    };
  }

  #routeGraph(): RouteGraph {
    const reached = this.model.tasks.filter((task) => this.isReached(task));
    return new RouteGraph(this.model, reached, (clause) => this.#proof(clause));
  }

  #proof(clause: Clause): Proof {
    return cached(this.#proofs, clause, () => proofOf(clause, this.budget));
  }

  #earlier(task: Task): EarlierCases {
    return cached(this.#earlierCases, task, () => new EarlierCases(task.cases.map((clause) => this.#proof(clause))));
  }
}
