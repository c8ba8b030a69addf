// The roots `previous` and `best`.

import type { Place, Reached } from "../../../languages/path-scope.ts";
import { once } from "../../../source/once.ts";
import { arrayOf, INTEGER, NUMBER, STRING, UNKNOWN } from "../../../types/type.ts";
import * as messages from "../messages/references.ts";
import type { Graph, LoopNode } from "../model.ts";
import { lacksItems } from "../read/fields.ts";
import type { HistoryRoot } from "../tables/roots.ts";
import { VERDICT } from "../tables/types.ts";
import { following, UNDECLARED_IN_HISTORY } from "./followed.ts";
import { nodesById } from "./nodes.ts";
import type { Outputs } from "./outputs.ts";
import { listed, type Members, type Places } from "./places.ts";

export function historyPlaces(graph: Graph, places: Places, outputs: Outputs): Record<HistoryRoot, Place> {
  const nodes = (root: HistoryRoot): (() => Reached) => {
    const place = places.of(nodesById(graph, places, (node) => pastNode(root, node, places, outputs)));
    return () => ({ place });
  };
  const verdicts = once(() => ({ place: verdictsPlace(graph, places) }));
  const generation = (): Reached => places.typed(INTEGER);
  const causes = (): Reached => places.typed(arrayOf(STRING));
  const previous = listed({ generation, nodes: nodes("previous"), verdicts, route_causes: causes });
  const best = listed({ generation, score: () => places.typed(NUMBER), nodes: nodes("best") });
  return { previous: places.of(mayBeEmpty("previous", previous)), best: places.of(mayBeEmpty("best", best)) };
}

/** While a history root is empty a template can read only its `generation`, so other members need an `if` or `with`. */
function mayBeEmpty(root: HistoryRoot, members: Members): Members {
  return {
    names: members.names,
    isOptional: () => true,
    get: (key, access) => {
      const reached = members.get(key, access);
      const isGuarded = access.guards?.some((guard) => guard === root || guard === `${root}.generation`) ?? true;
      if (!reached || isGuarded || key === "generation") return reached;
      return { ...reached, problem: messages.historyUnguarded(root) };
    },
  };
}

function pastNode(root: HistoryRoot, node: LoopNode, places: Places, outputs: Outputs): Place {
  const output = (): Reached => {
    const type = outputs.ofNodes.get(node);
    const followed = outputs.followed.get(node) ?? (node.kind && UNDECLARED_IN_HISTORY[node.kind]);
    return type ? following(places.typed(type), followed) : { place: undeclaredPast(node) };
  };
  return places.of(listed({ output, status: root === "previous" ? () => places.typed(STRING) : undefined }));
}

function undeclaredPast(node: LoopNode): Place {
  const place: Place = {
    type: UNKNOWN,
    field: (key) => ({ problem: messages.belowUndeclaredHistory(node, key) }),
    element: () => ({ place }),
  };
  return place;
}

/** The keys of `previous.verdicts`. */
export function verdictIds({ ids, contract }: Graph): string[] {
  // A node whose kind is faulty may be meant as a gate.
  const gates = ids.names.filter((id) => (ids.byName.get(id)?.kind ?? "gate") === "gate");
  return contract && !lacksItems(contract, "verification") ? [...gates, "contract"] : gates;
}

function verdictsPlace(graph: Graph, places: Places): Place {
  const { ids } = graph;
  const names = verdictIds(graph);
  const gates = new Set(names);
  const verdict = { place: places.of(places.membersOf(VERDICT)) };
  return places.of({
    names: () => names,
    get: (id) => (gates.has(id) ? verdict : undefined),
    isOptional: () => true,
    missing: (id) =>
      ids.mayHave(id)
        ? places.reported
        : { problem: messages.unknownGate(id, places.suggester.about(id, names, "verdicts come from")) },
  });
}
