// What can be told from the tokens alone: how deep they nest, and what to say where the parser stopped.

import type { Fault } from "../../source/diagnostic.ts";
import type { Limits } from "../../source/limits.ts";
import { spanOf } from "../faults.ts";
import type { Refusal } from "./library.ts";
import { endsOperand, type Token } from "./mask.ts";
import * as messages from "./messages.ts";

const opens = (token: Token): boolean => token.kind === "symbol" && "([{".includes(token.text);
const closes = (token: Token): boolean => token.kind === "symbol" && ")]}".includes(token.text);

/** Brackets nest, and so do prefix operators, on which the library recurses without a bound of its own. */
export function nestingFault(tokens: readonly Token[], limits: Limits): Fault | undefined {
  const outer: [floor: number, depth: number][] = [];
  let floor = 0;
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    if (opens(token)) {
      outer.push([floor, depth]);
      floor = ++depth;
    } else if (closes(token)) [floor, depth] = outer.pop() ?? [0, 0];
    else if (token.text === "!" || (token.text === "-" && !endsOperand(tokens[index - 1]))) depth++;
    else if (token.text !== "." && !endsOperand(token)) depth = floor;
    if (depth > limits.sourceDepth) return messages.tooDeep(spanOf(token), limits);
  }
  return undefined;
}

export function refusalFault({ code, span }: Refusal, tokens: readonly Token[], limits: Limits): Fault {
  const braces = tokens.find((token, index) => token.text === "{" && startsTemplate(token, tokens[index + 1]));
  if (braces) return messages.templateInCondition({ start: braces.start, end: braces.end + 1 });
  if (/escape|surrogate/.test(code)) return messages.badEscape(span);

  const isUnclosed = /unterminated|newline/.test(code);
  const index = isUnclosed
    ? tokens.findLastIndex((token) => token.kind === "string" && token.start <= span.start)
    : tokens.findIndex((token) => token.end > span.start);
  if (index < 0) return endFault(tokens);
  const [previous, token] = [tokens[index - 1], tokens[index]];
  if (isUnclosed) return messages.unclosedString(spanOf(token));
  if (code === "limit_exceeded") return messages.chainTooLong(spanOf(token), limits);
  return messages.unexpectedToken(spanOf(token), token.text, previous?.text, !endsOperand(previous));
}

function startsTemplate(brace: Token, next: Token | undefined): boolean {
  return next?.text === "{" && next.start === brace.end;
}

function endFault(tokens: readonly Token[]): Fault {
  const last = tokens[tokens.length - 1];
  const open: Token[] = [];
  for (const token of tokens) {
    if (opens(token)) open.push(token);
    else if (closes(token)) open.pop();
  }
  const unclosed = endsOperand(last) ? open.pop() : undefined;
  if (unclosed) return messages.unclosedBracket(spanOf(unclosed), unclosed.text);
  return messages.unexpectedEnd(spanOf(last), last.text);
}
