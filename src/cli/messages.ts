import type { Problem } from "../source/diagnostic.ts";
import { CommandError, Exit } from "./exit.ts";
import { systemCode } from "./io.ts";

const REASONS = /* @__PURE__ */ new Map([
  ["ENOENT", "there is no such file or folder"],
  ["ENOTDIR", "there is no such file or folder"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "permission is denied"],
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "the disk quota is used up"],
  ["EFBIG", "the file has reached its size limit"],
  ["ELOOP", "its links go round in a circle"],
  ["ENAMETOOLONG", "the name is too long"],
]);

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function fileError(verb: "read" | "write", name: string, error: unknown): CommandError {
  const code = systemCode(error);
  const reason = REASONS.get(code ?? "") ?? code ?? String(error);
  const help = /^\s*[{[]/.test(name)
    ? "this argument names a file; to give JSON itself, pipe it in and write -"
    : undefined;
  return new CommandError(Exit.badInput, `cannot ${verb} ${name}: ${reason}`, help);
}

export function notOneDocument(name: string, found: number): CommandError {
  const help = found > 1 ? "for many records, use JSON and --lines or --each" : undefined;
  return new CommandError(Exit.badInput, `${name} must hold one document, but holds ${found || "none"}`, help);
}

export function notAnObject(name: string, what: string): CommandError {
  return new CommandError(Exit.badInput, `${name} must hold an object ${what}`);
}

export function noDefinitions(paths: readonly string[]): CommandError {
  const where = paths.length === 0 ? "the current folder or below" : paths.join(", ");
  return new CommandError(
    Exit.badInput,
    `no definitions were found in ${where}`,
    "name a file, folder or glob with -f",
  );
}

export function unreadable({ message }: CommandError): Problem {
  return { code: "unreadable_file", message, help: "a definition may have been missed; if there is none, exclude it" };
}

export function noDefinition(): Problem {
  return {
    code: "invalid_definition",
    message: "this file is no definition: a process has a list of tasks, and a Loop a graph",
  };
}

export function fixNeedsFiles(): CommandError {
  return new CommandError(Exit.wrongCall, "--fix changes files, so it cannot read standard input", "name the file");
}

export function needsStdin(): CommandError {
  return new CommandError(Exit.wrongCall, "--stdin-filename names the text on standard input, so it needs the path -");
}

export function matchesNothing(): Problem {
  return {
    code: "unreadable_file",
    message: "this glob matches no file",
    help: "globs count from the current folder, and leave out what .gitignore does",
  };
}

export function listsNothing(): Problem {
  return {
    code: "unreadable_file",
    message: "this entry of definitions matches no file",
    help: "it counts from the folder of this file; correct it, or remove it",
  };
}

export function missingSource(): CommandError {
  return new CommandError(Exit.wrongCall, "eval needs a source or --from-file", "slotwise eval '$: 1 + 2'");
}

export function needsAddress(): CommandError {
  return new CommandError(
    Exit.wrongCall,
    "-e needs an address to check the expression at",
    "leave both out to list them",
  );
}

export function stdinTwice(): CommandError {
  return new CommandError(Exit.wrongCall, "standard input can be read only once", "give one of the two as a file");
}

export function badArchive(name: string, isCut: boolean): CommandError {
  const reason = isCut ? "the archive is cut short" : "the archive is corrupt, or is not in gzip format";
  return new CommandError(
    Exit.badInput,
    `cannot read ${name}: ${reason}`,
    "a name that ends in .gz is read through gunzip",
  );
}

export function noMarker(source: string, syntax: "expr" | "template", hasOtherMarker: boolean): CommandError {
  const markers = syntax === "expr" ? "$: or ${ }" : "{{ }}";
  const expression = /^[^'\n]{1,80}$/.test(source) ? source.replace(/^\.(?=\w)/, "") : "…";
  const ways = {
    expr: hasOtherMarker
      ? "for {{ }}, add --syntax template"
      : `write '$: ${expression}', in single quotes so that the shell leaves it alone, or add --syntax cel`,
    template: hasOtherMarker ? "for $: and ${ }, leave out --syntax template" : "read a value as {{ .name }}",
  };
  return new CommandError(Exit.badInput, `this source has no ${markers}, so it is plain text`, ways[syntax]);
}

export function fileAsSource(name: string): CommandError {
  const help = "put a source before the file; to print the records that match, write --syntax cel --filter <condition>";
  return new CommandError(Exit.badInput, `${name} is a file, but the first argument is the source`, help);
}

export function pipedContext(): CommandError {
  return new CommandError(
    Exit.wrongCall,
    "no context was given, but standard input is a pipe or a file",
    "add - to read the context from it, or < /dev/null to evaluate on {}",
  );
}

export function noContext(): [message: string, help: string] {
  return ["no context was given, so it is {}", "name a JSON or YAML file, or - to read standard input"];
}
