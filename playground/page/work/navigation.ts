// Which draft is open. Each entry of the browser's history names one, so reload, Back and Forward need nothing more.
// An example or a link is never written to: the first edit makes a new draft of it.
import { EXAMPLES } from "../../examples/examples.ts";
import type { Draft } from "../../protocol.ts";
import { draftIn, isLink } from "./link.ts";
import { isChangedElsewhere, lastEditedId, loadDraft, newDraftId, saveDraft } from "./storage.ts";

export interface Origin {
  readonly kind: "example" | "saved" | "link";
  /** An example's title, a saved draft's id, or a link's fragment. */
  readonly id: string;
}

interface Entry extends Partial<Origin> {
  /** It was picked on this page, so the entry before it is what the pick replaced. */
  readonly isPicked?: boolean;
}

export interface Opened {
  readonly origin: Origin;
  readonly draft: Draft;
  /** Why the link in the address was not opened. */
  readonly badLink?: "too large" | "damaged";
}

const FIRST_EXAMPLE: Opened = { origin: { kind: "example", id: EXAMPLES[0].title }, draft: EXAMPLES[0] };

const withoutFragment = (): string => location.pathname + location.search;

const entry = (): Entry => history.state ?? {};

/** What the current entry names, or else the last work. Nothing, if the visitor has moved on meanwhile. */
export async function openCurrentEntry(): Promise<Opened | undefined> {
  const fragment = location.hash;
  const linked = isLink(fragment) ? await draftIn(fragment) : undefined;
  if (location.hash !== fragment) return undefined;
  if (typeof linked === "object") return { origin: { kind: "link", id: fragment }, draft: linked };
  const opened = find(entry()) ?? find({ kind: "saved", id: lastEditedId() }) ?? FIRST_EXAMPLE;
  history.replaceState({ ...entry(), ...opened.origin }, "", withoutFragment());
  return { ...opened, badLink: linked };
}

function find({ kind, id }: Entry): Opened | undefined {
  if (kind === undefined || id === undefined) return undefined;
  const draft = kind === "saved" ? loadDraft(id) : EXAMPLES.find(({ title }) => title === id);
  return draft && { origin: { kind, id }, draft };
}

export function pushEntry(origin: Origin): void {
  history.pushState({ ...origin, isPicked: true } satisfies Entry, "", withoutFragment());
}

export function wasPicked(): boolean {
  return entry().isPicked === true;
}

/** Saves an edit, and gives the draft's origin from now on. What another tab has changed is left to that tab. */
export function keepEdit(origin: Origin, draft: Draft): { origin: Origin; isSaved: boolean } {
  if (origin.kind === "saved" && !isChangedElsewhere(origin.id))
    return { origin, isSaved: saveDraft(origin.id, draft) };
  const own: Origin = { kind: "saved", id: newDraftId() };
  history.replaceState({ ...entry(), ...own }, "", withoutFragment());
  return { origin: own, isSaved: saveDraft(own.id, draft) };
}
