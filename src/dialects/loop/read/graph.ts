import type { YamlField } from "../../field.ts";
import type { ListLayout } from "../../layout.ts";
import { checkAliases, checkReachability, checkTargets } from "../graph/rules.ts";
import { Topology } from "../graph/topology.ts";
import { BODY } from "../layout/node.ts";
import * as messages from "../messages/graph.ts";
import type { Edge, Graph, LoopNode, NameTable } from "../model.ts";
import type { Suggester } from "../suggester.ts";
import { filled, NAME } from "./fields.ts";
import { readNode } from "./node.ts";
import { policyOf } from "./policy.ts";

/** What the graphs of one Loop share while they are read. */
export interface GraphContext {
  readonly tools: ReadonlyMap<string, unknown>;
  readonly suggester: Suggester;
  /** Filled as `LoopModel.successors` describes. */
  readonly successors: Map<string, ReadonlySet<string>>;
}

/** Reads the graph of a Loop or the body of a sub-loop, and the bodies in it. */
export function readGraph(
  field: YamlField | undefined,
  list: ListLayout<unknown>,
  contract: YamlField | undefined,
  context: GraphContext,
): Graph {
  const items = field?.get("nodes")?.items(list) ?? [];
  const nodes = items.flatMap((item) => (item.node.kind === "map" ? nodeWithBody(item, context) : []));
  const ids = nameNodes(nodes, items.length);
  const edgeList = field?.given("edges");
  const edges = (edgeList?.items() ?? []).map((edge) => readEdge(edge, ids, context.suggester));
  const hasAllEdges = edgeList ? edgeList.node.kind === "list" && !edgeList.node.isUnchecked : !field?.mayHide("edges");
  const isWhole = ids.byName.size === items.length && hasAllEdges;

  const topology = new Topology(nodes, edges, isWhole);
  topology.firstEdgeOnCycle?.field.reportAtStart(messages.cycle(topology.firstEdgeOnCycle));
  checkReachability(topology);
  checkAliases(nodes, topology);
  for (const node of isWhole ? nodesWithKnownEdges(nodes, edges) : []) {
    const targets = new Set(topology.links.successors(node).flatMap(({ id }) => id ?? []));
    context.successors.set(node.field.address, targets);
    if (node.kind === "route") checkTargets(node.field, targets);
  }
  return { nodes, ids, topology, contract, onStopError: policyOf(contract?.get("stop_when")) };
}

function nodeWithBody(item: YamlField, context: GraphContext): LoopNode {
  const node = readNode(item, context.tools);
  if (node.kind !== "sub-loop") return node;
  return { ...node, body: readGraph(item.given("body"), BODY.keys.nodes, item.given("contract"), context) };
}

/** An edge with a bad end may be the one that a route names. */
function nodesWithKnownEdges(nodes: readonly LoopNode[], edges: readonly Edge[]): LoopNode[] {
  const inDoubt = new Set(edges.filter(({ from, to }) => !from || !to).map(({ from }) => from));
  return inDoubt.has(undefined) ? [] : nodes.filter((node) => !inDoubt.has(node));
}

function nameNodes(nodes: readonly LoopNode[], written: number): NameTable<LoopNode> {
  const byName = new Map<string, LoopNode>();
  const named = nodes.flatMap((node) => (node.id === undefined ? [] : [[node.id, node] as const]));
  for (const [id, node] of named) {
    if (byName.has(id)) node.field.get("id")?.report(messages.duplicateId(id));
    else byName.set(id, node);
  }
  const names = [...byName.keys()];
  const isComplete = written > 0 && named.length === written;
  const malformed = new Set(names.filter((id) => !NAME.test(id)).map(lettersOf));
  return { byName, names, mayHave: (id) => !isComplete || malformed.has(lettersOf(id)) };
}

/** An id without its case and punctuation, so that `load-tasks` and `loadTasks` both match `load_tasks`. */
function lettersOf(id: string): string {
  return id.toLowerCase().replace(/[^a-z0-9]/g, "");
}

function readEdge(field: YamlField, ids: NameTable<LoopNode>, suggester: Suggester): Edge {
  const readEnd = (key: string): LoopNode | undefined => {
    const end = filled(field, key);
    const id = end?.text;
    if (id === undefined) return undefined;
    if (!ids.byName.has(id) && !ids.mayHave(id)) {
      end?.report(messages.unknownEnd(id, suggester.about(id, ids.names, "the nodes are")));
    }
    return ids.byName.get(id);
  };
  return { field, from: readEnd("from"), to: readEnd("to") };
}
