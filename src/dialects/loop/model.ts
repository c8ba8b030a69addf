// What is read from a Loop's document. A part that was reported as faulty is kept as far as it makes sense, and marked,
// so that later stages can stay silent about what follows from it.

import type { Value } from "../../value/value.ts";
import type { YamlField } from "../field.ts";
import type { Topology } from "./graph/topology.ts";
import type { Outcome } from "./loop.ts";
import type { InputForm, KindName, NodeClass } from "./tables/kinds.ts";

export interface LoopModel {
  readonly root: YamlField;
  readonly name: string;
  readonly inputs: NameTable<Input>;
  readonly graph: Graph;
  /** Every node, those of sub-loops included, in the order of the file. */
  readonly nodes: readonly LoopNode[];
  /** By a node's address, the ids that its edges lead to. A node is left out if a faulty edge may be one of its own. */
  readonly successors: ReadonlyMap<string, ReadonlySet<string>>;
  readonly starts: readonly Start[];
}

export interface NameTable<Member> {
  readonly byName: ReadonlyMap<string, Member>;
  readonly names: readonly string[];
  /** Whether a name that is not here may be meant for a declaration whose fault has been reported. */
  mayHave(name: string): boolean;
}

export interface Input {
  readonly field: YamlField;
  /** Absent when the declared type is faulty. */
  readonly form?: InputForm;
  readonly choices?: readonly string[];
  readonly isRequired: boolean;
  readonly default?: Value;
}

/** The Loop's own graph, or the body of a sub-loop. */
export interface Graph {
  /** Every node, even one whose id is missing or repeated. */
  readonly nodes: readonly LoopNode[];
  readonly ids: NameTable<LoopNode>;
  readonly topology: Topology;
  readonly contract?: YamlField;
  /** The `on_eval_error` of the contract's `stop_when`. */
  readonly onStopError?: Outcome;
}

export interface LoopNode {
  readonly field: YamlField;
  readonly id?: string;
  readonly nodeClass?: NodeClass;
  /** Absent when the class or the kind is faulty. */
  readonly kind?: KindName;
  readonly fanOut?: FanOut;
  readonly onEvalError?: Outcome;
  readonly body?: Graph;
}

export interface FanOut {
  readonly batchSize: number;
  readonly aliases: readonly Alias[];
}

/** A further root name for a fan-out's `item` or `index`. */
export interface Alias {
  readonly name: string;
  readonly of: "item" | "index";
  readonly field: YamlField;
  readonly isFaulty: boolean;
}

export interface Edge {
  readonly field: YamlField;
  /** An end is absent when it names no node. */
  readonly from?: LoopNode;
  readonly to?: LoopNode;
}

export interface Start {
  readonly field: YamlField;
  /** Absent when it is faulty. */
  readonly kind?: string;
}
