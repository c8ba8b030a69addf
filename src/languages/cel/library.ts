import { type ASTNode, Environment, ParseError } from "@marcbachmann/cel-js";
import type { Span } from "../../source/span.ts";

export type LibraryNode = ASTNode;

/** Why the library refused a text. */
export interface Refusal {
  readonly code: string;
  readonly span: Span;
}

// Making a parser costs as much as hundreds of parses, so the last one is kept.
let last: { readonly maxDepth: number; readonly parser: Environment } | undefined;

/** `maxDepth` bounds the parser's recursion. Its other limits are off, since the length of the source bounds them. */
export function parseWithLibrary(text: string, maxDepth = last?.maxDepth ?? 1): LibraryNode | Refusal {
  if (last?.maxDepth !== maxDepth) {
    const sizes = { maxAstNodes: Infinity, maxListElements: Infinity, maxMapEntries: Infinity };
    last = { maxDepth, parser: new Environment({ limits: { ...sizes, maxCallArguments: Infinity, maxDepth } }) };
  }
  try {
    return last.parser.parse(text).ast;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return { code: error.code, span: error.range ?? { start: 0, end: text.length } };
  }
}

/** A node that lies more than `maxHeight` levels down, if there is one. The library builds chains of any length. */
export function nodeBelow(root: LibraryNode, maxHeight: number): LibraryNode | undefined {
  let level = [root];
  for (let height = 0; height < maxHeight && level.length > 0; height++) level = level.flatMap(operandsOf);
  return level[0];
}

function operandsOf(node: LibraryNode): LibraryNode[] {
  switch (node.op) {
    case "value":
    case "id":
      return [];
    case "!_":
    case "-_":
      return [node.args];
    case ".":
    case ".?":
      return [node.args[0]];
    case "call":
      return node.args[1];
    case "rcall":
      return [node.args[1], ...node.args[2]];
    case "map":
      return node.args.flat();
    default:
      return node.args;
  }
}
