import { button } from "../dom.ts";
import type { PaneStates, Panes } from "../editors/panes.ts";
import { showDraftPicker } from "../views/draft-picker.ts";
import { hideNotice, showNotice } from "../views/notice.ts";
import { keepEdit, type Origin, openCurrentEntry, pushEntry, wasPicked } from "./navigation.ts";
import { deleteDraft } from "./storage.ts";

const BAD_LINKS = {
  damaged: "This link is damaged, perhaps cut short, so it was not opened. Your own work is unchanged.",
  "too large": "This link holds too much, so it was not opened. Your own work is unchanged.",
};

const NOT_SAVED = "The browser's storage is full or turned off, so this work lasts only as long as the page.";

/** Puts drafts into the editors, and keeps what is written there. */
export class Desk {
  readonly #panes: Panes;
  readonly #onOpen: () => void;
  /** The editors of each saved draft as they were left, by its id. */
  readonly #left = new Map<string, PaneStates>();
  #origin: Origin | undefined;

  constructor(panes: Panes, onOpen: () => void) {
    this.#panes = panes;
    this.#onOpen = onOpen;
  }

  /** Whether the last thing that can be undone is the pick of this draft. */
  get canUndoPick(): boolean {
    return wasPicked() && !this.#panes.canUndo;
  }

  /** Opens what the browser's address and history name. */
  async open(): Promise<void> {
    const opened = await openCurrentEntry();
    if (!opened) return;
    if (this.#origin?.kind === "saved") this.#left.set(this.#origin.id, this.#panes.states);
    this.#origin = opened.origin;
    this.#panes.open(opened.draft, this.#left.get(opened.origin.id));
    showDraftPicker(opened.origin);
    if (opened.badLink) showNotice("problem", BAD_LINKS[opened.badLink]);
    else if (opened.origin.kind === "link")
      showNotice("news", "This came from a link. An edit makes a copy, beside your own drafts.");
    else hideNotice();
    this.#onOpen();
  }

  async pick(origin: Origin): Promise<void> {
    const leavesOwnWork = this.#origin?.kind === "saved";
    pushEntry(origin);
    await this.open();
    if (leavesOwnWork && origin.kind === "example") {
      showNotice(
        "news",
        "What you wrote is under “Your drafts”.",
        button("Undo", () => history.back()),
      );
    }
  }

  keepEdit(): void {
    if (!this.#origin) return;
    const { origin, isSaved } = keepEdit(this.#origin, this.#panes.draft);
    this.#origin = origin;
    showDraftPicker(origin);
    if (isSaved) hideNotice();
    else showNotice("problem", NOT_SAVED);
  }

  async deleteOpenDraft(): Promise<void> {
    if (this.#origin?.kind !== "saved") return;
    deleteDraft(this.#origin.id);
    await this.open();
  }
}
