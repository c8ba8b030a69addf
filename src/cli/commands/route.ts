import { Option } from "commander";
import { firstLine } from "../../engines/line-breaks.ts";
import { LineReader } from "../../program/lines.ts";
import type { Program } from "../../program/program.ts";
import { Translator } from "../../program/translator.ts";
import type { Limits } from "../../source/limits.ts";
import { readText, withData } from "../data.ts";
import { constantsOf, type NameFlags, withNameOptions } from "../names.ts";
import { type RecordCommand, type RecordProgram, withRecordOptions } from "../records/options.ts";
import { printRecords } from "../records/print.ts";
import { conditionOf, type ResultFlags } from "../results.ts";
import { examples, onlyOnce } from "../session.ts";
import { printDiagnostics } from "../terminal.ts";

export interface RouteFlags extends ResultFlags, NameFlags {
  readonly first?: boolean;
}

const ABOUT_RULES = `
The rules are a YAML mapping from an id to a CEL condition, or to { when, output, syntax, constants }:
  acme/bugs: event.issue.labels.exists(l, l.name == 'bug')
  globex/prs:
    when: event.action == 'opened'
    output: { title: "$: event.pull_request.title" }`;

export const route: RecordCommand<RouteFlags, RecordProgram> = {
  define(command) {
    command
      .description("match many rules against each record, and print a line for each match")
      .argument("<rules>", "a YAML or JSON file of rules")
      .argument("[file...]", "files of records (default: standard input)")
      .option("--first", "stop at the first rule that a record matches")
      .addOption(new Option("--lines", "read NDJSON, as is done by default").conflicts("each"))
      .option("--where <condition>", "match only the records that a CEL condition accepts", onlyOnce)
      .addHelpText("after", ABOUT_RULES)
      .addHelpText("after", examples("slotwise route rules.yaml --as event day1.ndjson.gz day2.ndjson.gz"));
    return withRecordOptions(withNameOptions(command));
  },

  async build(session, [path], flags) {
    const { engine, as: root, first = false } = flags;
    const options = { root, constants: constantsOf(flags, session.limits), engine, limits: session.overrides };
    const translator = await withData(session, flags.schema, (schema) => new Translator({ ...options, schema }));
    const condition = conditionOf(flags, translator);
    const { readRules } = await import("../../workspace/rules-file.ts");
    const rules = readRules(session.files.nameOf(path), await readText(session, path), translator);
    await printDiagnostics(session.io, [...(condition?.warnings ?? []), ...rules.warnings]);
    const matching = (): LineReader => rules.lineReader({ first, failures: "both" });
    return {
      numbersLines: true,
      lineReader: condition ? () => onlyWhere(condition, matching(), session.limits) : matching,
    };
  },

  async run(session, args, flags) {
    return printRecords(session, await this.build(session, args, flags), args.slice(1), { name: "route", args, flags });
  },
};

/** Gives a reader only the lines that a condition accepts, each under its own number. */
function onlyWhere(condition: Program, reader: LineReader, limits: Limits): LineReader {
  const filter = condition.lineReader(true);
  return new LineReader((lines, number) => {
    const line = firstLine(lines);
    const eventsFrom = (inner: LineReader) => {
      inner.skip(number - inner.line);
      return [...inner.end(line)].filter((event) => event.kind !== "skipped");
    };
    const verdict = eventsFrom(filter);
    return {
      events: verdict.at(0)?.kind === "results" ? eventsFrom(reader) : verdict,
      consumed: line.length,
      lines: 1,
    };
  }, limits);
}
