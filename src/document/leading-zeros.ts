import type { Fault } from "../source/diagnostic.ts";
import type { SourceFile } from "../source/span.ts";
import { leadingZero } from "./messages.ts";
import type { YamlNode } from "./nodes.ts";

/** A warning for each number below `node` that was written like a code, such as the postcode `02134`. */
export function leadingZeros(node: YamlNode, file: SourceFile): Fault[] {
  if (node.kind === "list") return node.items.flatMap((item) => leadingZeros(item, file));
  if (node.kind === "map") return [...node.entries.values()].flatMap(({ value }) => leadingZeros(value, file));
  if (typeof node.value === "string") return [];
  const written = file.text.slice(node.span.start, node.span.end);
  return /^[-+]?0\d/.test(written) ? [{ ...leadingZero(written), span: node.span }] : [];
}
