import { compile, type Diagnostic, type Program, SlotwiseError, type Syntax } from "slotwise";
import type { Analysis, Draft, Fault, Pane } from "../protocol.ts";
import { contextOf, schemaOf, slotAtCursor, workspaceOf } from "./draft.ts";
import { displayed } from "./json-text.ts";
import { pathsOf, typeName } from "./type-names.ts";

/** Checks and evaluates a draft as far as its faults allow. */
export function analyse(draft: Draft): Analysis {
  return draft.mode === "definition" ? analyseDefinition(draft) : analyseSlot(draft, draft.mode);
}

function analyseSlot(draft: Draft, syntax: Syntax): Analysis {
  const log = new FaultLog();
  const schema = log.attempt("schema", () => schemaOf(draft));
  if (log.faults.length > 0) return { faults: log.faults };

  const program = log.attempt("source", () => compile(draft.source, { syntax, schema }));
  log.add("source", program?.warnings ?? []);
  const type = program && log.attempt("source", () => program.type);
  const mayRead = schema === undefined ? undefined : pathsOf(schema);
  return {
    facts: { syntax, type: type && typeName(type), reads: program?.references, mayRead },
    result: program && resultOf(program, draft, log),
    faults: log.faults,
  };
}

function analyseDefinition(draft: Draft): Analysis {
  const log = new FaultLog();
  const workspace = workspaceOf(draft, "auto");
  log.add("source", workspace.diagnostics);
  const chosen = slotAtCursor(workspace, draft);
  if (!chosen) return { faults: log.faults };

  const { definition, slot } = chosen;
  const isValid = definition.diagnostics.every(({ severity }) => severity !== "error");
  const program = isValid ? log.attempt("source", () => definition.compile(slot.address)) : undefined;
  // A question that a faulty definition cannot answer is no new fault.
  const questions = isValid ? log : new FaultLog();
  const type = questions.attempt("source", () => definition.typeAt(slot.address));
  const context = questions.attempt("source", () => definition.contextAt(slot.address));
  return {
    slots: workspace.definitions.flatMap(({ slots }) => slots),
    chosen: slot,
    facts: { syntax: slot.syntax, type: type && typeName(type), reads: program?.references, mayRead: pathsOf(context) },
    result: program && resultOf(program, draft, log),
    faults: log.faults,
  };
}

function resultOf(program: Program, draft: Draft, log: FaultLog): Analysis["result"] {
  const json = log.attempt("source", () => program.evaluateJson(contextOf(draft)));
  return json === undefined ? undefined : { text: displayed(json), engine: program.engine };
}

class FaultLog {
  readonly faults: Fault[] = [];

  add(pane: Pane, diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.faults.push({ ...diagnostic, pane: paneOf(diagnostic, pane) });
  }

  /** What a step gives, or nothing if slotwise refuses it. */
  attempt<Made>(pane: Pane, step: () => Made): Made | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof SlotwiseError)) throw error;
      this.add(pane, error.diagnostics);
      return undefined;
    }
  }
}

/** Compiling and evaluating also read the schema and the context, and two codes count their positions there. */
function paneOf({ code, file }: Diagnostic, pane: Pane): Pane {
  if (pane !== "source" || file !== undefined) return pane;
  if (code === "invalid_json") return "context";
  return code === "invalid_schema" ? "schema" : pane;
}
