import { checkLayout } from "../../check-layout.ts";
import type { YamlField } from "../../field.ts";
import { GRAPH, LOOP } from "../layout/document.ts";
import type { Graph, LoopModel, LoopNode, Start } from "../model.ts";
import { Suggester } from "../suggester.ts";
import { START_KINDS } from "../tables/kinds.ts";
import { loopConventions } from "./conventions.ts";
import { mappingsIn } from "./fields.ts";
import { type GraphContext, readGraph } from "./graph.ts";
import { readInputs } from "./inputs.ts";

/** Reads all of a Loop but its slots, and reports what is wrong with it. */
export function readLoop(root: YamlField, tools: ReadonlyMap<string, unknown>): LoopModel {
  const context: GraphContext = { tools, suggester: new Suggester(), successors: new Map() };
  const graph = readGraph(root.given("graph"), GRAPH.keys.nodes, root.given("contract"), context);
  const model = {
    root,
    name: root.get("meta")?.get("name")?.text ?? "",
    inputs: readInputs(root),
    graph,
    nodes: nodesIn(graph),
    successors: context.successors,
    starts: mappingsIn(root.get("start")).map(readStart),
  };
  checkLayout(root, LOOP, loopConventions(model, context.suggester));
  return model;
}

function nodesIn({ nodes }: Graph): LoopNode[] {
  return nodes.flatMap((node) => (node.body ? [node, ...nodesIn(node.body)] : node));
}

function readStart(field: YamlField): Start {
  return { field, kind: START_KINDS.find((kind) => kind === field.get("kind")?.text) };
}
