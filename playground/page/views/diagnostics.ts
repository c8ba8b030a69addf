import type { Position } from "slotwise";
import type { Pane, PaneDiagnostic } from "../../protocol.ts";
import { button, byId, element, note } from "../dom.ts";
import { PANES, type Panes } from "../editors/panes.ts";

const list = byId("faults", HTMLUListElement);

/** Underlines each diagnostic in its editor, and lists it with buttons that lead to its place and mend it. */
export function showDiagnostics(diagnostics: readonly PaneDiagnostic[], panes: Panes): void {
  for (const pane of PANES) panes[pane].underline(diagnostics.filter((found) => found.pane === pane));
  list.replaceChildren(...diagnostics.map((found) => itemOf(found, panes)));
  if (diagnostics.some(({ comesFromSchema }) => comesFromSchema)) {
    const clear = button("Clear the schema", () => panes.schema.clear());
    list.append(element("li", "heading", note("This comes from the Schema panel."), clear));
  }
}

function itemOf(found: PaneDiagnostic, panes: Panes): HTMLElement {
  const { pane, severity, code, message, help, fix, metAt } = found;
  const placeButton = (inPane: Pane, position: Position): HTMLElement =>
    button(`${inPane} ${position.line}:${position.column}`, () => {
      panes[inPane].moveTo(position);
      panes[inPane].view.focus();
    });
  const places = element("span", "", placeButton(pane, found), metAt ? placeButton("source", metAt) : "");
  return element(
    "li",
    severity,
    element("p", "heading", element("code", "", `${severity}[${code}]`), places),
    element("p", "", message),
    help === undefined ? "" : note(help),
    fix
      ? element(
          "p",
          "fix",
          button(fix.title, () => panes[pane].applyFix(fix)),
        )
      : "",
  );
}
