import { Option } from "commander";
import { type Diagnostic, isError } from "../../source/diagnostic.ts";
import { formatDiagnostic } from "../../source/format.ts";
import { annotation } from "../annotations.ts";
import { type DefinitionFlags, loadDefinitions, withDefinitionOptions } from "../definitions.ts";
import { Exit } from "../exit.ts";
import type { Io } from "../io.ts";
import { count } from "../messages.ts";
import { examples, type Subcommand } from "../session.ts";
import { painter, printJson } from "../terminal.ts";

const FORMATS = ["pretty", "json", "github"] as const;

interface LintFlags extends DefinitionFlags {
  readonly format: (typeof FORMATS)[number];
  readonly strict?: boolean;
}

export const lint: Subcommand<LintFlags> = {
  define: (command) =>
    withDefinitionOptions(command)
      .description("check process and Loop definitions, and report every fault")
      .argument("[path...]", "files, folders or globs, checked as one set (default: .)")
      .addOption(new Option("--format <format>", "how to print the faults").choices(FORMATS).default("pretty"))
      .option("--strict", "fail on warnings too")
      .addHelpText("after", examples("slotwise lint", "slotwise lint flows --exclude drafts --strict --format github")),

  async run(session, paths, flags) {
    const { io } = session;
    const { diagnostics, fileCount } = await loadDefinitions(session, {
      ...flags,
      file: [...paths, ...(flags.file ?? [])],
    });
    await print(io, diagnostics, flags.format);
    const errors = diagnostics.filter(isError).length;
    const warnings = diagnostics.length - errors;
    const found = diagnostics.length === 0 ? "no faults" : `${count(errors, "error")}, ${count(warnings, "warning")}`;
    if (flags.format !== "json") await io.stderr.write(`${count(fileCount, "file")} checked: ${found}\n`);
    return errors > 0 || (flags.strict && warnings > 0) ? Exit.badInput : Exit.fine;
  },
};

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
