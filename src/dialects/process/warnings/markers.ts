// Text that reads like a path, but lacks the `$:` or `${ }` that would evaluate it.

import type { ExprSlot } from "../../../languages/expr/tree.ts";
import type { Fault } from "../../../source/diagnostic.ts";
import { missingMarker } from "./messages.ts";

/** It draws its warning only if the path can be read where it stands. */
export interface UnmarkedPath {
  readonly tree: ExprSlot;
  readonly warning: Fault;
}

const ROOT = "(?:input|config|outputs|last_error|self|error)";
const PATH = String.raw`${ROOT}(?:\.[A-Za-z_]\w*|\[(?:\d+|"[^"\n]{0,200}"|'[^'\n]{0,200}')\]){1,100}`;
const WHOLE = new RegExp(String.raw`^\s*(${PATH})\s*$`, "d");
const IN_BRACES = new RegExp(String.raw`(?<!\$)\{\{[ \t]*\.?(${PATH})[ \t]*\}\}`, "dg");

/** `parse` gives the tree of a bare expression, if it has no fault. */
export function findUnmarkedPaths(slot: ExprSlot, parse: (path: string) => ExprSlot | undefined): UnmarkedPath[] {
  if (slot.kind === "expression") return [];
  const whole = WHOLE.exec(slot.source);
  if (!whole && !slot.source.includes("{{")) return [];
  const blocks = slot.kind === "interpolation" ? slot.parts.filter((part) => typeof part !== "string") : [];
  let block = 0;
  return (whole ? [whole] : [...slot.source.matchAll(IN_BRACES)]).flatMap(({ 1: path, indices }) => {
    const [start, end] = indices?.[1] ?? [0, 0];
    while (block < blocks.length && blocks[block].span.end <= start) block++;
    const tree = block < blocks.length && blocks[block].span.start <= start ? undefined : parse(path);
    return tree ? [{ tree, warning: { ...missingMarker(path, whole !== null), span: { start, end } } }] : [];
  });
}
