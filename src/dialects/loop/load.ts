import type { Program } from "../../program/program.ts";
import { Budget } from "../../source/budget.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import { once } from "../../source/once.ts";
import { summary } from "../../types/summary.ts";
import { schemaOfType } from "../../types/to-schema.ts";
import { isObject } from "../../value/kind.ts";
import type { JsonObject } from "../../value/value.ts";
import { cached } from "../cached.ts";
import type { AddressSummary, DialectOptions, Question, Slot } from "../definition.ts";
import { publicSlot, type YamlField } from "../field.ts";
import { type MaskedProgram, maskedProgram, reads } from "../masking/masked-program.ts";
import { Programs } from "../programs.ts";
import { schemasByAddress } from "../type-queries.ts";
import { withinLimits } from "../within-limits.ts";
import { indexParts } from "./addresses.ts";
import { Analysis } from "./analysis.ts";
import { copyObject, HostCall } from "./host/call.ts";
import { isSensitiveKey } from "./host/credentials.ts";
import { decide } from "./host/decide.ts";
import { renderEffects, renderInEffect } from "./host/effects.ts";
import { doorbell, wake } from "./host/events.ts";
import { effectiveInputs } from "./host/inputs.ts";
import { lanes } from "./host/lanes.ts";
import { materialize, materializeNode } from "./host/materialize.ts";
import { inputMasker } from "./host/redact.ts";
import { resolveStart } from "./host/start.ts";
import { defaultsOf, withInputs } from "./input-defaults.ts";
import type {
  Arrival,
  Decision,
  EffectOptions,
  InputDefaults,
  Lane,
  Loop,
  Materialized,
  RenderedEffect,
} from "./loop.ts";
import { lowerAddress, lowerPart } from "./lower.ts";
import type { LoopPart } from "./parts.ts";
import { checkChildren } from "./publishing/arguments.ts";
import { Query } from "./queries.ts";
import { Suggester } from "./suggester.ts";

/** Checks documents as one set of Loops, in which a name means the first that has it. Faults go to each root's reporter. */
export function loadLoops(roots: readonly YamlField[], options: DialectOptions): Loop[] {
  const analyses = roots.flatMap((root) => withinLimits(root, () => new Analysis(root, options)) ?? []);
  const byName = new Map<string, Analysis>();
  for (const analysis of analyses) if (analysis.model.name !== "") cached(byName, analysis.model.name, () => analysis);
  const names = (analyses.length > 0 && options.allNames?.("loop")) || [...byName.keys()];
  const set = { byName, names, unreadable: options.unreadable, suggester: new Suggester() };
  for (const analysis of analyses) {
    withinLimits(analysis.model.root, () => checkChildren(analysis, set, new Budget(options.limits, "compile")));
  }
  return analyses.map((analysis) => new LoadedLoop(analysis));
}

class LoadedLoop implements Loop {
  readonly dialect = "loop";
  readonly name: string;
  readonly file: string;
  readonly #analysis: Analysis;
  readonly #programs: Programs<LoopPart>;
  readonly #addresses = once(() => indexParts(this.#analysis.parts.tops));
  readonly #slots = once(() =>
    this.#analysis.parts.slots.map(({ slot }) =>
      publicSlot(slot.text, slot.surface === "condition" ? "cel" : "template"),
    ),
  );

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
    this.#programs = new Programs(analysis.options, (part) => lowerPart(part, analysis));
    this.name = analysis.model.name;
    this.file = analysis.model.root.reporter.file.name ?? "";
  }

  get analysis(): Analysis {
    return this.#analysis;
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.#analysis.model.root.reporter.diagnostics;
  }

  get slots(): readonly Slot[] {
    return this.#slots();
  }

  get definition(): JsonObject {
    const { model, options } = this.#analysis;
    return copyObject(model.root.value(), new Budget(options.limits));
  }

  compile(address: string): Program {
    this.#analysis.model.root.reporter.refuseIfInvalid();
    return this.#programs.program(address, () => lowerAddress(this.#addresses().at(address), this.#analysis));
  }

  masking(address: string): MaskedProgram | undefined {
    const { model, options } = this.#analysis;
    const defaults = defaultsOf(model);
    if (this.#call().addresses.at(address).scope === "effect") {
      return (context) => renderInEffect(this.#call(), address, withInputs(context, defaults));
    }
    const program = this.compile(address);
    if (!model.inputs.names.some((name) => isSensitiveKey(name) && reads(program, "inputs", name))) return undefined;
    return maskedProgram(program, options.limits, (context) => {
      const roots = withInputs(context, defaults);
      return inputMasker((isObject(roots) && roots.inputs) || {}, new Budget(options.limits));
    });
  }

  typeAt(address: string, expression?: string): JsonObject {
    const query = this.#query();
    const type = expression === undefined ? query.typeAt(address) : query.expressionAt(address, expression);
    return schemaOfType(type, query.checker.budget);
  }

  contextAt(address: string, expression?: string): JsonObject {
    if (expression !== undefined) return this.typeAt(address, expression);
    const query = this.#query();
    return schemaOfType(query.contextAt(address), query.checker.budget);
  }

  summaries(question: Question): readonly AddressSummary[] {
    return this.#query()
      .listing(question)
      .map(([address, type]) => ({ address, summary: summary(type) }));
  }

  schemas(question: Question): JsonObject {
    const query = this.#query();
    return schemasByAddress(query.listing(question), query.checker.budget);
  }

  effectiveInputs(values?: object, defaults?: InputDefaults): JsonObject {
    const call = this.#call();
    return call.result(effectiveInputs(call, values, defaults));
  }

  materialize(values?: object, defaults?: InputDefaults): Materialized {
    return materialize(this.#call(), values, defaults);
  }

  materializeNode(id: string, context: object): JsonObject {
    return materializeNode(this.#call(), id, context);
  }

  lanes(id: string, context: object): Lane[] {
    return lanes(this.#call(), id, context);
  }

  renderEffects(address: string, context: object, options?: EffectOptions): RenderedEffect[] {
    return renderEffects(this.#call(), address, context, options);
  }

  doorbell(id: string, arrival: Arrival): boolean {
    return doorbell(this.#call(), id, arrival);
  }

  wake(id: string, arrival: Arrival): Decision {
    return wake(this.#call(), id, arrival);
  }

  resolveStart(kindOrIndex: string | number, payload?: unknown): JsonObject {
    return resolveStart(this.#call(), kindOrIndex, payload);
  }

  decide(address: `${string}.routes`, context: object): Decision<string>;
  decide(address: string, context: object): Decision;
  decide(address: string, context: object): Decision<boolean | string> {
    return decide(this.#call(), address, context);
  }

  #query(): Query {
    return new Query(this.#analysis, this.#addresses());
  }

  #call(): HostCall {
    return new HostCall(this.#analysis, this.#addresses(), this.#programs);
  }
}
