import { type ASTNode, ParseError, Parser } from "#cel-parser";
import type { Span } from "../../source/span.ts";

export type LibraryNode = ASTNode;

/** Why the library refused a text. */
export interface Refusal {
  readonly code: string;
  readonly span: Span;
}

const ANY_SIZE = {
  maxAstNodes: Infinity,
  maxListElements: Infinity,
  maxMapEntries: Infinity,
  maxCallArguments: Infinity,
};
const NO_MACROS = { findMacro: () => undefined };

/** `maxDepth` bounds the parser's recursion. Its other limits are off, since the length of the source bounds them. */
export function parseWithLibrary(text: string, maxDepth = 1): LibraryNode | Refusal {
  try {
    return new Parser({ ...ANY_SIZE, maxDepth }, NO_MACROS).parse(text);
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
