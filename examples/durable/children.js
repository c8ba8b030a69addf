/** @typedef {import("slotwise").ChildAction | import("slotwise").ChildListAction | import("slotwise").ChildMapAction} Calling */
/** @typedef {{ output?: unknown, fault?: import("slotwise").Failure }} Ending */

/** @param {Calling} action @returns {readonly import("slotwise").ChildCall[]} */
export function callsOf(action) {
  if (action.type === "child_list") return action.over.map((input) => ({ name: action.name, input }));
  return action.type === "child" ? [action] : Object.values(action.children);
}

/**
 * The answer to an action whose children have all ended.
 * @param {Calling} action @param {readonly Ending[]} endings @returns {import("./send.js").Outcome}
 */
export function outcomeOf(action, endings) {
  const keys = action.type === "child_map" ? Object.keys(action.children) : undefined;
  const which = (at) => (keys ? { child_key: keys[at] } : action.type === "child_list" && { child_index: at });
  const faults = endings.flatMap(({ fault }, at) => (fault ? { ...fault, ...which(at) } : []));
  // No rule catches a panic or an unrouted error, so one of those outweighs a raise.
  if (faults.length > 0) return { error: faults.find(({ kind }) => kind !== "raise") ?? faults[0] };
  const outputs = endings.map(({ output }) => output);
  if (keys) return { result: Object.fromEntries(keys.map((key, at) => [key, outputs[at]])) };
  return { result: action.type === "child" ? outputs[0] : outputs };
}
