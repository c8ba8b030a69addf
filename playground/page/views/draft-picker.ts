import { EXAMPLES } from "../../examples/examples.ts";
import type { Draft } from "../../protocol.ts";
import { byId, element } from "../dom.ts";
import { MODES } from "../modes.ts";
import type { Origin } from "../work/navigation.ts";
import { savedDrafts } from "../work/storage.ts";

const TITLE_LENGTH = 32;
/** A definition's `name`, or else the first line that is not a comment. */
const TITLE_PATTERNS = [/^(?:name|meta:[\s{]{1,40}name): *["']?([\w-]+)/m, /^([^#\s].*)/m];

const picker = byId("draft", HTMLSelectElement);
const deleteButton = byId("delete", HTMLButtonElement);
let origins: Origin[] = [];

export function onPick(open: (origin: Origin) => void): void {
  picker.addEventListener("change", () => open(origins[picker.selectedIndex]));
}

/** Lists the visitor's drafts and the examples, with the open one selected. */
export function showDraftPicker(open: Origin): void {
  const groups: [label: string, rows: [Origin, string][]][] = [
    ["Shared with you", open.kind === "link" ? [[open, "From a link"]] : []],
    ["Your drafts", savedDrafts().map(([id, draft]) => [{ kind: "saved", id }, titleOf(draft)])],
    ["Examples", EXAMPLES.map(({ title }) => [{ kind: "example", id: title }, title])],
  ];
  const filled = groups.filter(([, rows]) => rows.length > 0);
  origins = filled.flatMap(([, rows]) => rows.map(([origin]) => origin));
  picker.replaceChildren(
    ...filled.map(([label, rows]) =>
      Object.assign(element("optgroup", "", ...rows.map(([, title]) => new Option(title))), { label }),
    ),
  );
  picker.selectedIndex = origins.findIndex(({ id }) => id === open.id);
  deleteButton.disabled = open.kind !== "saved";
}

function titleOf({ mode, source }: Draft): string {
  const words = TITLE_PATTERNS.map((pattern) => pattern.exec(source)?.[1]).find(Boolean) ?? MODES[mode].name;
  return `Draft: ${words.length > TITLE_LENGTH ? `${words.slice(0, TITLE_LENGTH)}…` : words}`;
}
