import { tokenizerFor } from "../../program/program.ts";
import { Budget } from "../../source/budget.ts";
import type { DialectOptions } from "../definition.ts";
import type { YamlField } from "../field.ts";
import { withinLimits } from "../within-limits.ts";
import { Analysis } from "./check/analysis.ts";
import { checkCalls, type ProcessSet } from "./check/children.ts";
import { createProcess, type Process } from "./process.ts";
import { readProcess } from "./read/process.ts";

/** Reads and checks documents as one set, in which children are found by name. Faults go to each root's reporter. */
export function loadProcesses(roots: readonly YamlField[], options: DialectOptions): Process[] {
  const { limits, engine, unreadable } = options;
  const budget = new Budget(limits, "compile");
  const parsing = { tokenizer: tokenizerFor(engine), limits };
  const models = roots.map((root) => readProcess(root, parsing, budget));
  const byName = new Map<string, Analysis>();
  const analyses = models.map((model) => new Analysis(model, (name) => byName.get(name)?.model, budget));
  for (const analysis of analyses) {
    const { name } = analysis.model;
    if (name !== "" && !byName.has(name) && !unreadable.has(name)) byName.set(name, analysis);
  }
  // A process that is too costly to check is invalid, and still answers queries as far as inference got.
  for (const analysis of analyses) withinLimits(analysis.model.field, () => analysis.check());
  const set: ProcessSet = { byName, unreadable, missing: new Map() };
  for (const analysis of analyses) withinLimits(analysis.model.field, () => checkCalls(analysis, set));
  return analyses.map((analysis) => createProcess(analysis, options));
}
