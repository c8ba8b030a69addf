import { type Code, type Diagnostic, SlotwiseError } from "slotwise";
import type { Draft, Pane, PaneDiagnostic } from "../protocol.ts";
import { JsonPlaces } from "./json-places.ts";

/** An evaluation that fails so has met data that the source cannot work on. */
const FAULTS_OF_DATA: readonly Code[] = [
  "invalid_context",
  "input_validation",
  "missing_key",
  "type_mismatch",
  "division_by_zero",
];
const UNKNOWN_NAMES: readonly Code[] = ["unknown_reference", "unresolvable_path"];

/** Gathers diagnostics, each with the editor that it is to be marked in. */
export class DiagnosticLog {
  readonly #found = new Map<string, PaneDiagnostic>();
  readonly #context: JsonPlaces;
  readonly #schema: JsonPlaces;
  readonly #hasSchema: boolean;

  constructor({ context, schema, mode }: Draft) {
    this.#context = new JsonPlaces(context);
    this.#schema = new JsonPlaces(schema);
    this.#hasSchema = mode !== "definition" && schema.trim() !== "";
  }

  get diagnostics(): PaneDiagnostic[] {
    return [...this.#found.values()];
  }

  add(pane: Pane, diagnostics: readonly Diagnostic[]): void {
    for (const found of diagnostics) {
      const inSchema = found.code === "invalid_schema" && found.inData && this.#schema.at(found.inData);
      this.#keep(inSchema ? { ...found, ...inSchema, pane: "schema" } : { ...found, pane });
    }
  }

  /** What a step gives, or nothing if slotwise refuses it. */
  attempt<Made>(pane: Pane, step: () => Made): Made | undefined {
    return catching(step, (error) => this.add(pane, error.diagnostics));
  }

  /** As `attempt`, for an evaluation that reads these paths of the context. */
  evaluate<Made>(step: () => Made, reads: readonly string[] = []): Made | undefined {
    return catching(step, (error) => this.addFailure(error, reads));
  }

  addFailure({ diagnostics }: SlotwiseError, reads: readonly string[], rule?: string): void {
    for (const found of diagnostics) {
      const message = rule === undefined ? found.message : `${rule}: ${found.message}`;
      this.#keep({ ...found, ...this.#placeOf(found, reads), message });
    }
  }

  #placeOf(found: Diagnostic, reads: readonly string[]): Partial<PaneDiagnostic> & { pane: Pane } {
    if (found.code === "invalid_json") return { pane: "context" };
    if (!FAULTS_OF_DATA.includes(found.code)) return { pane: "source" };
    const { line, column, endLine, endColumn, excerpt } = found;
    return {
      pane: "context",
      ...this.#context.causeOf(found, reads),
      metAt: excerpt && { line, column, endLine, endColumn },
    };
  }

  /** A definition with errors gives them again when it is asked to compile. */
  #keep(found: PaneDiagnostic): void {
    const { pane, line, column, code, message } = found;
    const refusesContext =
      code === "invalid_context" || (UNKNOWN_NAMES.includes(code) && this.#context.hasKeyAt(found));
    const comesFromSchema = this.#hasSchema && refusesContext;
    this.#found.set(JSON.stringify([pane, line, column, message]), { ...found, comesFromSchema });
  }
}

function catching<Made>(step: () => Made, onError: (error: SlotwiseError) => void): Made | undefined {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    onError(error);
    return undefined;
  }
}
