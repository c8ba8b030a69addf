import { tokenizerFor } from "../../program/engine-choice.ts";
import { Budget } from "../../source/budget.ts";
import { cached } from "../cached.ts";
import type { DialectOptions } from "../definition.ts";
import { postOrder } from "../digraph.ts";
import type { YamlField } from "../field.ts";
import { withinLimits } from "../within-limits.ts";
import { ProcessAnalysis } from "./check/analysis.ts";
import { checkCalls, type ProcessSet } from "./check/children.ts";
import { createProcess, type Process } from "./process.ts";
import { readProcess } from "./read/process.ts";
import { type ChildContract, contractOf } from "./sources/child-contract.ts";
import { expandDirectives } from "./sources/expand.ts";
import { childrenOf, type ProcessSource } from "./sources/source.ts";

/**
 * Reads and checks documents as one set, in which children are found by name. Faults go to each root's reporter. The
 * `$process` directives must form no cycle.
 */
export function loadProcesses(sources: readonly ProcessSource[], options: DialectOptions): Process[] {
  const { limits, engine, unreadable } = options;
  const budget = new Budget(limits, "compile");
  const parsing = { tokenizer: tokenizerFor(engine), limits };
  const byName = new Map<string, ProcessAnalysis>();
  const analysisOf = new Map<YamlField, ProcessAnalysis>();
  const contracts = new Map<YamlField, ChildContract>();
  const contractAt = (root: YamlField): ChildContract => cached(contracts, root, () => contractOf(analyse(root)));
  const sourceOf = new Map(sources.map((source) => [source.root, source]));
  const sourceAt = (root: YamlField): ProcessSource => sourceOf.get(root) ?? { root, directives: new Map() };
  const analyse = (root: YamlField): ProcessAnalysis =>
    cached(analysisOf, root, () => {
      const model = readProcess(expandDirectives(sourceAt(root), contractAt), parsing, budget);
      return new ProcessAnalysis(model, (name) => byName.get(name)?.model, budget);
    });

  // A child comes before each process that takes its types.
  const childrenFirst = postOrder([...sourceOf.keys()], (root) => childrenOf(sourceAt(root))).map(analyse);
  const analyses = sources.map(({ root }) => analyse(root));
  for (const analysis of analyses) {
    const { name } = analysis.model;
    if (name !== "" && !byName.has(name) && !unreadable.has(name)) byName.set(name, analysis);
  }
  // A process that is too costly to check is invalid, and still answers queries as far as inference got.
  for (const analysis of childrenFirst) withinLimits(analysis.model.field, () => analysis.check());
  const names = (): readonly string[] => options.allNames?.("process") ?? [...byName.keys()];
  const set: ProcessSet = { byName, names, unreadable, missing: new Map() };
  for (const analysis of analyses) withinLimits(analysis.model.field, () => checkCalls(analysis, set));
  return sources.map(({ root }) => createProcess(analyse(root), root, options));
}
