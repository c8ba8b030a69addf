// A definition as it was read. Reading goes on past a fault, so parts that a valid definition always has are optional.

import type { ExprSlot } from "../../languages/expr/tree.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { SlotText, Span } from "../../source/span.ts";
import type { Schema } from "../../types/schema.ts";
import type { Type } from "../../types/type.ts";
import type { Shape } from "../../value/shape.ts";
import type { YamlField } from "../field.ts";
import type { ACTIONS, ProcessMapping } from "./layout.ts";
import type { SlotRow } from "./slot-kinds.ts";
import type { UnmarkedPath } from "./warnings/markers.ts";

export interface ProcessModel {
  readonly field: YamlField;
  readonly name: string;
  readonly input?: DeclaredSchema;
  readonly config?: Config;
  readonly tasks: readonly Task[];
  /** The first task of each id. */
  readonly tasksById: ReadonlyMap<string, Task>;
  readonly output?: SlotModel;
  readonly slots: readonly SlotModel[];
  /** Every `raise`, by its code. */
  readonly raises: ReadonlyMap<string, readonly FaultRoute[]>;
  /** Some task, id or route could not be read, so two tasks may be connected even if no path between them is known. */
  readonly hasGaps: boolean;
  /** Some task, or its id, is unchecked, so any id may exist. */
  readonly hidesTasks: boolean;
  /** Some `case` is unchecked, so what it proves about null is not known. */
  readonly hasUncheckedCase: boolean;
  /** The schemas of type `object` that declare no key, each with its `type`. */
  readonly keylessObjects: ReadonlyMap<Schema, YamlField>;
  /** The first directive whose value a run needs, and does not have. */
  readonly unresolved?: Span;
}

export interface DeclaredSchema {
  readonly field: YamlField;
  /** Absent when it has a fault. */
  readonly schema?: Schema;
  /** The child that `$process` took it from. */
  readonly filledFrom?: ProcessModel;
  /** The type that was inferred in that child, from which `schema` is made. */
  readonly type?: Type;
}

/** An entry of `responses` or `raises`. Null says that there is no payload. */
export type Payload = DeclaredSchema | null;

export interface Config extends DeclaredSchema {
  readonly variables: readonly ConfigVariable[];
}

export interface ConfigVariable {
  readonly name: string;
  readonly schema: Schema;
  readonly required: boolean;
  readonly secret: boolean;
}

export type TaskPhase = "action" | "rule" | "output" | "switch" | "ending";

/** The moment in a task at which a slot is evaluated. */
export interface TaskMoment {
  readonly phase: Exclude<TaskPhase, "ending">;
  readonly task: number;
  /** Which case or rule, in those two phases. */
  readonly clause?: number;
  /** The clause's own `case` is known to be true. */
  readonly matched?: boolean;
}

export type Moment = TaskMoment | { readonly phase: "ending" };

/** One string of a slot. It has no tree when it is not of the form that its key needs. */
export interface Leaf {
  readonly text: SlotText;
  readonly tree?: ExprSlot;
  readonly syntaxFaults?: readonly Fault[];
  readonly unmarkedPaths?: readonly UnmarkedPath[];
}

export interface SlotModel {
  /** Its key. */
  readonly name: string;
  readonly row: SlotRow;
  readonly field: YamlField;
  readonly moment: Moment;
  readonly shape: Shape<Leaf>;
  /** The schema beside it, which replaces its inferred type. */
  readonly declared?: DeclaredSchema;
  /** Only its schema was written. It stands for the empty value, which has to fit that schema. */
  readonly isImplied?: boolean;
}

/** The slots of a mapping, by their keys in its layout. */
export type SlotsOf<Mapping extends ProcessMapping> = {
  readonly [Key in keyof Mapping["keys"] as Mapping["keys"][Key] extends { slot: SlotRow } ? Key : never]?: SlotModel;
};

export interface Task {
  readonly index: number;
  readonly id: string;
  readonly field: YamlField;
  readonly action?: ActionModel;
  readonly output?: SlotModel;
  readonly cases: readonly Clause[];
  readonly rules: readonly ErrorRule[];
  readonly onlyOnce: boolean;
}

/** A switch case, or the part of a rule that is like one. */
export interface Clause {
  readonly field: YamlField;
  readonly test?: SlotModel;
  readonly route?: Route;
}

export interface ErrorRule extends Clause {
  /** None matches every code. */
  readonly patterns: readonly { readonly text: string; readonly field: YamlField }[];
  /** It may have more patterns than these. */
  readonly hasUnknownCodes?: boolean;
  readonly retry?: Retry;
}

export type Route = { readonly kind: "task"; readonly task: number } | { readonly kind: "end" } | FaultRoute;

export interface FaultRoute {
  readonly kind: "raise" | "panic";
  readonly code: string;
  readonly message?: SlotModel;
  readonly data?: SlotModel;
}

export interface Retry {
  readonly retries: number | SlotModel;
  readonly delay?: SlotModel;
  readonly factor?: SlotModel;
  readonly maxDelay?: SlotModel;
}

/** A delay or a timeout. Its slot's name tells whether it was written as a bare `timeout`, `for` or `until`. */
export interface Time {
  readonly slot?: SlotModel;
  readonly tz?: string;
}

export type ActionModel = Fetch | External | ChildActionModel | Delay | { readonly type: "unreadable" };

export interface Fetch extends SlotsOf<typeof ACTIONS.fetch> {
  readonly type: "fetch";
  /** The accepted status patterns. Absent when an expression decides them. */
  readonly accepted?: readonly string[];
  /** By single pattern. Absent when it, or `accepted_status`, has a fault. */
  readonly responses?: ReadonlyMap<string, Payload>;
  readonly timeout?: Time;
}

/** What is declared about the answer of a worker or a child. */
export interface Answering {
  readonly result?: DeclaredSchema;
  readonly raises: ReadonlyMap<string, Payload>;
  /** It may declare more codes than these. */
  readonly hasUnknownRaises: boolean;
}

export interface External extends Answering, SlotsOf<typeof ACTIONS.external> {
  readonly type: "external";
  readonly timeout?: Time;
}

export interface ChildActionModel {
  readonly type: "child" | "child_list" | "child_map";
  /** Exactly one, except in a `child_map`. */
  readonly calls: readonly ChildCallModel[];
}

export interface ChildCallModel extends Answering {
  /** Its key in a `child_map`. */
  readonly key: string;
  /** The action, or the entry of `children`. */
  readonly field: YamlField;
  readonly name?: string;
  /** `over` in a `child_list`. */
  readonly input?: SlotModel;
  /** The child whose `input_schema` was filled in by `$process`. */
  readonly inputFrom?: ProcessModel;
}

export interface Delay {
  readonly type: "delay";
  readonly time: Time;
}

export function isChildAction(action: ActionModel | undefined): action is ChildActionModel {
  return action !== undefined && "calls" in action;
}
