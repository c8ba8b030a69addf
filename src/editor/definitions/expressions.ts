// Where a process's expression names a task or an input without reading it.

import { parseExpr } from "../../languages/expr/parse.ts";
import type { Expr, ExprOf } from "../../languages/expr/tree.ts";
import type { NameUse } from "../../languages/name-use.ts";
import { tokenizerFor } from "../../program/engine-choice.ts";
import type { Limits } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";

const KEY_BEFORE_VALUE = /(?:\w+|"[^"]*"|'[^']*')(?=\s*:[\s(]*$)/;
const KEY_REACH = 200;

/** The keys of the objects that an expression builds as a child's input, or as a list of inputs. */
export function keysSentBy(source: string, limits: Limits): { key: string; span: Span }[] {
  const { tree } = parseExpr(source, { tokenizer: tokenizerFor("auto"), limits, setting: "process" });
  return (tree.kind === "expression" ? objectsGivenBy(tree.expr) : []).flatMap(({ entries, span }) =>
    entries.flatMap(([key, value], index) => {
      const from = Math.max(entries[index - 1]?.[1].span.end ?? span.start, value.span.start - KEY_REACH);
      const written = KEY_BEFORE_VALUE.exec(source.slice(from, value.span.start));
      return written
        ? { key, span: { start: from + written.index, end: from + written.index + written[0].length } }
        : [];
    }),
  );
}

function objectsGivenBy(expr: Expr): ExprOf<"object">[] {
  if (expr.kind === "object") return [expr];
  if (expr.kind === "array") return expr.items.flatMap(objectsGivenBy);
  if (expr.kind === "conditional") return [expr.yes, expr.no].flatMap(objectsGivenBy);
  if (expr.kind === "binary" && expr.operator === "??") return [expr.left, expr.right].flatMap(objectsGivenBy);
  const lambda = expr.kind === "call" && expr.name === "map" ? expr.args.at(-1) : undefined;
  return lambda?.kind === "lambda" ? objectsGivenBy(lambda.body) : [];
}

/** The strings that are compared with `error.task` or `last_error.task`, which holds an id. */
export function comparedWithFailedTask(source: string, names: readonly NameUse[]): Span[] {
  const reads = names.filter((use) => "parent" in use && /^(?:last_)?error,task$/.test(String(use.path)));
  const isBeside = (literal: Span, read: Span): boolean =>
    literal.start > read.start
      ? /^\]?\s*[=!]=\s*$/.test(source.slice(read.end, literal.start))
      : /^\s*[=!]=\s*(?:last_)?error\??[.[]$/.test(source.slice(literal.end, read.start));
  return names
    .filter(({ kind, span }) => kind === "compared" && /["']/.test(source[span.start] ?? ""))
    .map(({ span }) => span)
    .filter((literal) => reads.some(({ span }) => isBeside(literal, span)));
}
