import { readFileSync } from "node:fs";
import Big from "decimal.js";
import { expect } from "vitest";
import { compile, load, SlotwiseError } from "../../src/index.ts";

export const engines = ["wasm", "ts"];

export function readLines(url) {
  return readFileSync(url, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export const readCases = (name) => readLines(new URL(`../cases/${name}.jsonl`, import.meta.url));

const TOKEN = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** JSON as a value to compare, without slotwise's own reader: each number is tagged, and respelt by `spell`. */
export function tagged(json, spell = (text) => text) {
  return JSON.parse(json.replace(TOKEN, (token) => (token[0] === '"' ? token : `{"#":"${spell(token)}"}`)));
}

export const byValue = (json) => tagged(json, (text) => new Big(text).toString());

/** What a call gives, or the phase and code of the SlotwiseError that it throws. */
export function outcome(run) {
  try {
    return { value: run() };
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    if (error.phase === "evaluate") expect(error.diagnostics.filter(({ help }) => !help)).toEqual([]);
    return { phase: error.phase, code: error.code };
  }
}

/** The SlotwiseError that a call must throw. */
export function failureOf(run) {
  try {
    run();
  } catch (error) {
    if (error instanceof SlotwiseError) return error;
    throw error;
  }
  throw new Error("the call did not fail");
}

/** Checks one evaluation case, and that the engine asked for is the one that ran. */
export function expectCase({ syntax, source, schema, context, result, error, code }, engine) {
  const got = outcome(() => {
    const program = compile(source, { syntax, schema, engine });
    expect(program.engine).toBe(engine);
    return program.evaluateJson(context);
  });
  if (error === "any") expect(got.phase).toBeDefined();
  else if (error) expect(got).toMatchObject({ phase: error });
  else expect(got.phase ? got : byValue(got.value)).toEqual(byValue(result));
  if (code) expect(got.code).toBe(code);
}

/** Checks one lint case: a valid one has no error, and an invalid one has exactly one. */
export function expectLintCase({ files, valid, code, line, warning, no_warning, clean }, engine) {
  const { diagnostics } = load(files, { engine });
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const codes = diagnostics.map((found) => found.code);
  expect(errors).toMatchObject(valid ? [] : [{ code, line }]);
  if (warning) expect(codes).toContain(warning);
  if (no_warning) expect(codes).not.toContain(no_warning);
  if (clean) expect(diagnostics).toEqual([]);
}
