import { SUGGESTION_STEPS } from "../../../../assembly/shared/steps.ts";
import { unknownRoot } from "../../../languages/path-messages.ts";
import type { Place } from "../../../languages/path-scope.ts";
import {
  FAILED,
  fieldNames,
  fieldType,
  hasKind,
  INTEGER,
  mapOf,
  NULL,
  objectOf,
  objectWith,
  orNull,
  STRING,
  type Type,
  UNKNOWN,
} from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import type { ControlFlow, KnownFacts } from "../flow/flow.ts";
import { type Ending, entryPoint } from "../flow/graph.ts";
import type { ErrorRule, Task, TaskMoment, TaskPhase } from "../model.ts";
import { type Availability, isSelfMember, ROOT_AVAILABILITY, SELF_AVAILABILITY } from "./availability.ts";
import type { ErrorTypes } from "./errors.ts";
import * as messages from "./messages.ts";
import { OutputsView, type SuggestionSource } from "./outputs-view.ts";
import { type NameLookup, processScope } from "./reading.ts";
import { resultOf, typeOfDeclaration } from "./results.ts";

/** All that a slot can see from one place. */
export interface View {
  readonly scope: Place;
  readonly facts: KnownFacts;
  /** The roots as one object type. */
  context(): Type;
}

/** Where in the process a slot stands, as far as that decides what it may read. */
interface ScopeLocation {
  readonly phase: TaskPhase;
  readonly task: Task;
  readonly outputs: OutputsView;
  /** The rule that holds the slot, or whose `goto: end` this is. */
  readonly rule?: ErrorRule;
}

const ROOTS = ["input", "config", "outputs", "last_error", "self", "error"];

/** Answers what each name is at each place. A name keeps one type object, so that passes over a loop can settle. */
export class Scopes {
  readonly input: Type;
  readonly #config: Type;
  readonly #headers = mapOf(STRING);
  readonly #outputs = new Map<number, OutputsView>();
  readonly #results = new Map<Task, NameLookup>();
  readonly #lastErrors = new Map<Task, NameLookup>();
  readonly #errors = new Map<ErrorRule, Type>();
  readonly #selves = new Map<string, Type>();

  constructor(
    readonly flow: ControlFlow,
    readonly errorTypes: ErrorTypes,
    readonly outputOf: (task: Task) => Type,
  ) {
    const { input, config } = flow.model;
    this.input = input ? typeOfDeclaration(input) : UNKNOWN;
    this.#config = config ? typeOfDeclaration(config) : objectOf([]);
  }

  /** Without `explain`, faults come with no suggestions. */
  inTask(moment: TaskMoment, explain = true): View {
    const task = this.flow.model.tasks[moment.task];
    const rule = moment.phase === "rule" && moment.clause !== undefined ? task.rules[moment.clause] : undefined;
    const outputs = this.#outputsAt(entryPoint(task.index), task);
    return this.#view({ phase: moment.phase, task, rule, outputs }, this.flow.factsIn(moment), explain);
  }

  atEnding({ task, rule, point }: Ending, explain = true): View {
    const outputs = this.#outputsAt(point);
    return this.#view({ phase: "ending", task, rule, outputs }, this.flow.factsAt(point), explain);
  }

  result(task: Task): NameLookup {
    return cached(this.#results, task, () => resultOf(task.action));
  }

  lastError(task: Task): NameLookup {
    return cached(this.#lastErrors, task, () => {
      const { errors, hasNormal } = this.flow.arrivals(task);
      // A route that could not be read may bring other errors than the known routes do, so the type is left unchecked.
      if (this.flow.model.hasGaps || !this.flow.isReached(task)) return { type: FAILED };
      if (errors.length === 0) return { type: NULL, problem: messages.lastErrorAlwaysNull() };
      const error = this.errorTypes.objectOf(errors);
      return { type: hasNormal ? orNull(error) : error };
    });
  }

  #outputsAt(point: number, reader?: Task): OutputsView {
    return cached(this.#outputs, point, () => new OutputsView(this.flow, this.outputOf, point, reader));
  }

  #view(at: ScopeLocation, facts: KnownFacts, explain: boolean): View {
    const context = (): Type => namesAsObject(ROOTS, (name) => this.#root(at, name));
    const candidates: SuggestionSource = (names) => {
      const known = explain ? names() : [];
      this.flow.budget.spend(known.length * SUGGESTION_STEPS);
      return known;
    };
    const readRoot = (name: string): NameLookup =>
      this.#root(at, name) ?? { problem: unknownRoot(name, fieldNames(context())) };
    const readMember = (root: string, name: string): NameLookup | undefined => {
      if (root === "outputs") return at.outputs.read(name, candidates);
      if (root === "config") return this.#variable(name, candidates);
      if (name === "data" && (root === "error" || root === "last_error")) return this.#undeclaredData(at, root);
      if (root !== "self") return undefined;
      return this.#selfMember(at, name) ?? { problem: messages.unknownSelfMember(name, fieldNames(this.#self(at))) };
    };
    return { scope: processScope(context, readRoot, readMember, this.flow.budget), facts, context };
  }

  #root(at: ScopeLocation, name: string): NameLookup | undefined {
    const { phase, task, rule } = at;
    switch (name) {
      case "input":
        return { type: this.input };
      case "config":
        return { type: this.#config };
      case "outputs":
        return { type: at.outputs.type };
      case "last_error":
        return phase === "ending" && rule ? { type: this.#error(task, rule) } : this.lastError(task);
      case "self":
        return unavailable(name, ROOT_AVAILABILITY.self, phase) ?? { type: this.#self(at) };
      case "error":
        return unavailable(name, ROOT_AVAILABILITY.error, phase) ?? (rule && { type: this.#error(task, rule) });
      default:
        return undefined;
    }
  }

  #variable(name: string, candidates: SuggestionSource): NameLookup {
    const type = fieldType(this.#config, name);
    if (type) return { type };
    const known = candidates(() => fieldNames(this.#config));
    return { problem: messages.unknownVariable(name, known) };
  }

  #undeclaredData(at: ScopeLocation, root: string): NameLookup | undefined {
    const error = this.#root(at, root)?.type ?? NULL;
    const lacksData = hasKind(error, "object") && !fieldType(error, "data");
    return lacksData ? { problem: messages.undeclaredData(root) } : undefined;
  }

  #error(task: Task, rule: ErrorRule): Type {
    return cached(this.#errors, rule, () => this.errorTypes.objectOf([{ task, rule }]));
  }

  #self(at: ScopeLocation): Type {
    return cached(this.#selves, `${at.phase} ${at.task.index}`, () =>
      namesAsObject(Object.keys(SELF_AVAILABILITY), (name) => this.#selfMember(at, name)),
    );
  }

  #selfMember({ phase, task, outputs }: ScopeLocation, name: string): NameLookup | undefined {
    if (!isSelfMember(name)) return undefined;
    const refused = unavailable(`self.${name}`, SELF_AVAILABILITY[name], phase);
    if (refused) return refused;
    switch (name) {
      case "previous":
        return this.#previous(task, outputs);
      case "result":
        return this.result(task);
      case "output":
        return task.output ? { type: this.outputOf(task) } : { problem: messages.noOwnOutput() };
      case "status":
      case "headers":
        if (task.action?.type === "unreadable") return { type: FAILED };
        if (task.action?.type !== "fetch") return { problem: messages.onlyOnFetch(name) };
        return { type: name === "status" ? INTEGER : this.#headers };
    }
  }

  #previous(task: Task, outputs: OutputsView): NameLookup {
    if (this.flow.model.tasksById.get(task.id) !== task) return { type: FAILED };
    const previous = outputs.get(task.id)?.type;
    return previous ? { type: orNull(previous) } : { type: NULL, problem: messages.previousAlwaysNull() };
  }
}

function unavailable(name: string, availability: Availability, phase: TaskPhase): NameLookup | undefined {
  return availability.phases.includes(phase) ? undefined : { problem: messages.outOfPhase(name, availability) };
}

/** An object of those names that exist. It asks again on every read, since an output in a loop may have widened. */
function namesAsObject(names: readonly string[], read: (name: string) => NameLookup | undefined): Type {
  return objectWith({
    get: (name) => {
      const type = read(name)?.type;
      return type && { type, required: true };
    },
    keys: () => names.filter((name) => read(name)?.type),
  });
}
