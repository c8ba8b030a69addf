import type { Access, Place, Reached } from "../../../languages/path-scope.ts";
import type { Budget } from "../../../source/budget.ts";
import { once } from "../../../source/once.ts";
import { INTEGER } from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import { typeOfInput } from "../input-values.ts";
import * as messages from "../messages/references.ts";
import type { Graph, Input, LoopModel, LoopNode, NameTable, Start } from "../model.ts";
import type { LoopPart } from "../parts.ts";
import { Suggester } from "../suggester.ts";
import { TRIGGERED_STARTS } from "../tables/kinds.ts";
import type { HistoryRoot } from "../tables/roots.ts";
import { isLaneRoot, isRoot, SCOPES, whyUnavailable } from "../tables/roots.ts";
import { TRIGGER } from "../tables/types.ts";
import { following, RUNTIME_INPUT } from "./followed.ts";
import { historyPlaces } from "./history.ts";
import { readLaneRoot } from "./lanes.ts";
import { nodesPlace } from "./nodes.ts";
import { effectPlace, eventPlace } from "./occasions.ts";
import type { Outputs } from "./outputs.ts";
import { Places } from "./places.ts";

/** What each slot of a Loop may read. A scope costs nothing until a path is followed in it. */
export class Namespace {
  readonly inputs: Place;
  readonly places: Places;
  readonly #hasTrigger: boolean;
  readonly #histories = new Map<Graph, Record<HistoryRoot, Place>>();
  readonly #nodesSeenBy = new Map<LoopNode, Place>();

  constructor(
    model: LoopModel,
    readonly outputs: Outputs,
    budget: Budget,
  ) {
    this.places = new Places(budget, new Suggester());
    this.inputs = inputsPlace(model.inputs, this.places);
    this.#hasTrigger = model.starts.some(mayHaveTrigger);
  }

  scopeOf(reader: LoopPart): Place {
    const get = (name: string, access?: Access): Reached | undefined =>
      readLaneRoot(name, reader, this.places, this.outputs) ?? this.#root(name, reader, access?.syntax === "cel");
    const names = once(() => {
      const aliases = reader.scope === "node" ? reader.owner.graph.topology.fanOuts.aliasNames() : [];
      return [...new Set([...SCOPES[reader.scope].roots, ...aliases])].filter((name) => get(name));
    });
    return this.places.of({ names, get, missing: (name) => this.#explain(name, reader, names()) });
  }

  #root(name: string, reader: LoopPart, isCel: boolean): Reached | undefined {
    const { places } = this;
    const { node, start, graph } = reader.owner;
    // A condition may read these whole, as in `'slug' in inputs`.
    const named = (place: Place): Reached => ({ place: isCel ? { ...place, whole: undefined } : place });
    switch (SCOPES[reader.scope].roots.find((root) => root === name)) {
      case "inputs":
        return named(this.inputs);
      case "nodes":
        return named(this.#nodes(reader));
      case "generation":
        return places.typed(INTEGER);
      case "previous":
        return { place: this.#history(graph).previous };
      case "best":
        return { place: this.#history(graph).best };
      case "trigger":
        if (start) return mayHaveTrigger(start) ? places.typed(TRIGGER) : undefined;
        return this.#hasTrigger ? { ...places.typed(TRIGGER), problem: messages.triggerOutsideMapping() } : undefined;
      case "effect":
        return {
          ...effectPlace(node !== undefined, places),
          warnings: isInAsk(reader) ? [messages.effectInAsk()] : undefined,
        };
      case "event":
        return eventPlace(reader.holder?.get("kind")?.text ?? "", places);
      default:
        return undefined;
    }
  }

  #explain(name: string, { scope, owner }: LoopPart, roots: readonly string[]): Reached {
    if (isLaneRoot(name) && scope !== "effect") return { problem: messages.outsideFanOut(name, roots) };
    if (isRoot(name)) return { problem: messages.unavailable(name, whyUnavailable(name, scope), roots) };
    const { fanOuts } = owner.graph.topology;
    if (fanOuts.hasAlias(name)) return { problem: messages.aliasOutOfReach(name, roots) };
    const nearest = owner.node && (owner.node.fanOut ? owner.node : fanOuts.nearest(owner.node));
    if (nearest?.field.mayHide("bind_as") || nearest?.field.mayHide("index_as")) return this.places.reported;
    return {
      problem: messages.unknownName("root", name, this.places.suggester.about(name, roots, "this slot can read")),
    };
  }

  /** The slots of one node share a place, so that a listing prints its type once. */
  #nodes(reader: LoopPart): Place {
    const { node } = reader.owner;
    const make = (): Place => nodesPlace(reader, this.places, this.outputs);
    return reader.scope === "node" && node ? cached(this.#nodesSeenBy, node, make) : make();
  }

  #history(graph: Graph): Record<HistoryRoot, Place> {
    return cached(this.#histories, graph, () => historyPlaces(graph, this.places, this.outputs));
  }
}

function isInAsk({ field, owner: { node } }: LoopPart): boolean {
  return node?.kind === "ask" && field.address.startsWith(`${node.field.address}.params.`);
}

/** A start whose kind is faulty may be meant as a webhook. */
function mayHaveTrigger({ kind }: Start): boolean {
  return kind === undefined || TRIGGERED_STARTS.includes(kind);
}

function inputsPlace(inputs: NameTable<Input>, places: Places): Place {
  const { byName, names } = inputs;
  const isOptional = (name: string): boolean =>
    !byName.get(name)?.isRequired && byName.get(name)?.default === undefined;
  return places.of({
    names: () => names,
    get: (name, { syntax }) => {
      const input = byName.get(name);
      if (!input) return undefined;
      const description = input.form && input.field.get("description")?.text;
      const type = description ? { ...typeOfInput(input), description } : typeOfInput(input);
      const reached = following(places.typed(type), input.form === "runtime" ? RUNTIME_INPUT : undefined);
      const mayFail = syntax === "template" && input.form && isOptional(name);
      return mayFail ? { ...reached, problem: messages.optionalInput(name) } : reached;
    },
    missing: (name) => places.refused(places.suggester.unknown("input", name, inputs)),
    refusal: () => messages.readWhole("inputs", names),
    isOptional,
  });
}
