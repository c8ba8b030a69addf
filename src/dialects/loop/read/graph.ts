import { childAddress } from "../../../source/path.ts";
import type { YamlField } from "../../field.ts";
import { checkAliases, checkReachability, checkRoutes } from "../graph/rules.ts";
import { Topology } from "../graph/topology.ts";
import * as messages from "../messages/graph.ts";
import type { Edge, Graph, LoopNode, Named } from "../model.ts";
import { filled, lacksItems, NAME } from "./fields.ts";
import { readNode, type Surroundings } from "./node.ts";
import { readStopPolicy } from "./policy.ts";

/** Reads the graph under `key` of a Loop or of a sub-loop node, and the bodies in it. */
export function readGraph(holder: YamlField, key: "graph" | "body", surroundings: Surroundings): Graph {
  const field = holder.given(key);
  const prefix = key === "graph" ? "nodes" : `${holder.address}.body.nodes`;
  if (!field) holder.reportAtStart(messages.noNodes(key));
  else if (field.mapping() && lacksItems(field, "nodes"))
    (field.get("nodes") ?? field).reportAtKey(messages.noNodes(key));

  const items = field?.given("nodes")?.list()?.items() ?? [];
  const nodes = items.flatMap((item) => (item.mapping() ? [nodeWithBody(item, prefix, surroundings)] : []));
  const ids = nameNodes(nodes, items.length);
  const edgeList = field?.given("edges");
  const edges = (edgeList?.list()?.items() ?? []).map((edge) => readEdge(edge, ids, surroundings));
  const isWhole = ids.byName.size === items.length && (edgeList === undefined || edgeList.node.kind === "list");

  const topology = new Topology(nodes, edges, isWhole);
  topology.firstEdgeOnCycle?.field.reportAtStart(messages.cycle(topology.firstEdgeOnCycle));
  checkReachability(topology);
  checkAliases(nodes, topology);
  if (isWhole) checkRoutes(nodes, edges, topology, surroundings.suggester);
  const contract = holder.given("contract");
  return { nodes, ids, topology, contract, onStopError: readStopPolicy(contract) };
}

function nodeWithBody(item: YamlField, prefix: string, surroundings: Surroundings): LoopNode {
  const id = filled(item, "id")?.text;
  const node = readNode(id === undefined ? item : item.at(childAddress(prefix, id)), surroundings);
  return node.kind === "sub-loop" ? { ...node, body: readGraph(node.field, "body", surroundings) } : node;
}

function nameNodes(nodes: readonly LoopNode[], written: number): Named<LoopNode> {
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

/** What `load-tasks` and `loadTasks` share with the `load_tasks` that they should be. */
function lettersOf(id: string): string {
  return id.toLowerCase().replace(/[^a-z0-9]/g, "");
}

function readEdge(field: YamlField, ids: Named<LoopNode>, { suggester }: Surroundings): Edge {
  const readEnd = (key: string): LoopNode | undefined => {
    const end = filled(field, key);
    const id = end?.string();
    const node = id === undefined ? undefined : ids.byName.get(id);
    if (!end) field.reportAtStart(messages.edgeNeedsEnd(key));
    else if (id !== undefined && !node && !ids.mayHave(id)) {
      end.report(messages.unknownEnd(id, suggester.about(id, ids.names, "the nodes are")));
    }
    return node;
  };
  return field.mapping() ? { field, from: readEnd("from"), to: readEnd("to") } : { field };
}
