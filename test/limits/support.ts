import { expect } from "vitest";
import { compile } from "../../src/index.ts";

export const ENGINES = ["wasm", "ts"];

export function compileOn(engine, source, options = {}) {
  const program = compile(source, { ...options, engine });
  expect(program.engine).toBe(engine);
  return program;
}

/** What a diagnostic for this limit must say. */
export const refusal = (name, value) => ({
  code: "limit_exceeded",
  message: expect.stringContaining(`(limits.${name} is ${value})`),
  help: expect.stringContaining(`limits.${name}`),
});

export const encode = (text) => new TextEncoder().encode(text);
export const decode = (bytes) => new TextDecoder().decode(bytes);
