// The options that the commands for many records share.

import { type Command, InvalidArgumentError, Option } from "commander";
import { ENGINE_CHOICES, type EngineChoice } from "../../program/engine-choice.ts";
import type { Program } from "../../program/program.ts";
import { onlyOnce, type Session, type Subcommand } from "../session.ts";
import type { RecordWork } from "./batch.ts";
import type { Style } from "./style.ts";
import type { RecordCommandName } from "./worker.ts";

export interface RecordFlags {
  readonly engine: EngineChoice;
  readonly raw?: boolean;
  readonly pretty?: boolean;
  readonly filter?: boolean;
  readonly each?: boolean;
  readonly keepGoing?: boolean;
  readonly rejects?: string;
  readonly overwrite?: boolean;
  readonly jobs?: number;
}

/** As much of a program as streaming records through it takes. */
export interface RecordProgram extends Pick<Program, "lineReader"> {
  /** Its results hold the numbers of their lines. */
  readonly numbersLines?: boolean;
}

/** A subcommand that can share its records among threads. Each of them calls `build` for a program of its own. */
export interface RecordCommand<Flags, Built extends RecordProgram> extends Subcommand<Flags> {
  build(session: Session, args: readonly string[], flags: Flags): Promise<Built>;
}

/** One call of such a command, as plain data. */
export interface RecordCall<Flags extends RecordFlags = RecordFlags> {
  readonly name: RecordCommandName;
  readonly args: readonly string[];
  readonly flags: Flags;
}

const MOST_JOBS = 256;

export function withRecordOptions(command: Command): Command {
  return command
    .option("--each", "read JSON values in any layout, or the elements of one array, as records")
    .option("--pretty", "indent the output")
    .option("--keep-going", "report bad records on stderr and go on")
    .option("--rejects <file>", "as --keep-going, and save the bad records in this file", onlyOnce)
    .option("--overwrite", "let --rejects replace a file that has content")
    .option("--jobs <n>", "threads for many records (default: the machine's cores, for large files)", parseJobs)
    .addOption(new Option("--engine <engine>", "what evaluates").choices(ENGINE_CHOICES).default("auto"));
}

function parseJobs(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_JOBS) return Number(text);
  throw new InvalidArgumentError(`Write a whole number from 1 to ${MOST_JOBS}.`);
}

export function styleOf({ raw, pretty, filter, each }: RecordFlags): Style {
  return { raw: raw && !filter, spacing: pretty ? "indented" : filter && each ? "compact" : undefined };
}

export function recordWork(program: RecordProgram, flags: RecordFlags): RecordWork {
  return {
    newReader: () => program.lineReader(flags.filter ?? false),
    style: styleOf(flags),
    numbersLines: program.numbersLines ?? false,
  };
}
