import type { Span } from "../../source/span.ts";
import type { DefinitionSymbol } from "../types.ts";
import { nameIn, spanOfText } from "./mentions.ts";
import type { OutlineNode } from "./outline.ts";
import type { ParsedFile } from "./parsed-file.ts";

export function symbolsIn(file: ParsedFile): DefinitionSymbol[] {
  const symbol = (
    kind: DefinitionSymbol["kind"],
    name: string,
    nameSpan: Span,
    { node }: OutlineNode,
    detail: string | undefined,
    children: DefinitionSymbol[] = [],
  ): DefinitionSymbol => ({
    name,
    kind,
    ...(detail !== undefined && { detail }),
    // An alias may have put the name outside the node.
    ...file
      .offsets()
      .range({ start: Math.min(node.span.start, nameSpan.start), end: Math.max(node.span.end, nameSpan.end) }),
    nameRange: file.offsets().range(nameSpan),
    children,
  });
  const ofStep = (step: OutlineNode): DefinitionSymbol[] => {
    const id = step.get("id");
    if (!id?.text?.trim()) return [];
    const body = step.get("body", "nodes")?.children.flatMap(ofStep);
    const detail = (step.get("action", "type") ?? step.get("kind"))?.text;
    return [symbol(step.dialect === "loop" ? "node" : "task", id.text, spanOfText(id), step, detail, body)];
  };
  return file.outlines().flatMap((root) => {
    const inputs = root.inputs.flatMap((input) =>
      input.key?.trim() && input.keySpan
        ? symbol("input", input.key, input.keySpan, input, input.get("type")?.text)
        : [],
    );
    const children = [...inputs, ...root.steps.flatMap(ofStep)];
    const name = nameIn(root);
    return name?.text?.trim() ? symbol(root.dialect, name.text, spanOfText(name), root, undefined, children) : children;
  });
}
