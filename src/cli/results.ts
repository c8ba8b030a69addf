import { type Command, Option } from "commander";
import type { EngineChoice, Program } from "../program/program.ts";
import { SlotwiseError } from "../source/error.ts";
import { inFile, readAsJson } from "./data.ts";
import { Exit } from "./exit.ts";
import { printLines } from "./lines.ts";
import { needsLines, needsRejects, noContext, pipedContext } from "./messages.ts";
import { resultWriter } from "./result-writer.ts";
import { onlyOnce, type Session } from "./session.ts";
import { printNote } from "./terminal.ts";

/** The flags that `eval` and `render` share. */
export interface ResultFlags {
  readonly engine: EngineChoice;
  readonly raw?: boolean;
  readonly lines?: boolean;
  readonly filter?: boolean;
  readonly keepGoing?: boolean;
  readonly rejects?: string;
  readonly overwrite?: boolean;
}

/** As much of a program as printing its results takes. */
export interface Printable extends Pick<Program, "lineReader" | "references"> {
  evaluateJson(json: string): string;
}

export function withResultOptions(command: Command): Command {
  return command
    .argument("[context]", "a JSON or YAML file, or - for standard input (default: {})")
    .option("--raw", "print a string without quotes")
    .option("--lines", "read NDJSON, from standard input by default, and print a result for each line")
    .option("--filter", "as --lines, but print the input lines whose result is true")
    .option("--keep-going", "report bad lines on stderr and go on")
    .option("--rejects <file>", "as --keep-going, and save the bad lines in this file", onlyOnce)
    .option("--overwrite", "let --rejects replace a file that has content")
    .addOption(new Option("--engine <engine>", "what evaluates").choices(["auto", "wasm", "ts"]).default("auto"));
}

/** Called before any file is read, so that a wrong call is told as one. */
export function checkResultFlags({ lines, filter, keepGoing, rejects, overwrite }: ResultFlags): void {
  if (overwrite && rejects === undefined) throw needsRejects();
  if (!lines && !filter && (keepGoing || rejects !== undefined))
    throw needsLines(keepGoing ? "--keep-going" : "--rejects");
}

export async function printResults(
  session: Session,
  program: Printable,
  contextPath: string | undefined,
  flags: ResultFlags,
): Promise<Exit> {
  const write = resultWriter(session.io.stdout, Boolean(flags.raw && !flags.filter));
  if (flags.lines || flags.filter) {
    const reader = program.lineReader(flags.filter ?? false);
    return printLines(session, contextPath ?? "-", { reader, write, ...flags });
  }
  const result = contextPath === undefined ? withoutContext(session, program) : onFile(session, program, contextPath);
  await write(`${await result}\n`);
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
