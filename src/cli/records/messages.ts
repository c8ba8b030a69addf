import { CommandError, Exit } from "../exit.ts";

const wrongCall = (message: string, help?: string): CommandError => new CommandError(Exit.wrongCall, message, help);

export function needsManyRecords(what: string): CommandError {
  return wrongCall(`${what} is for many records, so it needs --lines, --each, --filter or --where`);
}

export function tooManyContexts(): CommandError {
  return wrongCall(
    "too many arguments: there is one context",
    "for the records of several files, add --lines or --each",
  );
}

export function needsRejects(): CommandError {
  return wrongCall("--overwrite is about the file of --rejects, so it needs that option");
}

export function inputIsOutput(name: string): CommandError {
  return wrongCall(`${name} is both an input and the output`, "send the output to a new file");
}

export function rejectsIsInUse(name: string, use: "reads" | "prints to"): CommandError {
  return wrongCall(`--rejects would overwrite ${name}, which this command ${use}`, "name a new file");
}

export function rejectsHasContent(name: string): CommandError {
  return wrongCall(`--rejects would overwrite ${name}, which is not empty`, "name a new file, or add --overwrite");
}

export function rejectsToStdout(): CommandError {
  return wrongCall("--rejects needs a file, since the results go to standard output");
}

export function notNdjson(): [message: string, help: string] {
  return ["this looks like one JSON document, not NDJSON", "for an array of records, or indented ones, use --each"];
}

const ARRAY_FAULTS = {
  noComma: ['expected "," or "]" after a record', "a comma is missing, or a bracket or quote in the record before it"],
  noElement: ["expected a record", "JSON allows no comma after the last element, and none twice"],
  trailingText: [
    "expected nothing after the array of records",
    "input that starts with [ is one array; for an array on each line, use --lines",
  ],
  unclosed: ["the array of records is never closed", "the file was cut short, or a record lacks a bracket or a quote"],
} as const;

export type ArrayFault = keyof typeof ARRAY_FAULTS;

export function badArray(name: string, line: number, fault: ArrayFault): CommandError {
  const [message, help] = ARRAY_FAULTS[fault];
  return new CommandError(Exit.badInput, `${name}, line ${line}: ${message}`, help);
}

export function threadDied(cause: string): CommandError {
  const help = "the results so far are complete and in order; --jobs 1 uses no further thread";
  return new CommandError(Exit.badInput, `a worker thread died: ${cause}`, help);
}
