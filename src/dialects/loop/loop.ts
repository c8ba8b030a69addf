import type { Diagnostic } from "../../source/diagnostic.ts";
import { SlotwiseError } from "../../source/error.ts";
import type { Json, JsonObject } from "../../value/value.ts";
import type { Definition } from "../definition.ts";
import type { Analysis } from "./analysis.ts";

/** What follows when a condition fails: the node fails, or the Loop ends as done. */
export type Outcome = "fail" | "exit";

/** The answer to a condition. One that fails is neither true nor false. */
export type Decision<Answer = boolean> =
  | {
      readonly ok: true;
      /** What the condition gave. */
      readonly value: Answer;
      /** In CEL cost units, summed over the conditions that ran. */
      readonly cost: number;
      /** `predicate_cost_warning` for each condition that used 80% of `limits.cost`. */
      readonly warnings: readonly Diagnostic[];
    }
  | {
      readonly ok: false;
      /** What the host is to do. */
      readonly outcome: Outcome;
      /** Why the condition failed. */
      readonly error: ConditionError;
    };

/** A condition that failed. Its first diagnostic is `predicate_evaluation_failed`, and the next is the cause. */
export class ConditionError extends SlotwiseError {
  /** What the definition's `on_eval_error`, or the default for the slot, asks of the host. */
  readonly outcome: Outcome;

  /** Made by `decide`, `wake` and `lanes`. */
  constructor(diagnostics: readonly Diagnostic[], outcome: Outcome) {
    super("evaluate", diagnostics);
    this.outcome = outcome;
  }
}

/** Values for inputs that a run leaves out. `workspace` wins over `global`, and both over the definition. */
export interface InputDefaults {
  /** The defaults of the workspace that the Loop runs in. */
  readonly workspace?: object;
  /** The defaults of every workspace. */
  readonly global?: object;
}

/** A definition and its contract, as a host stores them for one run. */
export interface Materialized {
  /** The definition as authored, its templates intact. */
  readonly executed_definition: JsonObject;
  /** The contract with `goal`, `definition_of_done`, `constraints` and `boundaries` rendered. */
  readonly materialized_contract: JsonObject;
}

/** The roots that one lane of a fan-out adds to the context, under their aliases too. */
export interface Lane extends JsonObject {
  /** One element, or a list of them when `batch_size` is above 1. */
  item: Json;
  /** The position of the (first) element in the collection, before filtering. */
  index: number;
}

/** An effect that is ready to be performed or stored: redacted, and at most 16,384 bytes of JSON. */
export type RenderedEffect =
  | {
      readonly kind: "emit";
      /** The event to publish. A payload that the definition leaves out is `{}`. */
      readonly emit: { readonly kind: string; readonly payload: Json };
    }
  | {
      readonly kind: "tool";
      /** The id of the tool to call. */
      readonly tool: string;
      /** Its arguments, or `{}`. */
      readonly with: Json;
    }
  | {
      readonly kind: "render_error";
      readonly render_error: true;
      /** Why the effect could not be rendered, in at most 2,048 bytes. */
      readonly diagnostic: string;
    };

/** The options of `renderEffects`. */
export interface EffectOptions {
  /** Strings to redact wherever they occur. */
  readonly secrets?: readonly string[];
}

/** An event, and what the filter of a subscription may read beside it. */
export interface Arrival {
  /** With its `kind`, its `workspace_id`, and whatever the filters read. */
  readonly event: object;
  /** The effective inputs of the run. */
  readonly inputs?: object;
  /** The Loop's workspace. Leave it out if the host has already filtered by workspace. */
  readonly workspaceId?: string;
}

/** A `compozy.loop/v1` definition. It runs nothing: a host asks it what each step of a run needs. */
export interface Loop extends Definition {
  readonly dialect: "loop";
  /** @internal For an editor, which checks other text in the place of a slot. */
  readonly analysis: Analysis;
  /** A fresh copy of the document as authored, with aliases and merges expanded. */
  readonly definition: JsonObject;
  /** The run's values laid over the defaults. Throws `input_validation`, with a diagnostic for each faulty input. */
  effectiveInputs(values?: object, defaults?: InputDefaults): JsonObject;
  /** Renders the contract from the effective inputs, which are checked first. */
  materialize(values?: object, defaults?: InputDefaults): Materialized;
  /** A node with its value slots rendered. In a sub-loop the id is `outer.body.nodes.inner`. */
  materializeNode(id: string, context: object): JsonObject;
  /** A fan-out's collection, filtered and batched. A filter that fails throws a `ConditionError`. */
  lanes(id: string, context: object): Lane[];
  /** One entry for each effect of a list such as `contract.on_done`, and none if the list is absent. */
  renderEffects(address: string, context: object, options?: EffectOptions): RenderedEffect[];
  /** Whether an event may wake a `watch-events` or `wait` node. It is true whenever `wake` is, and needs no `nodes`. */
  doorbell(id: string, arrival: Arrival): boolean;
  /** Whether an event does wake the node. */
  wake(id: string, arrival: Arrival & { readonly nodes?: object }): Decision;
  /** A start's mapped values laid over its static `inputs`. A kind that is listed twice needs the position. */
  resolveStart(kindOrIndex: string | number, payload?: unknown): JsonObject;
  /** The id of the node that a route leads to: that of the first true `when`, or else its `default`. */
  decide(address: `${string}.routes`, context: object): Decision<string>;
  /** Evaluates a condition under its failure policy. */
  decide(address: string, context: object): Decision;
}
