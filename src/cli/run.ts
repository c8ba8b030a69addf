import { createRequire } from "node:module";
import { Command, CommanderError, type ParseOptionsResult } from "commander";
import { SlotwiseError } from "../source/error.ts";
import { dryRun } from "./commands/dry-run.ts";
import { evaluate } from "./commands/eval.ts";
import { graph } from "./commands/graph.ts";
import { lint } from "./commands/lint.ts";
import { lsp } from "./commands/lsp.ts";
import { materialize } from "./commands/materialize.ts";
import { render } from "./commands/render.ts";
import { route } from "./commands/route.ts";
import { schema } from "./commands/schema.ts";
import { test } from "./commands/test.ts";
import { CommandError, Exit } from "./exit.ts";
import { type Io, systemCode } from "./io.ts";
import { fileError } from "./messages.ts";
import { examples, limitOption, type Subcommand } from "./session.ts";
import { configuredSession } from "./settings.ts";
import { harmless, printDiagnostics, printNote } from "./terminal.ts";

/** Runs one command line, without the program's name, and gives its exit status. */
export async function run(argv: readonly string[], io: Io): Promise<Exit> {
  let status: Exit = Exit.fine;
  const said: [channel: "stdout" | "stderr", text: string][] = [];
  const program = defineProgram().configureOutput({
    writeOut: (text) => said.push(["stdout", text]),
    writeErr: (text) => said.push(["stderr", text]),
  });
  const add = <Flags>(name: string, subcommand: Subcommand<Flags>): void => {
    const command = subcommand.define(program.command(name)).addOption(limitOption());
    command.showHelpAfterError(`(run "slotwise ${name} --help" for its usage)`).action(async () => {
      const flags = command.opts();
      status = await subcommand.run(await configuredSession(io, flags.limit), command.args, flags as Flags);
    });
  };
  add("eval", evaluate);
  add("route", route);
  add("lint", lint);
  add("schema", schema);
  add("render", render);
  add("materialize", materialize);
  add("dry-run", dryRun);
  add("test", test);
  add("graph", graph);
  // The server finds the settings of each folder that it is shown, and must start even where they have a fault.
  lsp(program.command("lsp"));
  const finish = async (error: unknown): Promise<Exit> => {
    for (const [channel, text] of said.splice(0)) await io[channel].write(harmless(text));
    return explain(error, io);
  };
  // Help and messages are output too, and may fail to be written. If even that cannot be said, the status says it.
  return program
    .parseAsync(argv, { from: "user" })
    .then(() => status, finish)
    .catch(finish)
    .catch((error: unknown) => (systemCode(error) === undefined ? Promise.reject(error) : Exit.badInput));
}

function defineProgram(): Command {
  const { version }: { version: string } = createRequire(import.meta.url)("slotwise/package.json");
  return new SlotCommand("slotwise")
    .description("Checks and evaluates the templates, expressions and conditions of workflow definitions.")
    .version(version)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText("after", examples("slotwise eval '$: 0.1 + 0.2'", "slotwise lint", "slotwise eval --help"))
    .addHelpText("after", "\nExit status: 0 fine, 1 a fault in the input, 2 a wrong call.");
}

/** Takes an argument such as `-price < 0` for a slot, where commander would see an unknown option. */
class SlotCommand extends Command {
  override createCommand(name?: string): Command {
    return new SlotCommand(name);
  }

  override parseOptions(argv: string[]): ParseOptionsResult {
    const takesValue = (flag?: string): boolean =>
      this.options.some(({ long, short, required }) => required && [long, short].includes(flag ?? ""));
    // Commander would read `-rate < 0` as `-r` with more options behind it. No argument can hold a NUL.
    const hidden = argv.map((argument, at) =>
      /^-r.*[^\w-]/s.test(argument) && !takesValue(argv[at - 1]) ? `\0${argument}` : argument,
    );
    const parsed = super.parseOptions(hidden);
    const [operands, unknown] = [parsed.operands, parsed.unknown].map((list) =>
      list.map((argument) => argument.replace("\0", "")),
    );
    const hasOption = unknown.some((argument) => /^(?:--|--?[a-zA-Z][\w-]*(?:=[^=].*)?)$/.test(argument));
    if (hasOption || this.commands.length > 0) return { operands, unknown };
    return { operands: [...operands, ...unknown], unknown: [] };
  }
}

async function explain(error: unknown, io: Io): Promise<Exit> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.fine : Exit.wrongCall;
  if (error instanceof SlotwiseError) {
    await printDiagnostics(io, error.diagnostics);
    return Exit.badInput;
  }
  // Reading explains its own failures, so any other that comes from the system is a write's.
  const failure = systemCode(error) === undefined ? error : fileError("write", "the output", error);
  if (!(failure instanceof CommandError)) throw error;
  await printNote(io, "error", failure.message, failure.help);
  return failure.status;
}
