import type { Fault } from "../protocol.ts";
import { byId, element } from "./dom.ts";

const list = byId("faults", HTMLUListElement);

/** Lists the faults, each with a button that leads to its place. */
export function showFaults(faults: readonly Fault[], goTo: (fault: Fault) => void): void {
  list.replaceChildren(...faults.map((fault) => itemOf(fault, goTo)));
}

function itemOf(fault: Fault, goTo: (fault: Fault) => void): HTMLElement {
  const { pane, line, column, severity, code, message, help } = fault;
  const place = element("button", "place", `${pane} ${line}:${column}`);
  place.addEventListener("click", () => goTo(fault));
  return element(
    "li",
    severity,
    element("p", "heading", element("code", "", `${severity}[${code}]`), place),
    element("p", "", message),
    help === undefined ? "" : element("p", "note", help),
  );
}
