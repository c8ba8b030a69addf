import { type EngineChoice, type Program, SlotwiseError } from "slotwise";
import type { Draft, Race } from "../protocol.ts";
import { contextOf, environmentOf, rulesOf, slotAtCursor, workspaceOf } from "./draft.ts";
import { compacted } from "./json-text.ts";

const ROUNDS = 9;
const WARM_UP_ROUNDS = 3;
/** Browsers blur their clocks, so a round must last long enough to be timed. */
const ROUND_MS = 60;
const MAX_BATCH_BYTES = 1024 * 1024;

type Contestant = Pick<Program, "engine" | "evaluateLines">;

/** Runs the source on each engine over the same NDJSON, made of copies of the context. The engines take turns. */
export function race(draft: Draft): Race {
  const { program: ts, context } = prepare(draft, "ts");
  const wasm = wasmProgramOf(draft);
  const programs = typeof wasm === "string" ? [ts] : [wasm, ts];
  const { input, records } = batchFor(ts, `${compacted(context)}\n`);
  requireAgreement(programs.map((program) => program.evaluateLines(input)));

  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () =>
    programs.map((program) => records * batchesPerSecond(program, input)),
  ).slice(WARM_UP_ROUNDS);
  return {
    records,
    runners: programs.map(({ engine }, lane) => ({ engine, rates: rounds.map((rates) => rates[lane]) })),
    withoutWasm: typeof wasm === "string" ? wasm : undefined,
  };
}

function prepare(draft: Draft, engine: EngineChoice): { program: Contestant; context: string } {
  if (draft.mode === "definition") {
    const chosen = slotAtCursor(workspaceOf(draft, engine), draft);
    if (!chosen) throw new Error("the definition has no slot to run");
    return { program: chosen.definition.compile(chosen.slot.address), context: contextOf(draft, chosen.definition) };
  }
  const environment = environmentOf(draft, engine);
  const context = contextOf(draft);
  if (draft.mode !== "rules") return { program: environment.compile(draft.source, { syntax: draft.mode }), context };
  const rules = rulesOf(draft, environment);
  return { program: { engine: rules.engine, evaluateLines: (lines) => rules.matchLines(lines) }, context };
}

/** The program, or why there is none. */
function wasmProgramOf(draft: Draft): Contestant | string {
  try {
    const { program } = prepare(draft, "wasm");
    return program.engine === "wasm" ? program : "this slot needs something that only the TypeScript engine has";
  } catch (error) {
    if (!(error instanceof SlotwiseError) || error.code !== "wasm_unavailable") throw error;
    return "WebAssembly is unavailable in this browser or under this page's policy";
  }
}

/** Doubles the batch until it is large or slow, so that a heavy slot gets few records. */
function batchFor(program: Contestant, line: string): { input: Uint8Array; records: number } {
  // The first call also builds the engine, and would make any slot look heavy.
  program.evaluateLines(new TextEncoder().encode(line));
  for (let records = 1; ; records *= 2) {
    const input = new TextEncoder().encode(line.repeat(records));
    const start = performance.now();
    const output = program.evaluateLines(input);
    const isLarge = 2 * Math.max(input.length, output.length) > MAX_BATCH_BYTES;
    if (isLarge || performance.now() - start > ROUND_MS) return { input, records };
  }
}

function requireAgreement([first, ...others]: readonly Uint8Array[]): void {
  const agrees = (other: Uint8Array): boolean =>
    other.length === first.length && other.every((byte, at) => byte === first[at]);
  if (!others.every(agrees)) throw new Error("the engines gave different results, which is a fault in slotwise");
}

function batchesPerSecond(program: Contestant, input: Uint8Array): number {
  const start = performance.now();
  for (let batches = 1; ; batches++) {
    program.evaluateLines(input);
    const elapsed = performance.now() - start;
    if (elapsed >= ROUND_MS) return (1000 * batches) / elapsed;
  }
}
