import { dataDiagnostic } from "../source/data-place.ts";
import type { Problem } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { listNames, quote } from "../source/names.ts";
import { formatPath, type Path } from "../source/path.ts";
import { Exit, Failure } from "./failure.ts";
import { systemCode } from "./io.ts";

const REASONS = /* @__PURE__ */ new Map([
  ["ENOENT", "there is no such file or folder"],
  ["ENOTDIR", "there is no such file or folder"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "permission is denied"],
  ["ENOSPC", "the disk is full"],
  ["ENAMETOOLONG", "the name is too long"],
]);

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function fileFailure(verb: "read" | "write", name: string, error: unknown): Failure {
  const code = systemCode(error);
  const reason = REASONS.get(code ?? "") ?? code ?? String(error);
  const help = /^\s*[{[]/.test(name)
    ? "this argument names a file; to give JSON itself, pipe it in and write -"
    : undefined;
  return new Failure(Exit.badInput, `cannot ${verb} ${name}: ${reason}`, help);
}

export function notOneDocument(name: string, found: number): Failure {
  const help = found > 1 ? "for many records, use NDJSON and --lines" : undefined;
  return new Failure(Exit.badInput, `${name} must hold one document, but holds ${found || "none"}`, help);
}

export function notAnObject(name: string, what: string): Failure {
  return new Failure(Exit.badInput, `${name} must hold an object ${what}`);
}

export function noDefinitions(paths: readonly string[]): Failure {
  const where = paths.length === 0 ? "the current folder or below" : paths.join(", ");
  return new Failure(
    Exit.badInput,
    `no definitions were found in ${where}`,
    "name a file, folder or glob with -f; a file that is named is read whatever it holds",
  );
}

export function missingSource(): Failure {
  return new Failure(Exit.wrongCall, "eval needs a source or --from-file", "slotwise eval '$: 1 + 2'");
}

export function twoSources(): Failure {
  return new Failure(Exit.wrongCall, "with --from-file, the only argument is the context");
}

export function needsLines(flag: string): Failure {
  return new Failure(Exit.wrongCall, `${flag} is about bad lines, so it needs --lines or --filter`);
}

export function needsAddress(): Failure {
  return new Failure(Exit.wrongCall, "-e needs an address to check the expression at", "leave both out to list them");
}

export function stdinTwice(): Failure {
  return new Failure(Exit.wrongCall, "standard input can be read only once", "give one of the two as a file");
}

export function rejectsIsInUse(name: string): Failure {
  return new Failure(Exit.wrongCall, `--rejects would overwrite ${name}, which this command reads`, "name a new file");
}

export function rejectsToStdout(): Failure {
  return new Failure(Exit.wrongCall, "--rejects needs a file, since the results go to standard output");
}

export function badAnswers(path: Path, wanted: string): SlotwiseError {
  const problem: Problem = {
    code: "invalid_context",
    message: `${formatPath(path)} must be ${wanted}`,
    help: 'write {"<task id>": [{"result": …, "status": 200}, {"error": {"code": "http.timeout"}}]}',
  };
  return new SlotwiseError("evaluate", [dataDiagnostic(problem, { path })]);
}

export function outOfAnswers(task: string, used: number): Failure {
  return new Failure(
    Exit.badInput,
    `task ${quote(task)} is waiting, and there is no ${used === 0 ? "" : "further "}answer for it`,
    `add one to --answers: {${quote(task)}: [${used === 0 ? "" : "…, "}{"result": …}]}`,
  );
}

export function endlessDelays(limit: number): Failure {
  return new Failure(Exit.badInput, `the run was stopped after ${limit} delays in a row: it may never end`);
}

export function unusedAnswers(tasks: readonly string[]): string {
  return `the run asked for none of the answers under ${listNames(tasks)}`;
}

export function notNdjson(): [message: string, help: string] {
  return [
    "this looks like one JSON document, not NDJSON",
    "put each record on one line, as jq -c does; for a list, jq -c '.[]'",
  ];
}

export function noMarker(source: string): [message: string, help: string] {
  const help = source.includes("{{")
    ? "for {{ }}, add --syntax template"
    : 'for an expression, start it with "$: ", in single quotes so that the shell leaves it alone';
  return ["this source has no $: or ${ }, so it is plain text", help];
}

export function noContext(): [message: string, help: string] {
  return ["no context was given, so it is {}", "name a JSON or YAML file, or - to read standard input"];
}
