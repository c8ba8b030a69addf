import { Option } from "commander";
import { SYNTAXES, type Syntax } from "../../program/options.ts";
import { Translator } from "../../program/translator.ts";
import { withData } from "../data.ts";
import { missingSource } from "../messages.ts";
import { constantsOf, type NameFlags, withNameOptions } from "../names.ts";
import type { RecordCommand } from "../records/options.ts";
import {
  checkResultFlags,
  conditionOf,
  hasManyRecords,
  type Printable,
  printResults,
  type ResultFlags,
  withResultOptions,
} from "../results.ts";
import { examples, onlyOnce } from "../session.ts";
import { checkMarkers, namedSlot, sourceIn } from "../source.ts";
import { printDiagnostics } from "../terminal.ts";

export interface EvalFlags extends ResultFlags, NameFlags {
  readonly fromFile?: string;
  readonly syntax: Syntax;
}

export const evaluate: RecordCommand<EvalFlags, Printable> = {
  define(command) {
    command
      .description("evaluate a slot, or a shape of slots, and print JSON")
      .usage("[options] <source> [context...]\n       slotwise eval [options] --from-file <file> [context...]")
      .argument("[source]", "a slot, such as '$: a + 1' or 'order ${id}'")
      .option(
        "--from-file <file>",
        "take the source from a file: YAML or JSON is a shape, any other is one slot",
        onlyOnce,
      )
      .addOption(new Option("--syntax <syntax>", "the language").choices(SYNTAXES).default("expr"))
      .addHelpText(
        "after",
        examples(
          "slotwise eval '$: input.price * input.qty' order.json",
          "slotwise eval --syntax template 'Hello {{ .name }}' context.yaml --raw",
          "slotwise eval --syntax cel 'total > 100' --filter orders.ndjson",
          "slotwise eval --as e --where 'has(e.action)' '$: e.sender.login' day1.ndjson.gz day2.ndjson.gz",
          "slotwise eval --each --argjson rate=0.21 '$: {id: id, tax: total * rate}' orders.json",
          "slotwise eval --from-file body.yaml --lines --rejects bad.ndjson < orders.ndjson",
        ),
      );
    return withResultOptions(withNameOptions(command));
  },

  async build(session, args, flags) {
    const { fromFile, syntax, engine, as: root } = flags;
    const source = fromFile === undefined ? namedSlot(args[0], "<source>") : await sourceIn(session, fromFile);
    await checkMarkers(session, source, syntax, contextsIn(args, flags).length > 0 || hasManyRecords(flags));
    const options = { syntax, root, constants: constantsOf(flags, session.limits), engine, limits: session.overrides };
    const translator = await withData(session, flags.schema, (schema) => new Translator({ ...options, schema }));
    const [condition, program] = [conditionOf(flags, translator), translator.program(source)];
    await printDiagnostics(session.io, [...(condition?.warnings ?? []), ...program.warnings]);
    return condition ? program.where(condition) : program;
  },

  async run(session, args, flags) {
    if (flags.fromFile === undefined && args.length === 0) throw missingSource();
    const paths = contextsIn(args, flags);
    checkResultFlags(paths, flags);
    return printResults(session, await this.build(session, args, flags), paths, { name: "eval", args, flags });
  },
};

function contextsIn(args: readonly string[], { fromFile }: EvalFlags): readonly string[] {
  return fromFile === undefined ? args.slice(1) : args;
}
