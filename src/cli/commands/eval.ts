import { Option } from "commander";
import { cleanText } from "../../document/saved-text.ts";
import { SYNTAXES, type Syntax } from "../../program/options.ts";
import { Translator } from "../../program/translator.ts";
import { looseSlot, type SlotText, SourceFile } from "../../source/span.ts";
import { mapShape, type Shape } from "../../value/shape.ts";
import { isJsonName, isYamlName, readText, withData } from "../data.ts";
import type { Io } from "../io.ts";
import { missingSource, noMarker } from "../messages.ts";
import { constantsOf, type NameFlags, withNameOptions } from "../names.ts";
import type { RecordCommand } from "../records/options.ts";
import {
  checkResultFlags,
  hasManyRecords,
  type Printable,
  printResults,
  type ResultFlags,
  withResultOptions,
} from "../results.ts";
import { examples, onlyOnce, type Session } from "../session.ts";
import { printDiagnostics, printNote } from "../terminal.ts";

export interface EvalFlags extends ResultFlags, NameFlags {
  readonly fromFile?: string;
  readonly syntax: Syntax;
}

const MARKERS = { expr: /^\s*\$:|\$\{/, template: /\{\{/ };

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
    const source = fromFile === undefined ? oneSlot(args[0], "<source>") : await sourceIn(session, fromFile);
    await checkMarkers(session.io, source, syntax, contextsIn(args, flags).length > 0 || hasManyRecords(flags));
    const options = { syntax, root, constants: constantsOf(flags, session.limits), engine, limits: session.overrides };
    const program = await withData(session, flags.schema, (schema) =>
      new Translator({ ...options, schema }).program(source),
    );
    await printDiagnostics(session.io, program.warnings);
    return program;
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

/** Text without a marker is a sound slot, but whoever gives it a context, or types `a + 1`, meant something else. */
async function checkMarkers(io: Io, shape: Shape<SlotText>, syntax: Syntax, hasContext: boolean): Promise<void> {
  const texts: string[] = [];
  mapShape(shape, ({ text }) => texts.push(text));
  if (syntax === "cel" || texts.length === 0 || texts.some((text) => MARKERS[syntax].test(text))) return;
  const other = syntax === "expr" ? "template" : "expr";
  const error = noMarker(
    texts[0],
    syntax,
    texts.some((text) => MARKERS[other].test(text)),
  );
  if (hasContext) throw error;
  if (io.stderr.isTerminal) await printNote(io, "warning", error.message, error.help);
}

async function sourceIn(session: Session, path: string): Promise<Shape<SlotText>> {
  const text = await readText(session, path);
  const name = session.files.nameOf(path);
  if (isYamlName(path) || isJsonName(path)) {
    const { yamlShape } = await import("../yaml.ts");
    return yamlShape(text, name, session.limits, isJsonName(path));
  }
  // The final newline is the editor's, and no part of the slot.
  return oneSlot(cleanText(text).replace(/\n$/, ""), name);
}

function oneSlot(text: string, name: string): Shape<SlotText> {
  const slot = { ...looseSlot(text), file: new SourceFile(text, name) };
  return { kind: "slot", slot };
}
