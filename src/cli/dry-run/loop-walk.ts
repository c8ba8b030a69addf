// One generation of a Loop, walked with the methods that a host would call.

import { cached } from "../../dialects/cached.ts";
import { postOrder } from "../../dialects/digraph.ts";
import { ConditionError, type Loop } from "../../dialects/loop/loop.ts";
import { SlotwiseError } from "../../source/error.ts";
import { getOwn, isObject, keysOf } from "../../value/kind.ts";
import type { JsonObject, Value, ValueObject } from "../../value/value.ts";
import { type GraphNode, nodesOf, stopConditionOf, textAt, valueAt } from "../graph/loop-graph.ts";
import type { Answers } from "./answers.ts";
import { DryRunLane } from "./lane.ts";
import { GATE_NOT_MODELLED, tooManyLanes, walkTooLong } from "./messages.ts";

/** One node in one lane, or a part of the contract. */
export interface NodeStep {
  /** As the host methods take it, such as `outer.body.nodes.inner`. */
  readonly node: string;
  readonly kind?: string;
  /** The `index` of each fan-out around it. */
  readonly lane?: readonly number[];
  /** Its rendered `params` and the like, a fan-out's `lanes`, or a `decision`. */
  readonly action?: ValueObject;
  readonly output?: Value;
  readonly error?: NodeError;
  readonly note?: string;
}

export interface NodeError extends ValueObject {
  readonly code: string;
  readonly message: string;
}

/** A step, and the successors that it leads to. With none given, those are all but its error routes. */
interface NodeResult extends Omit<NodeStep, "node" | "kind" | "lane"> {
  readonly next?: readonly string[];
  /** A condition failed, and its policy ends the Loop as done. */
  readonly endsLoop?: boolean;
}

const MAX_STEPS = 100_000;
const RENDERED_KEYS = ["params", "criteria", "pattern", "watch", "review", "harvest"];
const SCHEMA_KEYS = ["output_schema", "expect"];

export class LoopWalk {
  status: "waiting" | "completed" | "failed" = "waiting";
  fault: (NodeError & { readonly node: string }) | undefined;
  /** The last output of each node, by the id that its step has. */
  readonly outputs = new Map<string, Value>();
  /** The nodes that needed an answer and had none. */
  readonly unanswered = new Set<string>();
  readonly #loop: Loop;
  readonly #inputs: JsonObject;
  readonly #answers: Answers;
  #steps = 0;

  /** `inputs` are the effective ones. */
  constructor(loop: Loop, inputs: JsonObject, answers: Answers) {
    this.#loop = loop;
    this.#inputs = inputs;
    this.#answers = answers;
  }

  *steps(): Generator<NodeStep> {
    const { materialized_contract: contract } = this.#loop.materialize(this.#inputs);
    const action = picked(contract, ["goal", "definition_of_done", "constraints", "boundaries"]);
    if (keysOf(action).length > 0) yield { node: "contract", action };
    yield* this.#graph(this.#loop.definition, "");
    if (this.status === "waiting") this.status = "completed";
  }

  /** `holder` is the document or the sub-loop whose id is `owner`. */
  *#graph(holder: ValueObject, owner: string): Generator<NodeStep> {
    const prefix = owner && `${owner}.body.nodes.`;
    const nodes = nodesOf(owner ? holder.body : holder.graph);
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const before = new Map<string, GraphNode[]>();
    for (const node of nodes) for (const { to } of node.exits) cached(before, to, () => []).push(node);
    const top = new DryRunLane({ inputs: this.#inputs, generation: 1 }, [...byId.keys()]);
    const arrivals = new Map<string, Set<DryRunLane>>();
    /** For each node, the nearest fan-outs that it is in, with the lanes of those that have run. */
    const fanOuts = new Map<string, Set<string>>();
    const lanesOf = new Map<string, DryRunLane[]>();

    for (const node of postOrder(nodes, ({ id }) => before.get(id) ?? [])) {
      const earlier = before.get(node.id) ?? [];
      const around = earlier.flatMap(({ id, kind }) =>
        kind === "fan-out" ? id : kind === "collect" ? [] : [...(fanOuts.get(id) ?? [])],
      );
      fanOuts.set(node.id, new Set(around));
      const arrived = earlier.length === 0 ? [top] : [...(arrivals.get(node.id) ?? [])];
      const joined = node.kind === "collect" ? [...lanesOf].filter(([id]) => around.includes(id)) : [];
      for (const [fanOut, ended] of joined) top.settle(fanOut, ended);
      const lanes =
        joined.length > 0 ? [top] : DryRunLane.innermost(arrived.filter((lane) => around.length === 0 || lane !== top));
      const id = prefix + node.id;
      if (lanes.length === 0) yield { node: id, kind: node.kind, note: "skipped: no route that was taken leads here" };

      for (const lane of lanes) {
        if (++this.#steps > MAX_STEPS) throw walkTooLong(MAX_STEPS);
        if (node.kind === "sub-loop") yield* this.#graph(node.fields, id);
        if (this.status !== "waiting") return;
        const opened: DryRunLane[] = [];
        const { next, endsLoop, ...result } = attempt(() =>
          node.kind === "collect"
            ? { output: DryRunLane.tally(joined.flatMap(([, ended]) => ended)) }
            : this.#visit(node, id, lane, opened),
        );
        yield { node: id, kind: node.kind, ...(lane !== top && { lane: lane.indexes }), ...result };
        if (node.kind === "fan-out") lanesOf.set(node.id, [...(lanesOf.get(node.id) ?? []), ...opened]);
        lane.record(node.id, result, node.kind === "fan-out" ? opened : undefined);
        if (result.output !== undefined) this.outputs.set(id, result.output);
        const successors = result.error ? afterError(node) : (next ?? usualExits(node));
        if (result.error && (endsLoop || !successors)) return this.#stop(id, result.error, endsLoop);
        for (const to of successors ?? []) {
          const reached = cached(arrivals, to, () => new Set<DryRunLane>());
          for (const onward of node.kind === "fan-out" ? opened : [lane]) reached.add(onward);
        }
      }
    }
    yield* this.#contract(holder, owner, top.context());
  }

  *#contract(holder: ValueObject, owner: string, context: ValueObject): Generator<NodeStep> {
    const contract = owner ? `${owner}.contract` : "contract";
    const address = owner ? `nodes.${contract}` : contract;
    const parts: [key: string, evaluate: () => ValueObject][] = [];
    if (this.#loop.slots.some((slot) => slot.address.startsWith(`${address}.verification.`))) {
      parts.push([
        "verification",
        () => ({ criteria: this.#loop.compile(`${address}.verification`).evaluate(context) }),
      ]);
    }
    if (stopConditionOf(holder))
      parts.push(["stop_when", () => ({ decision: this.#decide(`${address}.stop_when`, context) })]);
    for (const [key, evaluate] of parts) {
      const { action, error, endsLoop } = attempt(() => ({ action: evaluate() }));
      yield { node: `${contract}.${key}`, action, error };
      if (error && !(endsLoop && owner)) return this.#stop(`${contract}.${key}`, error, endsLoop);
    }
  }

  /** A fan-out adds the lanes that it makes to `opened`. */
  #visit(node: GraphNode, id: string, lane: DryRunLane, opened: DryRunLane[]): NodeResult {
    const { kind, fields } = node;
    const context = lane.context();
    switch (kind) {
      case "sub-loop":
        return {};
      case "input":
        return { output: getOwn(this.#inputs, textAt(fields, "input_ref") ?? "") };
      case "branch": {
        const decision = this.#decide(`nodes.${id}.condition`, context);
        return { action: { decision }, next: decision ? undefined : [] };
      }
      case "route": {
        const decision = this.#decide(`nodes.${id}.routes`, context);
        return { action: { decision }, next: [String(decision)] };
      }
      case "fan-out": {
        const lanes = this.#loop.lanes(id, context);
        const action = { lanes: lanes.map(({ index, item }) => ({ index, item })) };
        const limit = Number(fields.max_fan_out);
        if (lanes.length > limit)
          return { action, error: { code: "max_fan_out", message: tooManyLanes(lanes.length, limit) } };
        for (const roots of lanes) opened.push(lane.open(roots, lanes.length));
        return { action };
      }
      default:
        return this.#perform(node, id, context);
    }
  }

  #perform({ kind, fields }: GraphNode, id: string, context: ValueObject): NodeResult {
    const rendered = picked(this.#loop.materializeNode(id, context), RENDERED_KEYS);
    const { params, review } = rendered;
    const needsReview = textAt(fields, "review.when") && { when: this.#decide(`nodes.${id}.review.when`, context) };
    const action: ValueObject = {
      ...rendered,
      ...(isObject(params) && {
        params: picked(
          params,
          keysOf(params).filter((key) => kind.includes("__") || !SCHEMA_KEYS.includes(key)),
        ),
      }),
      ...(isObject(review) && { review: { ...needsReview, ...picked(review, ["prompt"]) } }),
    };
    if (kind === "transform") return { output: transformed(valueAt(params, "map")) };
    const reply = this.#answers.next(id)?.reply;
    if (reply && "error" in reply) {
      return { action, error: { code: reply.error.code, message: reply.error.message ?? reply.error.code } };
    }
    // Answers are read from JSON or YAML.
    const output = reply?.result as Value | undefined;
    if (kind !== "gate") {
      if (!reply) this.unanswered.add(id);
      return { action, output };
    }
    const onPass = textAt(fields, "on_result.pass.route");
    return { action, output, note: GATE_NOT_MODELLED, next: onPass ? [onPass] : undefined };
  }

  #decide(address: string, context: ValueObject): boolean | string {
    const decision = this.#loop.decide(address, context);
    if (!decision.ok) throw decision.error;
    return decision.value;
  }

  #stop(node: string, error: NodeError, asDone = false): void {
    this.status = asDone ? "completed" : "failed";
    this.fault = { ...error, node };
  }
}

/** A slot that fails is its node's error, as it would be in a run. */
function attempt(visit: () => NodeResult): NodeResult {
  try {
    return visit();
  } catch (thrown) {
    if (!(thrown instanceof SlotwiseError)) throw thrown;
    // A failed condition names its cause last.
    const { code, message, address } = thrown.diagnostics[thrown.diagnostics.length - 1];
    const endsLoop = thrown instanceof ConditionError && thrown.outcome === "exit";
    return { error: { code, message: address ? `${address}: ${message}` : message }, endsLoop };
  }
}

function usualExits({ exits }: GraphNode): string[] {
  return exits.filter(({ isErrorRoute }) => !isErrorRoute).map(({ to }) => to);
}

/** Nothing if the error is not handled. */
function afterError(node: GraphNode): readonly string[] | undefined {
  const route = textAt(node.fields, "on_error.route");
  if (route) return [route];
  return valueAt(node.fields, "on_error.allow_fail") === true ? usualExits(node) : undefined;
}

/** A rendered entry of a transform has its result under `template` or `value`. */
function transformed(map: Value | undefined): ValueObject {
  const entries = isObject(map) ? Object.entries(map) : [];
  return Object.fromEntries(
    entries.map(([key, entry]) => [key, valueAt(entry, "template") ?? valueAt(entry, "value") ?? null]),
  );
}

function picked(object: ValueObject, keys: readonly string[]): ValueObject {
  return Object.fromEntries(
    keys.flatMap((key) => ((getOwn(object, key) ?? null) === null ? [] : [[key, object[key]]])),
  );
}
