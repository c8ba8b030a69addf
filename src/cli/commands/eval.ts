import { Option } from "commander";
import { cleanText } from "../../document/saved-text.ts";
import { compileShape, type Syntax } from "../../program/compile.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import { looseSlot, type SlotText, SourceFile } from "../../source/span.ts";
import type { Shape } from "../../value/shape.ts";
import { isJsonName, isYamlName, readText, withData } from "../data.ts";
import type { Io } from "../io.ts";
import { missingSource, noMarker, twoSources } from "../messages.ts";
import { checkResultFlags, printResults, type ResultFlags, withResultOptions } from "../results.ts";
import { examples, type Session, type Subcommand } from "../session.ts";
import { printDiagnostics, printNote } from "../terminal.ts";

interface EvalFlags extends ResultFlags {
  readonly fromFile?: string;
  readonly syntax: Syntax;
  readonly schema?: string;
}

interface Source {
  readonly shape: Shape<SlotText>;
  readonly warnings: readonly Diagnostic[];
}

export const evaluate: Subcommand<EvalFlags> = {
  define(command) {
    command
      .description("evaluate a slot, or a shape of slots, and print JSON")
      .usage("[options] <source> [context]\n       slotwise eval [options] --from-file <file> [context]")
      .argument("[source]", "a slot, such as '$: a + 1' or 'order ${id}'")
      .option("--from-file <file>", "take the source from a file: YAML or JSON is a shape, any other is one slot")
      .addOption(new Option("--syntax <syntax>", "the language").choices(["expr", "template", "cel"]).default("expr"))
      .option("--schema <file>", "check paths and types against this JSON Schema of the context")
      .addHelpText(
        "after",
        examples(
          "slotwise eval '$: input.price * input.qty' order.json",
          "slotwise eval --syntax template 'Hello {{ .name }}' context.yaml --raw",
          "slotwise eval --syntax cel 'total > 100' --filter orders.ndjson",
          "slotwise eval --from-file body.yaml --lines --rejects bad.ndjson < orders.ndjson",
        ),
      );
    return withResultOptions(command);
  },

  async run(session, args, flags) {
    const { fromFile, syntax, engine } = flags;
    checkResultFlags(flags);
    if (fromFile === undefined && args.length === 0) throw missingSource();
    if (fromFile !== undefined && args.length > 1) throw twoSources();
    if (fromFile === undefined) await hintAtMarkers(session.io, args[0], syntax);
    const source = fromFile === undefined ? oneSlot(args[0], "<source>") : await sourceIn(session, fromFile);
    const program = await withData(session, flags.schema, (schema) =>
      compileShape(source.shape, { syntax, schema, engine, limits: session.overrides }),
    );
    await printDiagnostics(session.io, [...source.warnings, ...program.warnings]);
    return printResults(session, program, args[fromFile === undefined ? 1 : 0], flags);
  },
};

/** Text without a marker is a sound slot, but someone who types `a + 1` at a terminal meant something else. */
async function hintAtMarkers(io: Io, source: string, syntax: Syntax): Promise<void> {
  if (!io.stderr.isTerminal || syntax !== "expr" || /\$[:{]/.test(source)) return;
  await printNote(io, "warning", ...noMarker(source));
}

async function sourceIn(session: Session, path: string): Promise<Source> {
  const text = await readText(session, path);
  const name = session.files.nameOf(path);
  if (isYamlName(path) || isJsonName(path)) {
    const { yamlShape } = await import("../yaml.ts");
    return yamlShape(text, name, session.limits, isJsonName(path));
  }
  // The final newline is the editor's, and no part of the slot.
  return oneSlot(cleanText(text).replace(/\n$/, ""), name);
}

function oneSlot(text: string, name: string): Source {
  const slot = { ...looseSlot(text), file: new SourceFile(text, name) };
  return { shape: { kind: "slot", slot }, warnings: [] };
}
