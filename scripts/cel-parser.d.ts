// The types of the module that build-cel-parser.js writes.
import type { ASTNode, Limits } from "@marcbachmann/cel-js";

export { type ASTNode, ParseError } from "@marcbachmann/cel-js";

export class Parser {
  /** `registry` is asked about each call. One for which it finds no macro stays a call. */
  constructor(limits: Limits, registry: { findMacro(): undefined });
  /** Throws a ParseError. */
  parse(text: string): ASTNode;
}
