import { isDeepStrictEqual } from "node:util";
import { canonical, isCompact, textOf } from "./reference.js";

export const ENGINES = ["wasm", "ts"];

/** A rule that did not hold. The message names the rule, and so is the same for every finding of one kind. */
export class Breach extends Error {
  constructor(rule, details) {
    super(rule);
    this.details = details;
  }
}

export function hold(rule, holds, details) {
  if (!holds) throw new Breach(rule, details);
}

export function holdEqual(rule, got, expected) {
  hold(rule, isDeepStrictEqual(got, expected), { got, expected });
}

/** `{ value }`, or all that a SlotwiseError says. Anything else that is thrown is a finding. */
export function outcome({ SlotwiseError }, run) {
  try {
    return { value: run() };
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    return failure(error);
  }
}

export function failure({ phase, code, diagnostics }) {
  return { phase, code, diagnostics };
}

/** A result, as text or bytes, in a form that compares across engines: they may escape a string differently. */
export function resultOf(output) {
  const json = typeof output === "string" ? output : textOf(output);
  const value = json?.isWellFormed() ? canonical(json) : undefined;
  hold("a result is compact, well-formed JSON", value !== undefined && isCompact(json), { output });
  return value;
}

export function holdWithin(text, diagnostics) {
  const lines = text.split("\n");
  const exists = (line, column) => column >= 1 && column <= lines[line - 1]?.length + 1;
  for (const diagnostic of diagnostics) {
    const { line, column, endLine, endColumn } = diagnostic;
    const isForward = endLine > line || (endLine === line && endColumn >= column);
    hold(
      "a diagnostic lies in its source",
      exists(line, column) && exists(endLine, endColumn) && isForward,
      diagnostic,
    );
  }
}
