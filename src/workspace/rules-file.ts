// A YAML mapping of rules. Its slots keep their places, so every fault has a line and a column.

import { checkLayout } from "../dialects/check-layout.ts";
import type { YamlField } from "../dialects/field.ts";
import { layoutBuilders } from "../dialects/layout.ts";
import { SYNTAXES } from "../program/options.ts";
import type { RuleSource } from "../program/rules/compile-rule.ts";
import { createRuleSet, type RoutingRuleSet } from "../program/rules/rule-set.ts";
import type { Translator } from "../program/translator.ts";
import { type Diagnostic, fileDiagnostic } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { looseSlot, type SlotText } from "../source/span.ts";
import { isObject } from "../value/kind.ts";
import { openFile } from "./documents.ts";
import { notOneRuleSet } from "./messages.ts";

const { any, boolean, string, either, mapping, map } = layoutBuilders<object>("error");

const CONDITION = [string("A CEL condition."), boolean("A condition that is always the same.")];

const RULE = mapping("a rule", "A condition, and what to give when it holds.", {
  when: either("A CEL condition.", CONDITION, { required: true, example: `"action == 'opened'"` }),
  output: any("A slot or a shape."),
  syntax: string("The language of output.", { values: SYNTAXES }),
  constants: map("Names with fixed values, for this rule alone.", undefined),
});

const RULES = map(
  "Rules by their ids.",
  either("A rule.", [...CONDITION, RULE], { wanted: "a CEL condition, or a mapping with when" }),
  {
    nonEmpty: true,
    wanted: "a mapping from each rule's id to the rule",
  },
);

/** @throws {SlotwiseError} with the faults of the file and of every rule in it. */
export function readRules(name: string, text: string, translator: Translator): RoutingRuleSet {
  const { report, documents } = openFile(name, text, translator.limits, "shape");
  const refuse = (more: readonly Diagnostic[] = []): SlotwiseError =>
    new SlotwiseError(
      "compile",
      [...report.diagnostics, ...more].sort((left, right) => left.line - right.line),
    );
  if (report.diagnostics.length > 0) throw refuse();
  if (documents.length !== 1) {
    const span = documents.at(1)?.root.node.span ?? { start: 0, end: 0 };
    throw refuse([fileDiagnostic({ ...notOneRuleSet(name, documents.length), span }, report.file)]);
  }
  const [{ root }] = documents;
  checkLayout(root, RULES, {
    amend: (problem) => (problem.code === "invalid_definition" ? { ...problem, code: "invalid_option" } : problem),
  });
  if (report.diagnostics.length > 0) throw refuse();
  try {
    return createRuleSet(
      translator,
      root.entries().map(([id, rule]) => [id, () => sourceOf(rule)]),
    );
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    // A fault that is in no slot, such as one in a rule's constants, is marked at the rule's id.
    const placed = (found: Diagnostic): Diagnostic => {
      const span = root.get(found.address ?? "")?.entry?.keySpan;
      return found.file === undefined && span
        ? fileDiagnostic({ ...found, fix: undefined, span }, report.file, found.address)
        : found;
    };
    throw refuse(error.diagnostics.map(placed));
  }
}

function sourceOf(rule: YamlField): RuleSource {
  const constants = rule.get("constants")?.value();
  return {
    when: conditionAt(rule.get("when") ?? rule),
    output: rule.get("output")?.shape(),
    syntax: SYNTAXES.find((syntax) => syntax === rule.get("syntax")?.text),
    constants: isObject(constants) ? constants : undefined,
  };
}

/** YAML has made a boolean of a bare `true`. */
function conditionAt(field: YamlField): SlotText {
  const { node, reporter, address } = field;
  return field.slot() ?? { ...looseSlot(String(field.value()), address), file: reporter.file, locate: () => node.span };
}
