import { writeJson } from "../value/json-writer.ts";

/** A secret as it is, and as a URL, a form, JSON and a shell's single quotes escape it. Some may be the same. */
export function spellingsOf(secret: string): string[] {
  const inUrl = encodeURIComponent(secret.toWellFormed());
  const inForm = new URLSearchParams({ "": secret }).toString().slice(1);
  const inJson = [false, true].map((htmlSafe) => writeJson(secret, undefined, { htmlSafe }).slice(1, -1));
  return [inUrl, inForm, ...[secret, ...inJson].flatMap((text) => [text, text.replaceAll("'", `'"'"'`)])];
}
