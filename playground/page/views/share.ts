import type { Draft } from "../../protocol.ts";
import { element } from "../dom.ts";
import { fragmentFor } from "../work/link.ts";
import { showNotice } from "./notice.ts";

/** Shows a link to the draft, and copies it if the browser allows that. */
export async function share(draft: Draft): Promise<void> {
  // A definition hides the schema, and nobody should send what they cannot see.
  const fragment = await fragmentFor(draft.mode === "definition" ? { ...draft, schema: "" } : draft);
  if (!fragment) {
    showNotice("problem", "This is too much for a link. Shorten the context or the schema, or send them as files.");
    return;
  }
  const value = new URL(fragment, location.href).href;
  const field = Object.assign(element("input", ""), { value, readOnly: true, ariaLabel: "Link" });
  const lead = (await copy(value)) ? "Copied." : "Copy this link.";
  showNotice("news", `${lead} Whoever has it can read all that is in the editors.`, field);
  field.select();
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
