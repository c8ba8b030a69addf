import { ExprToken } from "../../../assembly/shared/expr-tokenizer.ts";
import { Grammar } from "../../../bindings/tokenizer.ts";
import type { Setting } from "../../ir/functions/row.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { limitExceeded, maxTreeHeight } from "../../source/limits.ts";
import type { Parsed, ParseOptions } from "../front-end.ts";
import { callFaults } from "./calls.ts";
import { ExprGrammar } from "./grammar.ts";
import * as messages from "./syntax-messages.ts";
import { SyntaxStop, Tokens } from "./tokens.ts";
import type { Expr, ExprSlot } from "./tree.ts";
import { heightOf } from "./walk.ts";

export interface ExprParseOptions extends ParseOptions {
  /** The text is a condition: an expression with or without `$:`. */
  readonly bare?: boolean;
  /** Decides which functions exist. `compile` if left out. */
  readonly setting?: Setting;
}

/** Reports the first fault of each expression in the slot. */
export function parseExpr(source: string, options: ExprParseOptions): Parsed<ExprSlot> {
  if (source.length > options.limits.sourceLength) {
    const problem = limitExceeded("sourceLength", options.limits, "the length of this slot");
    return { faults: [{ ...problem, span: { start: 0, end: 1 } }] };
  }
  const tokens = new Tokens(source, options.tokenizer(options.bare ? Grammar.ExprBare : Grammar.ExprSlot, source));
  return options.bare || tokens.is(ExprToken.Marker)
    ? parseTyped(source, tokens, options)
    : parseText(source, tokens, options);
}

function parseTyped(source: string, tokens: Tokens, options: ExprParseOptions): Parsed<ExprSlot> {
  if (tokens.is(ExprToken.Marker)) tokens.take();
  if (tokens.is(ExprToken.End)) return { faults: [messages.emptyExpression({ start: 0, end: source.length })] };
  const expr = parseUntil(ExprToken.End, tokens, options);
  if ("code" in expr) return { faults: [expr] };
  return { tree: { kind: "expression", expr, source, span: expr.span }, faults: [] };
}

function parseText(source: string, tokens: Tokens, options: ExprParseOptions): Parsed<ExprSlot> {
  const parts: (string | Expr)[] = [];
  const faults: Fault[] = [];
  while (!tokens.is(ExprToken.End) && faults.length <= options.limits.diagnostics) {
    const part = tokens.is(ExprToken.Text) ? tokens.take().text.replaceAll("$$", "$") : parseBlock(tokens, options);
    if (typeof part !== "string" && "code" in part) faults.push(part);
    else parts.push(part);
  }
  if (faults.length > 0) return { faults };
  const whole = { source, span: { start: 0, end: source.length } };
  if (parts.every((part) => typeof part === "string"))
    return { tree: { kind: "literal", text: parts.join(""), ...whole }, faults };
  return { tree: { kind: "interpolation", parts, ...whole }, faults };
}

/** Leaves the tokens after the block, whatever is wrong with it. */
function parseBlock(tokens: Tokens, options: ExprParseOptions): Expr | Fault {
  const open = tokens.take();
  if (tokens.is(ExprToken.BlockClose)) return messages.emptyBlock({ start: open.start, end: tokens.take().end });
  const parsed = parseUntil(ExprToken.BlockClose, tokens, options);
  const stoppedInString = tokens.is(ExprToken.UnclosedString);
  while (!tokens.is(ExprToken.BlockClose) && !tokens.is(ExprToken.End)) tokens.take();
  if (tokens.is(ExprToken.End)) return stoppedInString ? parsed : messages.unclosedBlock(open);
  tokens.take();
  return parsed;
}

function parseUntil(last: ExprToken, tokens: Tokens, { limits, setting = "compile" }: ExprParseOptions): Expr | Fault {
  try {
    const expr = new ExprGrammar(tokens, limits).expression();
    if (!tokens.is(last)) return messages.expectedEnd(tokens.current, last === ExprToken.BlockClose);
    if (heightOf(expr) <= Math.max(1, maxTreeHeight(limits))) return callFaults(expr, setting)[0] ?? expr;
    const what = `a chain of more than ${maxTreeHeight(limits)} operations`;
    return { ...limitExceeded("sourceDepth", limits, what), span: expr.at };
  } catch (error) {
    if (error instanceof SyntaxStop) return error.fault;
    throw error;
  }
}
