import type { Syntax } from "slotwise";
import type { Analysis, ListedSlot, ReadablePaths, SlotFacts } from "../../protocol.ts";
import { byId, element, note } from "../dom.ts";

const SYNTAX_NAMES: Record<Syntax, string> = { expr: "Expression", template: "Template", cel: "CEL" };
const SHOWN_READS = 50;
const ONCE_MENDED = "Known once the errors are mended.";

const panel = byId("slot", HTMLDivElement);
const pickerLabel = byId("slot-picker", HTMLLabelElement);
const picker = byId("slots", HTMLSelectElement);

/** Shows what the slot is and may read. In a definition, `goTo` is given the slot that the visitor picks instead. */
export function showSlot({ slots = [], chosen, facts }: Analysis, goTo: (slot: ListedSlot) => void): void {
  pickerLabel.hidden = slots.length === 0;
  picker.replaceChildren();
  for (const slot of slots) picker.add(new Option(slot.address, slot.address, false, slot === chosen));
  picker.onchange = () => goTo(slots[picker.selectedIndex]);
  panel.replaceChildren(facts ? factsList(facts) : note("There is no slot to describe."));
}

function factsList({ syntax, type, reads, mayRead }: SlotFacts): HTMLElement {
  const rows: [string, Node][] = syntax
    ? [
        ["Syntax", element("code", "", SYNTAX_NAMES[syntax])],
        ["Type", type ? element("code", "", type) : note(ONCE_MENDED)],
        ["Reads", reads ? chips(reads) : note(ONCE_MENDED)],
      ]
    : [];
  rows.push(["May read", mayRead ? pathList(mayRead) : note("Anything. Give a schema to have typos refused.")]);
  return element("dl", "", ...rows.flatMap(([term, value]) => [element("dt", "", term), element("dd", "", value)]));
}

function chips(paths: readonly string[]): HTMLElement {
  if (paths.length === 0) return note("Nothing.");
  const list = element("ul", "chips");
  for (const path of paths.slice(0, SHOWN_READS)) list.append(element("li", "", path));
  if (paths.length > SHOWN_READS) list.append(element("li", "", `and ${paths.length - SHOWN_READS} more`));
  return list;
}

function pathList({ paths, isCut }: ReadablePaths): HTMLElement {
  if (paths.length === 0) return note("No field is declared.");
  const rows = paths.map(({ path, type, description = "", isRead }) => {
    const row = element("li", isRead ? "read" : "", element("span", "", path), element("span", "type", type));
    return Object.assign(row, { title: description });
  });
  // It scrolls, so the keyboard must be able to reach it.
  const list = Object.assign(element("ul", "paths", ...rows), {
    tabIndex: 0,
    ariaLabel: "Paths that the slot may read",
  });
  const rest = isCut ? note(`These are ${paths.length.toLocaleString("en")} of more. Completion offers them all.`) : "";
  return element("div", "", list, rest);
}
