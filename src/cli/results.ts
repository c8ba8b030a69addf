import { type Command, Option } from "commander";
import type { Program } from "../program/program.ts";
import type { Translator } from "../program/translator.ts";
import { SlotwiseError } from "../source/error.ts";
import { inFile, readAsJson } from "./data.ts";
import { Exit } from "./exit.ts";
import { noContext, pipedContext } from "./messages.ts";
import { needsManyRecords, tooManyContexts } from "./records/messages.ts";
import { type RecordCall, type RecordFlags, styleOf, withRecordOptions } from "./records/options.ts";
import { printRecords } from "./records/print.ts";
import { styled } from "./records/style.ts";
import { onlyOnce, type Session } from "./session.ts";
import { namedSlot } from "./source.ts";
import { printNote, printResult } from "./terminal.ts";

/** The flags that `eval` and `render` share. */
export interface ResultFlags extends RecordFlags {
  readonly lines?: boolean;
  readonly where?: string;
}

/** As much of a program as printing its results takes. */
export interface Printable extends Pick<Program, "lineReader" | "references"> {
  evaluateJson(json: string): string;
}

export function withResultOptions(command: Command): Command {
  command
    .argument(
      "[context...]",
      "a JSON or YAML file, or - for standard input (default: {}); for many records, any number of files",
    )
    .option("-r, --raw", "print a string without quotes")
    .addOption(
      new Option("--lines", "read NDJSON, from standard input by default, and print a result for each line").conflicts(
        "each",
      ),
    )
    .option("--where <condition>", "as --lines, for the records that a CEL condition accepts", onlyOnce)
    .option("--filter", "as --lines, but print the records whose result is true");
  return withRecordOptions(command);
}

export function hasManyRecords({ lines, each, filter, where }: ResultFlags): boolean {
  return Boolean(lines || each || filter || where !== undefined);
}

export function conditionOf({ where }: ResultFlags, translator: Translator): Program | undefined {
  if (where === undefined) return undefined;
  return translator.program(namedSlot(where, "<where>"), { syntax: "cel", expect: { type: "boolean" } });
}

/** Called before any file is read, so that a wrong call is told as one. */
export function checkResultFlags(paths: readonly string[], flags: ResultFlags): void {
  if (hasManyRecords(flags)) return;
  if (paths.length > 1) throw tooManyContexts();
  const { keepGoing, rejects, overwrite, jobs } = flags;
  for (const [name, value] of Object.entries({ "keep-going": keepGoing, rejects, overwrite, jobs })) {
    if (value !== undefined) throw needsManyRecords(`--${name}`);
  }
}

export async function printResults(
  session: Session,
  program: Printable,
  paths: readonly string[],
  call: RecordCall<ResultFlags>,
): Promise<Exit> {
  if (hasManyRecords(call.flags)) return printRecords(session, program, paths, call);
  const result = await (paths.length === 0 ? withoutContext(session, program) : onFile(session, program, paths[0]));
  for (const piece of styled(Buffer.from(`${result}\n`), styleOf(call.flags)))
    await printResult(session.io.stdout, piece);
  return Exit.fine;
}

async function onFile(session: Session, program: Printable, path: string): Promise<string> {
  const context = await readAsJson(session, path);
  const isAboutFile = ({ code }: SlotwiseError): boolean => code === "invalid_json";
  return inFile(session.files.nameOf(path), () => program.evaluateJson(context), isAboutFile);
}

async function withoutContext({ io, files }: Session, program: Printable): Promise<string> {
  // Looking for data there could wait for ever, on a pipe that a CI runner or a parent process never closes.
  if (files.hasUnreadStdin && program.references.length > 0) throw pipedContext();
  try {
    return program.evaluateJson("{}");
  } catch (error) {
    const lacksData = error instanceof SlotwiseError && ["missing_key", "invalid_context"].includes(error.code);
    if (lacksData) await printNote(io, "warning", ...noContext());
    throw error;
  }
}
