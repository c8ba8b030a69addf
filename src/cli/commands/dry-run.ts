import type { Run } from "../../dialects/process/run/types.ts";
import { withData, withObject } from "../data.ts";
import { type DefinitionFlags, findDefinition, withDefinitionOptions } from "../definitions.ts";
import { Answers } from "../dry-run/answers.ts";
import { jsonReport, PrettyReport } from "../dry-run/report.ts";
import { type Attempt, stepsOf } from "../dry-run/steps.ts";
import { Exit } from "../exit.ts";
import type { Io } from "../io.ts";
import { unusedAnswers } from "../messages.ts";
import { examples, onlyOnce, type Subcommand } from "../session.ts";
import { painter, printJson, printNote } from "../terminal.ts";

interface DryRunFlags extends DefinitionFlags {
  readonly input?: string;
  readonly answers?: string;
  readonly json?: boolean;
}

const ABOUT_ANSWERS = `
The answers of a task are used in order, and a delay needs none:
  {"pay": [{"error": {"code": "http.timeout"}}, {"status": 201, "result": {"id": 7}}]}
Config comes from GENROC_<PROCESS>_<NAME> or GENROC_GLOBAL_<NAME>. Secrets are shown as ***.`;

export const dryRun: Subcommand<DryRunFlags> = {
  define: (command) =>
    withDefinitionOptions(command)
      .description("walk through a process on answers that you give, sending nothing")
      .argument("<process>", "a process's name")
      .option("--input <file>", "the process input, as JSON or YAML, or - for standard input (default: {})", onlyOnce)
      .option("--answers <file>", "an object from each task's id to a list of its answers", onlyOnce)
      .option("--json", "print the run as one JSON object")
      .addHelpText("after", ABOUT_ANSWERS)
      .addHelpText("after", examples("slotwise dry-run place-order --input order.json --answers answers.yaml")),

  async run(session, [name], flags) {
    const { io } = session;
    const definition = await findDefinition(session, flags, (workspace) => workspace.process(name));
    const answers = await withObject(
      session,
      flags.answers,
      "from each task's id to a list of answers",
      (byTask) => new Answers(byTask, session.limits),
    );
    const run = await withData(session, flags.input, (input = {}) => definition.start(input, { env: io.env }));
    try {
      await (flags.json ? printAsJson : printAsText)(io, run, stepsOf(run, answers));
    } finally {
      if (answers.unused.length > 0) await printNote(io, "warning", unusedAnswers(answers.unused));
    }
    return run.status === "failed" ? Exit.badInput : Exit.fine;
  },
};

async function printAsText(io: Io, run: Run, steps: Iterable<Attempt>): Promise<void> {
  const report = new PrettyReport(run, painter(io, io.stdout));
  for (const step of steps) await io.stdout.write(report.step(step));
  await io.stdout.write(report.ending());
}

async function printAsJson(io: Io, run: Run, steps: Iterable<Attempt>): Promise<void> {
  const taken: Attempt[] = [];
  try {
    for (const step of steps) taken.push(step);
  } finally {
    // A run that is left waiting is worth seeing too.
    await printJson(io, jsonReport(run, taken));
  }
}
