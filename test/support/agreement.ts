import { expect } from "vitest";
import { compile, SlotwiseError } from "../../src/index.ts";
import { tagged } from "./cases.ts";

/** The result with its numbers as spelt, or everything that the error says. */
function answer(source, options, engine, json) {
  try {
    const program = compile(source, { ...options, engine });
    expect(program.engine).toBe(engine);
    return { value: tagged(program.evaluateJson(json)) };
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    return { phase: error.phase, code: error.code, message: error.message };
  }
}

/** Gives the answer that both engines gave. */
export function expectAgreement(source, json, options = {}) {
  const core = answer(source, options, "wasm", json);
  expect(core).toEqual(answer(source, options, "ts", json));
  return core;
}
