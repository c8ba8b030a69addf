// The options that say what a source may read.

import { type Command, InvalidArgumentError } from "commander";
import { SlotwiseError } from "../source/error.ts";
import type { Limits } from "../source/limits.ts";
import { quote } from "../source/names.ts";
import { readJson } from "../value/json-reader.ts";
import type { Value } from "../value/value.ts";
import { CommandError, Exit } from "./exit.ts";
import { onlyOnce } from "./session.ts";

type Assignment = readonly [name: string, text: string];

export interface NameFlags {
  readonly schema?: string;
  readonly as?: string;
  readonly arg?: readonly Assignment[];
  readonly argjson?: readonly Assignment[];
}

export function withNameOptions(command: Command): Command {
  return command
    .option("--schema <file>", "check paths and types against this JSON Schema of a record", onlyOnce)
    .option("--as <name>", "read each record, which may then be any JSON value, by this name", parseName)
    .option("--arg <name=text>", "a constant that is a string (repeatable)", addAssignment)
    .option("--argjson <name=json>", "a constant that is any JSON value (repeatable)", addAssignment);
}

function parseName(name: string): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  throw new InvalidArgumentError("A name has letters, digits and _, and does not start with a digit.");
}

function addAssignment(assignment: string, earlier: readonly Assignment[] = []): Assignment[] {
  const equals = assignment.indexOf("=");
  if (equals < 0) throw new InvalidArgumentError("Write name=value, as one argument.");
  return [...earlier, [parseName(assignment.slice(0, equals)), assignment.slice(equals + 1)]];
}

export function constantsOf({ arg = [], argjson = [], as: root }: NameFlags, limits: Limits): object {
  const constants = [...arg, ...argjson.map(([name, json]) => [name, parsed(name, json, limits)] as const)];
  const names = [root, ...constants.map(([name]) => name)];
  const repeated = names.find((name, at) => names.indexOf(name) < at);
  if (repeated) throw new CommandError(Exit.wrongCall, `the name ${quote(repeated)} is given twice`);
  return Object.fromEntries<Value>(constants);
}

function parsed(name: string, json: string, limits: Limits): Value {
  try {
    return readJson(json, limits);
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    const [{ message }] = error.diagnostics;
    throw new CommandError(Exit.wrongCall, `--argjson ${name}: ${message}`, "for text, use --arg");
  }
}
