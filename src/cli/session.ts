import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_LIMITS, type Limits, resolveLimits } from "../source/limits.ts";
import { listNames } from "../source/names.ts";
import { NO_SETTINGS, type Settings } from "../workspace/find-settings.ts";
import type { Exit } from "./exit.ts";
import { Files } from "./files.ts";
import type { Io } from "./io.ts";

/** What every step of one command works with. */
export interface Session {
  readonly io: Io;
  readonly files: Files;
  readonly limits: Limits;
  /** Only the limits that were given: a Loop has defaults of its own for the rest. */
  readonly overrides: Partial<Limits>;
  /** What the settings file says, with the absolute path of its folder. */
  readonly settings: Settings & { readonly folder: string };
}

/** A subcommand. `Flags` is what commander makes of the options that `define` declares. */
export interface Subcommand<Flags> {
  define(command: Command): Command;
  run(session: Session, args: readonly string[], flags: Flags): Promise<Exit>;
}

/** What a session starts from. It is plain data, so that a worker thread can start the same one. */
export interface SessionSetup {
  readonly overrides?: Partial<Limits>;
  readonly settings?: Session["settings"];
}

export function startSession(io: Io, setup: SessionSetup = {}, files = new Files(io)): Session {
  const { overrides = {}, settings = { ...NO_SETTINGS, folder: io.cwd } } = setup;
  return { io, files, limits: resolveLimits(overrides), overrides, settings };
}

export function limitOption(): Option {
  return new Option("--limit <name=number>", "change a limit, such as steps=1e9 (repeatable)").argParser(addLimit);
}

function addLimit(setting: string, earlier: Partial<Limits> = {}): Partial<Limits> {
  const [, name, value] = /^(?:limits\.)?(\w+)=(\d+(?:e\d+)?)$/.exec(setting) ?? [];
  if (name !== undefined && Object.hasOwn(DEFAULT_LIMITS, name)) return { ...earlier, [name]: Number(value) };
  throw new InvalidArgumentError(`Write name=number, with one of ${listNames(Object.keys(DEFAULT_LIMITS))}.`);
}

/** The parser of an option that may be given many times. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** The parser of an option whose earlier value would be lost without a word if it were given again. */
export function onlyOnce(value: string, earlier: string | undefined): string {
  if (earlier === undefined) return value;
  throw new InvalidArgumentError("This option can be given only once.");
}

/** The end of a `--help` page. */
export function examples(...lines: readonly string[]): string {
  return `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
