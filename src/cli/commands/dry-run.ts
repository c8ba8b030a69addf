import { existsSync } from "node:fs";
import { readJson } from "../../value/json-reader.ts";
import { isObject } from "../../value/kind.ts";
import type { Value } from "../../value/value.ts";
import { inFile, withData } from "../data.ts";
import { type DefinitionFlags, findDefinition, withDefinitionOptions } from "../definitions.ts";
import { unusedAnswers } from "../dry-run/messages.ts";
import type { Exit } from "../exit.ts";
import { notAnObject } from "../messages.ts";
import { examples, onlyOnce, type Session, type Subcommand } from "../session.ts";
import { printNote } from "../terminal.ts";

interface DryRunFlags extends DefinitionFlags {
  readonly input?: string;
  readonly answers?: string;
  readonly json?: boolean;
}

const ABOUT_ANSWERS = `
The answers of a process's task are used in order, and a delay needs none:
  {"pay": [{"error": {"code": "http.timeout"}}, {"status": 201, "result": {"id": 7}}]}
A Loop's node takes such a list too, with one answer for each lane, or just its output:
  {"review": {"issues": []}}
Config comes from GENROC_<PROCESS>_<NAME> or GENROC_GLOBAL_<NAME>. Secrets are shown as ***.`;

const STARTS_AS_JSON = /^\s*(?:[{["]|(?:-?\d[\d.eE+-]*|true|false|null)$)/;

export const dryRun: Subcommand<DryRunFlags> = {
  define: (command) =>
    withDefinitionOptions(command)
      .description("walk through a process, or one generation of a Loop, on answers that you give, sending nothing")
      .argument("<name>", "a process's name or a Loop's meta.name")
      .option(
        "--input <json|file>",
        "the input: JSON, a JSON or YAML file, or - for standard input (default: {})",
        onlyOnce,
      )
      .option("--answers <json|file>", "an object from each task's or node's id to its answers", onlyOnce)
      .option("--json", "print the run as one JSON object")
      .addHelpText("after", ABOUT_ANSWERS)
      .addHelpText(
        "after",
        examples(
          "slotwise dry-run place-order --input order.json --answers answers.yaml",
          `slotwise dry-run review-and-fix --input '{"branch": "main"}'`,
        ),
      ),

  async run(session, [name], flags) {
    const { io, limits } = session;
    const { json: asJson = false } = flags;
    const definition = await findDefinition(session, flags, (workspace) => workspace.definition(name));
    const [{ Answers }, { printLoop, printProcess }] = await Promise.all([
      import("../dry-run/answers.ts"),
      import("../dry-run/print.ts"),
    ]);
    return withInline(session, "--answers", flags.answers, async (byId = {}) => {
      if (!isObject(byId)) throw notAnObject("--answers", "from each task's or node's id to its answers");
      const answers = new Answers(byId, definition.dialect, limits);
      const print = await withInline(session, "--input", flags.input, (input = {}) => {
        if (definition.dialect === "process") {
          const run = definition.start(input, { env: io.env });
          return (): Promise<Exit> => printProcess(session, run, answers, asJson);
        }
        // `effectiveInputs` refuses what is no object.
        const inputs = definition.effectiveInputs(input as object);
        return (): Promise<Exit> => printLoop(session, definition, inputs, answers, asJson);
      });
      try {
        return await print();
      } finally {
        if (answers.unused.size > 0) await printNote(io, "warning", unusedAnswers([...answers.unused.keys()]));
      }
    });
  },
};

/** As `withData`, for an option that may hold JSON itself in place of a file's name. */
async function withInline<Result>(
  session: Session,
  option: string,
  argument: string | undefined,
  use: (value: Value | undefined) => Result,
): Promise<Result> {
  const isInline =
    argument !== undefined && STARTS_AS_JSON.test(argument) && !existsSync(session.files.absolute(argument));
  if (!isInline) return withData(session, argument, use);
  return use(inFile(option, () => readJson(argument, session.limits)));
}
