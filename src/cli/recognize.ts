// Tells definitions from the other YAML and JSON in a repository.

import type { YamlNode } from "../document/nodes.ts";
import { type ReadDocument, readDocuments } from "../document/read.ts";
import type { Limits } from "../source/limits.ts";
import { nearestName } from "../source/names.ts";
import { dialectOf, resemblesDefinition } from "../workspace/identify.ts";
import type { InputFile } from "./files.ts";

/** Spares most other files from being parsed. */
const DEFINITION_WORD = /compozy\.loop|\b(?:tasks|graph|contract)["']?\s*:|\bkind["']?\s*:\s*["']?Loop/;

/** A key at the top of a YAML file, or anywhere in JSON, whose depth cannot be told without parsing it. */
const topKey = (name: string, value = ""): RegExp =>
  new RegExp(`(?:^\ufeff?${name}|["']${name}["']) *:\\s*${value}`, "m");

/** For a file that cannot be parsed: it shows a definition if it has all the signs of one row. */
const signs = (): RegExp[][] => [
  [topKey("apiVersion", `["']?compozy\\.loop`)],
  [topKey("kind", `["']?Loop\\b`)],
  [topKey("tasks"), /\bswitch["']? *:/],
  [topKey("tasks"), topKey("name"), /[-{]\s{0,80}["']?id["']? *:/],
  [topKey("graph"), /\bclass["']? *:/],
  [topKey("contract"), topKey("meta")],
];

const PIECE = 1024 * 1024;
/** Longer than any sign, so that none is missed where two pieces meet. */
const OVERLAP = 256;

export function holdsDefinition(content: Buffer, limits: Limits, onlyLoops = false): boolean {
  // Without its NULs a UTF-16 definition is recognised, so that it is refused and not passed over in silence.
  const text = content.toString().replace(/^\ufffd+|\0/g, "");
  if (!DEFINITION_WORD.test(text)) return false;
  const { documents } = readDocuments(text, "", limits);
  if (onlyLoops && !documents.some(({ root }) => dialectOf(root) === "loop")) return false;
  if (documents.some(({ root }) => resemblesDefinition(root))) return true;
  return (
    documents.some(({ unchecked }) => unchecked.length > 0) &&
    signs().some((row) => row.every((sign) => sign.test(text)))
  );
}

/** Whether a file is sound YAML that is not even a definition with a slip in its first keys. */
export function isStranger(content: string | Buffer, limits: Limits): boolean {
  const { documents } = readDocuments(content.toString(), "", limits);
  const isForeign = ({ root, isBroken }: ReadDocument): boolean => {
    if (isBroken || resemblesDefinition(root)) return false;
    const entries = root.kind === "map" ? [...root.entries.values()] : [];
    const has = (name: string, kind: YamlNode["kind"]): boolean =>
      entries.some(
        ({ key, value }) => (key === name || nearestName(key, [name])) && (value.kind === kind || value.isUnchecked),
      );
    return !has("tasks", "list") && !has("graph", "map") && !has("contract", "map");
  };
  return documents.length > 0 && documents.every(isForeign);
}

/** For a file that is too long to hold in memory. */
export async function showsDefinition(input: InputFile): Promise<boolean> {
  const buffer = Buffer.alloc(PIECE);
  let unseen = signs();
  let text = "";
  for (let length = await input.read(buffer); length > 0; length = await input.read(buffer)) {
    // The overlap may start in the middle of a line, where no key is a top one.
    text = (text && `.${text.slice(-OVERLAP)}`) + buffer.toString("utf8", 0, length);
    unseen = unseen.map((row) => row.filter((sign) => !sign.test(text)));
    if (unseen.some((row) => row.length === 0)) return true;
  }
  return false;
}
