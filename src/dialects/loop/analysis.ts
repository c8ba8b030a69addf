import { tokenizerFor } from "../../program/engine-choice.ts";
import { Budget } from "../../source/budget.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { cached } from "../cached.ts";
import type { DialectOptions } from "../definition.ts";
import type { YamlField } from "../field.ts";
import { declaredOutput } from "./check/declared-outputs.ts";
import { type CheckedLoopSlot, LoopSlotChecker } from "./check/slot-checker.ts";
import { solveOutputs } from "./check/solve.ts";
import { checkMapping } from "./check/starts.ts";
import { ToolTypes } from "./check/tool-types.ts";
import type { Graph, LoopModel, LoopNode } from "./model.ts";
import { findParts, type Parts, type SlotPart } from "./parts.ts";
import { checkToolCalls } from "./publishing/arguments.ts";
import { readLoop } from "./read/document.ts";
import { checkPublishing } from "./rules/publishing.ts";
import { Namespace } from "./scope/namespace.ts";
import { Outputs } from "./scope/outputs.ts";

/** All that is known of one Loop. Making it reports every fault: of structure, then of schemas, then of slots. */
export class Analysis {
  readonly model: LoopModel;
  readonly parts: Parts;
  readonly outputs = new Outputs();
  readonly #checked = new Map<SlotPart, CheckedLoopSlot>();

  constructor(
    root: YamlField,
    readonly options: DialectOptions,
  ) {
    const budget = new Budget(options.limits, "compile");
    this.model = readLoop(root, options.tools);
    this.parts = findParts(this.model);
    const tools = new ToolTypes(options.tools, budget);
    const declared = (node: LoopNode) => declaredOutput(node, this.model, tools, budget);
    solveOutputs(this.parts.tops, declared, this.checker(budget), this.outputs);
    // The solver's checker has cached types that were not yet solved, so the report takes a new one.
    this.#report(this.checker(budget));
    checkPublishing(this.model, this.outputs);
    if (options.tools.size > 0) checkToolCalls(this, tools, budget);
  }

  checker(budget = new Budget(this.options.limits, "compile")): LoopSlotChecker {
    const { engine, limits } = this.options;
    const namespace = new Namespace(this.model, this.outputs, budget);
    return new LoopSlotChecker(namespace, { tokenizer: tokenizerFor(engine), limits }, budget);
  }

  /**
   * Each slot is checked on loading, unless the Loop had so many faults that the check gave up. Then it is checked
   * here.
   */
  checked(slot: SlotPart, checker?: LoopSlotChecker): CheckedLoopSlot {
    return cached(this.#checked, slot, () => (checker ?? this.checker()).check(slot));
  }

  #report(checker: LoopSlotChecker): void {
    const { reporter } = this.model.root;
    for (const start of this.model.starts) checkMapping(start, this.model, checker.namespace.places.suggester);
    const warnedOutputs = new Map<Graph, Set<string>>();
    for (const part of this.parts.slots) {
      if (reporter.isFull && !reporter.canEvaluate) return;
      // A schedule may have no mapping at all, which is its one fault.
      if (part.owner.start?.kind === "schedule") continue;
      // An undeclared output is marked at its first read only.
      const warned = cached(warnedOutputs, part.owner.graph, () => new Set());
      const isNew = ({ code, message }: Fault) =>
        code !== "output_undeclared" || (!warned.has(message) && warned.add(message));
      reporter.reportInSlot(part.slot.text, this.checked(part, checker).faults.filter(isNew));
    }
  }
}
