// From a rule as it was written to its terms and its output.

import type { Ir } from "../../ir/nodes.ts";
import type { RuleParts } from "../../ir/rules/plan.ts";
import type { Subjects } from "../../ir/rules/subjects.ts";
import { type RuleTerm, ruleTermsOf, type Test } from "../../ir/rules/terms.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import { problemError, SlotwiseError } from "../../source/error.ts";
import type { Limits } from "../../source/limits.ts";
import { checkOptions } from "../../source/options.ts";
import { looseSlot, type SlotText } from "../../source/span.ts";
import { writeJson } from "../../value/json-writer.ts";
import type { Shape } from "../../value/shape.ts";
import { withinStack } from "../../value/walk.ts";
import { readConstants } from "../names.ts";
import { SYNTAXES, type Syntax } from "../options.ts";
import { shapeOfSource } from "../source-shape.ts";
import type { Translation, Translator } from "../translator.ts";
import { NOT_A_RULE } from "./messages.ts";
import type { RuleWithOptions } from "./types.ts";

/** A rule's slots, which know where they were written. */
export interface RuleSource {
  readonly when: SlotText;
  readonly output?: Shape<SlotText>;
  readonly syntax?: Syntax;
  /** A private copy, since a rule is compiled again to explain its errors and must then see the same constants. */
  readonly constants?: object;
}

/** Its IR is not kept: that would take several times the memory of all the rest. */
export interface CompiledRule extends RuleParts {
  readonly source: RuleSource;
  readonly warnings: readonly Diagnostic[];
  /** In proportion to the memory that it takes. */
  readonly weight: number;
}

const RULE_OPTIONS = { when: "any", output: "any", syntax: SYNTAXES, constants: "object" } as const;
const NO_WARNINGS: readonly Diagnostic[] = [];
/** What a rule takes apart from its text, in characters of text. */
const FIXED_WEIGHT = 32;

export function sourceOfRule(rule: unknown, { limits, root }: Translator): RuleSource {
  if (typeof rule === "string") return { when: looseSlot(rule) };
  const { when, output, syntax, constants }: Partial<RuleWithOptions> = typeof rule === "object" && rule ? rule : {};
  if (typeof rule === "object" && rule && !Array.isArray(rule))
    checkOptions<Partial<RuleWithOptions>>("a rule", rule, RULE_OPTIONS);
  if (typeof when !== "string") throw problemError("compile", NOT_A_RULE);
  return {
    when: looseSlot(when),
    output: output === undefined ? undefined : shapeOfSource(output, limits),
    syntax,
    constants: constants && Object.fromEntries(readConstants(constants, root, limits)),
  };
}

export function translateCondition({ when, constants }: RuleSource, translator: Translator): Translation {
  return translator.translate({ kind: "slot", slot: when }, { syntax: "cel", constants, isCondition: true });
}

export function translateOutput(
  { output, syntax = "expr", constants }: RuleSource,
  translator: Translator,
): Translation {
  return translator.translate(output ?? { kind: "constant", value: null }, { syntax, constants });
}

/** @throws {SlotwiseError} with all the faults of its condition and its output. */
export function compileRule(
  id: string,
  source: RuleSource,
  translator: Translator,
  subjects: Subjects,
): { rule: CompiledRule; terms: RuleTerm<Test>[] } {
  const { limits } = translator;
  const condition = translateCondition(source, translator);
  const constants = source.constants ? writeJson(source.constants as Record<string, never>, limits) : "";
  const outputKey = source.output ? [source.syntax ?? "expr", keyOfShape(source.output, limits), constants].join() : "";
  let output = source.output && subjects.knownOutput(outputKey);
  const translated = source.output && !output ? translateOutput(source, translator) : undefined;
  const diagnostics = [...condition.diagnostics, ...(translated?.diagnostics ?? [])];
  const { ir } = condition;
  if (!ir || (translated && !translated.ir)) throw new SlotwiseError("compile", diagnostics);
  // The next rule with this output must get its warnings too.
  const sharedKey = translated?.diagnostics.length === 0 ? outputKey : undefined;
  if (translated?.ir) output = subjects.addOutput(sharedKey, translated.ir, outputCompiler(source, translator));
  const warnings = diagnostics.length > 0 ? ofRule(diagnostics, id) : NO_WARNINGS;
  const weight = FIXED_WEIGHT + source.when.text.length + constants.length + outputKey.length;
  return { rule: { id, output, source, warnings, weight }, terms: withinStack(() => ruleTermsOf(ir, subjects)) };
}

/** A function of its own, so that the closure holds nothing but these two. */
function outputCompiler(source: RuleSource, translator: Translator): () => Ir {
  return () => irOf(translateOutput(source, translator));
}

/** For a source that has compiled before. */
export function irOf({ ir, diagnostics }: Translation): Ir {
  if (!ir) throw new SlotwiseError("compile", diagnostics);
  return ir;
}

export function ofRule(diagnostics: readonly Diagnostic[], id: string): Diagnostic[] {
  return diagnostics.map((diagnostic) => ({ ...diagnostic, address: id }));
}

function keyOfShape(shape: Shape<SlotText>, limits: Limits): string {
  switch (shape.kind) {
    case "slot":
      return `$${JSON.stringify(shape.slot.text)}`;
    case "constant":
      return writeJson(shape.value, limits);
    case "array":
      return `[${shape.items.map((item) => keyOfShape(item, limits)).join()}]`;
    case "object":
      return `{${shape.entries.map(([key, member]) => `${JSON.stringify(key)}:${keyOfShape(member, limits)}`).join()}}`;
  }
}
