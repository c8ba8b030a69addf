import { expect } from "vitest";
import { compile, SlotwiseError } from "../../src/index.ts";

export function template(source, engine, options = {}) {
  const program = compile(source, { syntax: "template", engine, ...options });
  expect(program.engine).toBe(engine);
  return program;
}

/** The diagnostics that a call throws, each with the text that it marks in a one-line source. */
export function faultsOf(source, run) {
  try {
    run();
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    return error.diagnostics.map((found) => ({ ...found, marks: source.slice(found.column - 1, found.endColumn - 1) }));
  }
  return [];
}

export const compileFaults = (source, engine, options = {}) =>
  faultsOf(source, () => template(source, engine, options));
