import type { Environment, Program, RuleSet, Syntax } from "slotwise";
import { readable } from "slotwise/editor";
import { readDocuments } from "../../src/document/read.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { resemblesDefinition } from "../../src/workspace/identify.ts";
import type { Analysis, Draft, ReadablePaths, Result } from "../protocol.ts";
import { abridged } from "./abridge.ts";
import { DiagnosticLog } from "./diagnostic-log.ts";
import { contextOf, environmentOf, FILE, rulesOf, serviceOf, slotAtCursor, workspaceOf } from "./draft.ts";
import { pathsBelow, typeTextOf } from "./facts.ts";
import { cutShort, displayed, kindOf } from "./json-text.ts";

export function isDefinition({ source }: Draft): boolean {
  return readDocuments(source, FILE, DEFAULT_LIMITS).documents.some(({ root }) => resemblesDefinition(root));
}

/** Checks and evaluates a draft as far as its faults allow. */
export function analyse(draft: Draft): Analysis {
  const log = new DiagnosticLog(draft);
  return abridged({ ...analyseInto(log, draft), diagnostics: log.diagnostics });
}

type Evaluated = Omit<Analysis, "diagnostics">;

function analyseInto(log: DiagnosticLog, draft: Draft): Evaluated {
  if (draft.mode === "definition") return analyseDefinition(log, draft);
  const environment = log.attempt("schema", () => environmentOf(draft));
  if (!environment) return {};
  return draft.mode === "rules"
    ? analyseRules(log, draft, environment)
    : analyseSlot(log, draft, environment, draft.mode);
}

function analyseSlot(log: DiagnosticLog, draft: Draft, environment: Environment, syntax: Syntax): Evaluated {
  const program = log.attempt("source", () => environment.compile(draft.source, { syntax }));
  log.add("source", program?.warnings ?? []);
  const reads = program?.references;
  return {
    facts: {
      syntax,
      type: program && typeTextOf(() => program.type),
      reads,
      mayRead: mayReadIn(environment, draft, syntax, reads),
    },
    result: program && resultOf(log, program, () => contextOf(draft)),
  };
}

function analyseRules(log: DiagnosticLog, draft: Draft, environment: Environment): Evaluated {
  const rules = log.attempt("source", () => rulesOf(draft, environment));
  log.add("source", rules?.warnings ?? []);
  return {
    facts: { mayRead: mayReadIn(environment, draft, "cel") },
    result: rules && matchesOf(log, rules, contextOf(draft)),
  };
}

function analyseDefinition(log: DiagnosticLog, draft: Draft): Evaluated {
  const workspace = workspaceOf(draft);
  log.add("source", workspace.diagnostics);
  const chosen = slotAtCursor(workspace, draft);
  if (!chosen) return {};

  const { definition, slot } = chosen;
  const program = log.attempt("source", () => definition.compile(slot.address));
  const { line, column } = slot.position;
  const offset = draft.source.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  const roots = serviceOf(draft).slotAt(FILE, offset)?.roots ?? [];
  const reads = program?.references;
  return {
    slots: workspace.definitions.flatMap(({ slots }) => slots),
    chosen: slot,
    facts: {
      syntax: slot.syntax,
      type: typeTextOf(() => definition.typeAt(slot.address)),
      reads,
      mayRead: pathsBelow(roots, reads),
    },
    result: program && resultOf(log, program, () => contextOf(draft, definition)),
  };
}

function mayReadIn(
  environment: Environment,
  { schema }: Draft,
  syntax: Syntax,
  reads?: readonly string[],
): ReadablePaths | undefined {
  return schema.trim() === "" ? undefined : pathsBelow(readable(environment, { syntax }), reads);
}

function resultOf(log: DiagnosticLog, program: Program, context: () => string): Result | undefined {
  const json = log.evaluate(() => program.evaluateJson(context()), program.references);
  return json === undefined ? undefined : { text: displayed(json), summary: kindOf(json), engine: program.engine };
}

function matchesOf(log: DiagnosticLog, rules: RuleSet, context: string): Result | undefined {
  const matched = log.evaluate(() => rules.matchJson(context));
  if (!matched) return undefined;
  const { matches, errors } = matched;
  for (const { id, error } of errors.slice(0, DEFAULT_LIMITS.diagnostics)) log.addFailure(error, [], id);
  const listed = matches.map(({ id, output }) => (output === undefined ? id : `${id}: ${displayed(output)}`));
  const summary = `${matches.length} of ${rules.size} matched${errors.length > 0 ? `, ${errors.length} failed` : ""}`;
  return { text: cutShort(listed.join("\n")) || "No rule matches.", summary, engine: rules.engine };
}
