import { ExprToken } from "../../../assembly/shared/expr-tokenizer.ts";
import { Grammar } from "../../../bindings/tokenizer.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { limitExceeded, maxTreeHeight } from "../../source/limits.ts";
import { SourceOverLimit } from "../faults.ts";
import type { Parsed, ParseOptions } from "../front-end.ts";
import { callFaults } from "./calls.ts";
import { ExprGrammar } from "./grammar.ts";
import * as messages from "./syntax-messages.ts";
import { ExprTokens } from "./tokens.ts";
import { type Expr, type ExprSlot, missing } from "./tree.ts";
import { heightOf } from "./walk.ts";

export interface ExprParseOptions extends ParseOptions {
  /** The text is a condition: an expression with or without `$:`. */
  readonly bare?: boolean;
}

/** Reports the first break of the grammar in each expression of the slot, or else each faulty call. */
export function parseExpr(source: string, options: ExprParseOptions): Parsed<ExprSlot> {
  if (source.length > options.limits.sourceLength) {
    const problem = limitExceeded("sourceLength", options.limits, "the length of this slot");
    return typed(source, unreadable({ ...problem, span: { start: 0, end: 1 } }));
  }
  const tokens = new ExprTokens(source, options.tokenizer(options.bare ? Grammar.ExprBare : Grammar.ExprSlot, source));
  if (!tokens.accept(ExprToken.Marker) && !options.bare) return parseText(tokens, options);
  if (tokens.is(ExprToken.End)) tokens.report(messages.emptyExpression({ start: 0, end: source.length }));
  return typed(source, parseExpression(tokens, options, false));
}

function typed(source: string, { tree: expr, faults }: Parsed<Expr>): Parsed<ExprSlot> {
  return { tree: { kind: "expression", expr, source, span: expr.span }, faults };
}

function unreadable(fault: Fault): Parsed<Expr> {
  return { tree: missing(fault.span), faults: [fault] };
}

function parseText(tokens: ExprTokens, options: ExprParseOptions): Parsed<ExprSlot> {
  const parts: (string | Expr)[] = [];
  const faults: Fault[] = [];
  while (!tokens.is(ExprToken.End) && faults.length <= options.limits.diagnostics) {
    if (tokens.is(ExprToken.Text)) {
      parts.push(tokens.takeToken().text.replaceAll("$$", "$"));
      continue;
    }
    const block = parseBlock(tokens, options);
    parts.push(block.tree);
    faults.push(...block.faults);
  }
  const { source } = tokens;
  const whole = { source, span: { start: 0, end: source.length } };
  const isLiteral = parts.every((part) => typeof part === "string");
  return {
    tree: isLiteral ? { kind: "literal", text: parts.join(""), ...whole } : { kind: "interpolation", parts, ...whole },
    faults,
  };
}

/** Leaves the tokens after the block, whatever is wrong with it. */
function parseBlock(tokens: ExprTokens, options: ExprParseOptions): Parsed<Expr> {
  const open = tokens.take();
  tokens.fault = undefined;
  if (tokens.is(ExprToken.BlockClose)) tokens.report(messages.emptyBlock({ start: open.start, end: tokens.end }));
  const parsed = parseExpression(tokens, options, true);
  const [fault] = parsed.faults;
  if (tokens.accept(ExprToken.BlockClose)) {
    const block = tokens.since(open.start);
    const text = fault ? tokens.source.slice(block.start, block.end) : "";
    return /^\$\{\{[^:]*\}\}$/.test(text) ? unreadable(messages.doubledBraces(block, text)) : parsed;
  }
  // A string that is never closed takes in the `}`.
  if (fault && /["'`]/.test(tokens.source[fault.span.start] ?? "") && fault.span.end === tokens.takenEnd) return parsed;
  return { tree: missing(parsed.tree.span, [parsed.tree]), faults: [messages.unclosedBlock(open)] };
}

/** Reads up to the end of the block or the slot. */
function parseExpression(tokens: ExprTokens, options: ExprParseOptions, inBlock: boolean): Parsed<Expr> {
  const { limits, setting = "compile" } = options;
  try {
    const expr = new ExprGrammar(tokens, limits, setting, inBlock).whole();
    if (heightOf(expr) > Math.max(1, maxTreeHeight(limits))) {
      const what = `a chain of more than ${maxTreeHeight(limits)} operations`;
      return unreadable({ ...limitExceeded("sourceDepth", limits, what), span: expr.at });
    }
    const faults = tokens.fault ? [tokens.fault] : callFaults(expr, setting).slice(0, limits.diagnostics + 1);
    // The type of an expression that is half written says nothing about the one that its author means.
    return { tree: faults.length === 0 ? expr : missing(expr.span, [expr]), faults };
  } catch (error) {
    if (!(error instanceof SourceOverLimit)) throw error;
    while (!tokens.atEnd()) tokens.advance();
    return unreadable(error.fault);
  }
}
