import { InvalidArgumentError, Option } from "commander";
import { allowProblem } from "../../source/allow.ts";
import { type Diagnostic, isError } from "../../source/diagnostic.ts";
import { formatDiagnostic } from "../../source/format.ts";
import { annotation } from "../annotations.ts";
import { type DefinitionFlags, type Loaded, loadDefinitions, withDefinitionOptions } from "../definitions.ts";
import { Disk } from "../disk.ts";
import { Exit } from "../exit.ts";
import { checkAndFix } from "../fix.ts";
import type { Io } from "../io.ts";
import { count, fixNeedsFiles, needsStdin } from "../messages.ts";
import { examples, onlyOnce, type Session, type Subcommand } from "../session.ts";
import { painter, printJson } from "../terminal.ts";

const FORMATS = ["pretty", "json", "github"] as const;

interface LintFlags extends DefinitionFlags {
  readonly format: (typeof FORMATS)[number];
  readonly strict?: boolean;
  readonly fix?: boolean;
  readonly stdinFilename?: string;
}

export const lint: Subcommand<LintFlags> = {
  define: (command) =>
    withDefinitionOptions(command)
      .description("check process and Loop definitions, and report every fault")
      .argument("[path...]", "files, folders or globs, checked as one set (default: .)")
      .addOption(new Option("--format <format>", "how to print the faults").choices(FORMATS).default("pretty"))
      .option("--strict", "fail on warnings too")
      .option("--no-strict", "do not, whatever the settings say")
      .addOption(
        new Option(
          "--fix",
          "first make the edits that cannot change what you meant, such as quotes around a slot",
        ).conflicts("stdinFilename"),
      )
      .option("--allow <code>", "leave out the warnings of this code (repeatable)", addAllowed)
      .option("--stdin-filename <path>", "check the text of - in place of this file", onlyOnce)
      .addHelpText("after", examples("slotwise lint", "slotwise lint flows --exclude drafts --strict --format github")),

  async run(session, paths, flags) {
    const { io } = session;
    const checkFiles = (): ReturnType<typeof check> =>
      check(session, { ...flags, file: [...paths, ...(flags.file ?? [])] });
    if (flags.fix && [...paths, ...(flags.file ?? [])].includes("-")) throw fixNeedsFiles();
    const { diagnostics, fileCount } = await (flags.fix ? checkAndFix(session, checkFiles) : checkFiles());
    await print(io, diagnostics, flags.format);
    const errors = diagnostics.filter(isError).length;
    const warnings = diagnostics.length - errors;
    const found = diagnostics.length === 0 ? "no faults" : `${count(errors, "error")}, ${count(warnings, "warning")}`;
    if (flags.format !== "json") await io.stderr.write(`${count(fileCount, "file")} checked: ${found}\n`);
    return errors > 0 || ((flags.strict ?? session.settings.strict) && warnings > 0) ? Exit.badInput : Exit.fine;
  },
};

function addAllowed(list: string, earlier: readonly string[] = []): string[] {
  const codes = list.split(",");
  const problem = codes.map(allowProblem).find((found) => found !== undefined);
  if (problem) throw new InvalidArgumentError(`${problem.message}\n  help: ${problem.help}`);
  return [...earlier, ...codes];
}

/**
 * Text in place of a file is checked with the other paths. If there are none, it is checked with the definitions that lint
 * would find, and only the faults that are in it or that it causes are kept.
 */
async function check(session: Session, flags: LintFlags): Promise<Omit<Loaded, "workspace">> {
  const { file: paths = [], stdinFilename: path } = flags;
  if (path === undefined) return loadDefinitions(session, flags);
  if (!paths.includes("-")) throw needsStdin();
  const others = { ...flags, file: paths.filter((other) => other !== "-") };
  const content = await session.files.bytes("-", new Disk(session).maxBytes);
  const loaded = await loadDefinitions(session, others, { path, content });
  if (others.file.length > 0) return loaded;
  const isOwn = ({ file }: Diagnostic): boolean => file === session.files.nameOf(path);
  if (loaded.diagnostics.every(isOwn)) return { ...loaded, fileCount: 1 };
  const identity = ({ file, line, column, code, message }: Diagnostic): string =>
    [file, line, column, code, message].join("\0");
  const before = new Set((await loadDefinitions(session, others)).diagnostics.map(identity));
  return {
    diagnostics: loaded.diagnostics.filter((found) => isOwn(found) || !before.has(identity(found))),
    fileCount: 1,
  };
}

async function print(io: Io, diagnostics: readonly Diagnostic[], format: LintFlags["format"]): Promise<void> {
  // A program that reads the report has the files, and a stored report should not hold lines of them.
  if (format === "json")
    return printJson(
      io,
      diagnostics.map(({ excerpt: _excerpt, ...rest }) => rest),
    );
  const paint = painter(io, io.stdout);
  for (const diagnostic of diagnostics) {
    await io.stdout.write(
      format === "github" ? `${annotation(diagnostic, io)}\n` : `${formatDiagnostic(diagnostic, paint)}\n\n`,
    );
  }
}
