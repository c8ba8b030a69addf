// The visitor's drafts, each under a key of its own in localStorage. A browser may refuse storage, or have none left.
import type { Draft } from "../../protocol.ts";
import { readDraft, writeDraft } from "./draft-text.ts";

const DRAFT_KEY = "slotwise.draft.";
const LAST_EDITED_KEY = "slotwise.last-edited";

/** What this tab last read or wrote under each id. */
const seen = new Map<string, string>();

/** The drafts whose last edit the browser did not keep. They last as long as the page. */
const unsaved = new Map<string, Draft>();

export function hasUnsavedDrafts(): boolean {
  return unsaved.size > 0;
}

/** Ids sort by age. */
export function newDraftId(): string {
  return `${Date.now()}.${crypto.getRandomValues(new Uint32Array(1))[0]}`;
}

export function loadDraft(id: string): Draft | undefined {
  const text = attempt(() => localStorage.getItem(DRAFT_KEY + id));
  if (text) seen.set(id, text);
  return unsaved.get(id) ?? readDraft(text ?? "");
}

/** Whether the browser kept it. */
export function saveDraft(id: string, draft: Draft): boolean {
  const text = writeDraft(draft);
  const isSaved = attempt(() => {
    localStorage.setItem(DRAFT_KEY + id, text);
    seen.set(id, text);
    localStorage.setItem(LAST_EDITED_KEY, id);
    return true;
  });
  if (isSaved) unsaved.delete(id);
  else unsaved.set(id, draft);
  return isSaved ?? false;
}

export function deleteDraft(id: string): void {
  unsaved.delete(id);
  attempt(() => localStorage.removeItem(DRAFT_KEY + id));
}

export function isChangedElsewhere(id: string): boolean {
  const text = attempt(() => localStorage.getItem(DRAFT_KEY + id));
  return Boolean(text) && text !== seen.get(id);
}

export function lastEditedId(): string | undefined {
  return attempt(() => localStorage.getItem(LAST_EDITED_KEY)) ?? undefined;
}

/** The newest first. */
export function savedDrafts(): [id: string, draft: Draft][] {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(DRAFT_KEY));
  const stored = keys.flatMap((key): [string, Draft][] => {
    const draft = readDraft(localStorage.getItem(key) ?? "");
    return draft ? [[key.slice(DRAFT_KEY.length), draft]] : [];
  });
  return [...new Map([...stored, ...unsaved])].sort(([a], [b]) => b.localeCompare(a));
}

function attempt<Value>(useStorage: () => Value): Value | undefined {
  try {
    return useStorage();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}
