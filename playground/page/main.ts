import { Analyst } from "./analyst.ts";
import { byId } from "./dom.ts";
import { type Change, Panes } from "./editors/panes.ts";
import { isMode, MODES } from "./modes.ts";
import { onPick } from "./views/draft-picker.ts";
import { share } from "./views/share.ts";
import { Desk } from "./work/desk.ts";
import { hasUnsavedDrafts } from "./work/storage.ts";

const modePicker = byId("mode", HTMLSelectElement);

const panes = new Panes(onChange);
const analyst = new Analyst(panes);
const desk = new Desk(panes, refresh);

function onChange(change: Change): void {
  if (change !== "move") desk.keepEdit();
  if (change !== "move" || panes.draft.mode === "definition") refresh(change);
}

function refresh(change?: Change): void {
  const { mode } = panes.draft;
  modePicker.value = mode;
  byId("help", HTMLParagraphElement).textContent = MODES[mode].help;
  byId("schema-card", HTMLElement).hidden = mode === "definition";
  analyst.refresh({ isPaste: change === "paste" });
}

/** Once the editors have nothing left to undo, the undo key takes back the pick of what they show. */
function undoPick(event: KeyboardEvent): void {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (!isUndo || event.repeat || !desk.canUndoPick) return;
  event.preventDefault();
  history.back();
}

modePicker.append(...Object.entries(MODES).map(([mode, { name }]) => new Option(name, mode)));
modePicker.addEventListener("change", () => isMode(modePicker.value) && panes.setMode(modePicker.value));
onPick((origin) => desk.pick(origin));
byId("share", HTMLButtonElement).addEventListener("click", () => share(panes.draft));
byId("delete", HTMLButtonElement).addEventListener("click", () => {
  if (confirm("Delete this draft from the browser?")) desk.deleteOpenDraft();
});
addEventListener("keydown", undoPick, { capture: true });
addEventListener("popstate", () => desk.open());
addEventListener("beforeunload", (event) => hasUnsavedDrafts() && event.preventDefault());
desk.open();
