import { shorten } from "../source/names.ts";
import { writeJson } from "../value/json-writer.ts";

/** The texts that would give a secret away. A message cuts a long key short, and the start of one is as telling. */
export function spellingsOf(secret: string): string[] {
  return [...new Set([secret, shorten(secret)])].flatMap(escapesOf);
}

/** As it is, and as a URL, a form, JSON and a shell's single quotes escape it. */
function escapesOf(secret: string): string[] {
  const inUrl = encodeURIComponent(secret.toWellFormed());
  const inForm = new URLSearchParams({ "": secret }).toString().slice(1);
  const inJson = [false, true].map((htmlSafe) => writeJson(secret, undefined, { htmlSafe }).slice(1, -1));
  return [inUrl, inForm, ...[secret, ...inJson].flatMap((text) => [text, text.replaceAll("'", `'"'"'`)])];
}
