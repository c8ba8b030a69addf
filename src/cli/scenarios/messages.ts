import type { Diagnostic } from "../../source/diagnostic.ts";
import { dataDiagnostic } from "../../source/diagnostic.ts";
import { SlotwiseError } from "../../source/error.ts";
import { quote, suggest } from "../../source/names.ts";
import { formatPath, type Path } from "../../source/path.ts";
import { CommandError, Exit } from "../exit.ts";
import { count } from "../messages.ts";

export function malformed(path: Path, message: string, help?: string): Diagnostic {
  return dataDiagnostic({ code: "invalid_scenario", message, help }, { path });
}

export function wrongKind(path: Path, wanted: string): Diagnostic {
  return malformed(path, `${formatPath(path) || "a scenario"} must be ${wanted}`);
}

/** `what` is such as "task", and `known` are those that exist. */
export function unknownName(path: Path, what: string, known: readonly string[]): Diagnostic {
  const name = String(path.at(-1));
  const help = suggest(name, known, `the ${what}s are`);
  return dataDiagnostic(
    { code: "invalid_scenario", message: `there is no ${what} ${quote(name)}`, help },
    { path, onKey: true },
  );
}

export function expectsNothing(): Diagnostic {
  const help = "add expect, with any of status, output, fault and actions";
  return malformed(["expect"], "this scenario expects nothing, so it could never fail", help);
}

export function failure(path: Path, message: string, help?: string): Diagnostic {
  return dataDiagnostic({ code: "scenario_failed", message, help }, { path });
}

export function difference(path: Path, address: Path, expected: string, got: string, help?: string): Diagnostic {
  return failure(path, `${formatPath(address)}: expected ${expected}, got ${got}`, help);
}

export function listOf(length: number, text: string): string {
  return `${count(length, "element")} ${text}`;
}

export function unusedAnswer(path: Path): Diagnostic {
  return failure(path, `${formatPath(path)} was never used`, "remove it, or find why the run did not ask for it");
}

export function childrenTooDeep(limit: number): SlotwiseError {
  const help = "give the calling task an answer, or an input that ends the recursion";
  return new SlotwiseError("evaluate", [
    failure(["definition"], `children call each other more than ${limit} deep`, help),
  ]);
}

export function noScenarios(paths: readonly string[]): CommandError {
  const where = paths.length === 0 ? "the current folder or below" : paths.join(", ");
  return new CommandError(
    Exit.badInput,
    `no scenarios were found in ${where}`,
    "a scenario's name ends in .scenario.yaml",
  );
}
