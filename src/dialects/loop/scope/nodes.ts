// The root `nodes`, and the rules of order that go with reading an output.

import type { Place, Reached } from "../../../languages/path-scope.ts";
import { isError, type Problem } from "../../../source/diagnostic.ts";
import { OPEN, STRING } from "../../../types/type.ts";
import * as messages from "../messages/references.ts";
import type { Graph, LoopNode } from "../model.ts";
import type { LoopPart } from "../parts.ts";
import { PROGRESS } from "../tables/types.ts";
import { following } from "./followed.ts";
import type { Outputs } from "./outputs.ts";
import { listed, type Members, type Places } from "./places.ts";

/** The nodes of a graph by id, for `nodes` and for history. */
export function nodesById({ ids }: Graph, places: Places, placeOf: (node: LoopNode) => Place): Members {
  return {
    names: () => ids.names,
    get: (id) => {
      const node = ids.byName.get(id);
      return node && { place: placeOf(node) };
    },
    missing: (id) => places.refused(places.suggester.unknown("node", id, ids)),
  };
}

export function nodesPlace(reader: LoopPart, places: Places, outputs: Outputs): Place {
  const { graph } = reader.owner;
  const placeOf = (node: LoopNode): Place => {
    const members = listed({
      output: () => readOutput(node, reader, places, outputs),
      status: () => places.typed(STRING),
      progress: node.fanOut && (() => ({ place: progressPlace(places) })),
    });
    const place = places.of({ ...members, refusal: () => messages.readWhole(`nodes.${node.id}`, members.names()) });
    return {
      ...place,
      whole: (use) => (use === "value" ? place.whole?.(use) : messages.presenceOfNode(node.id ?? "")),
    };
  };
  return places.of({
    ...nodesById(graph, places, placeOf),
    refusal: () => messages.readWhole("nodes", graph.ids.names),
  });
}

export function progressPlace(places: Places): Place {
  const members = places.membersOf(PROGRESS);
  return places.of({ ...members, refusal: () => messages.progressReadWhole(members.names()) });
}

function readOutput(node: LoopNode, reader: LoopPart, places: Places, outputs: Outputs): Reached {
  const problem = orderProblem(node, reader);
  if (problem && isError(problem)) return { problem };
  const type = outputs.ofNodes.get(node);
  const warnings = [laneProblem(node, reader), type ? undefined : messages.undeclaredOutput(node)];
  return {
    ...following(places.typed(type ?? OPEN), outputs.followed.get(node)),
    problem,
    warnings: warnings.filter((warning) => warning !== undefined),
  };
}

function orderProblem(node: LoopNode, { scope, owner }: LoopPart): Problem | undefined {
  const { topology } = owner.graph;
  const reader = owner.node;
  if (scope !== "node" || !reader || !topology.isPlaced(reader) || !topology.isPlaced(node)) return undefined;
  if (topology.leads(node, reader)) return undefined;
  const isTooLate = node === reader || topology.leads(reader, node);
  return isTooLate ? messages.notYetRun(node, node === reader) : messages.mayNotHaveRun(node);
}

/** A collect ends the lanes that it is in, and has one output for them all. */
function laneProblem(node: LoopNode, { owner }: LoopPart): Problem | undefined {
  const { topology } = owner.graph;
  if (node.kind === "collect" || !topology.isPlaced(owner.node ?? node)) return undefined;
  const fanOut = topology.fanOuts.separating(node, owner.node);
  return fanOut && messages.laneAmbiguous(node, fanOut);
}
