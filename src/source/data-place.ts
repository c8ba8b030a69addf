import { bareDiagnostic, type Diagnostic, type Problem } from "./diagnostic.ts";
import type { Path } from "./path.ts";

/** A place in a value that a caller gave, such as a schema. Only whoever read it from a file can find the line. */
export interface DataPlace {
  readonly path: Path;
  /** The last key of the path is at fault, not its value. */
  readonly onKey?: boolean;
}

const places = new WeakMap<Diagnostic, DataPlace>();

export function dataDiagnostic(problem: Problem, place: DataPlace, address?: string): Diagnostic {
  const diagnostic = bareDiagnostic(problem, undefined, undefined, address);
  places.set(diagnostic, place);
  return diagnostic;
}

export function dataPlaceOf(diagnostic: Diagnostic): DataPlace | undefined {
  return places.get(diagnostic);
}
