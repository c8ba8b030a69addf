import { Allowances } from "../dialects/allowances.ts";
import { YamlField } from "../dialects/field.ts";
import { FileReport, Reporter } from "../dialects/reporter.ts";
import { notUtf8 } from "../document/messages.ts";
import type { YamlNode } from "../document/nodes.ts";
import { type ReadOptions, readDocuments } from "../document/read.ts";
import type { Problem } from "../source/diagnostic.ts";
import type { Limits } from "../source/limits.ts";
import { SourceFile } from "../source/span.ts";
import { decodeUtf8 } from "../source/utf8.ts";
import type { FileContent } from "./file-source.ts";
import { emptyFile } from "./messages.ts";

/** A file whose YAML has been read, with the faults found so far in its report. */
export interface OpenFile {
  readonly report: FileReport;
  /** The documents from which a dialect can read anything. */
  readonly documents: readonly OpenDocument[];
}

export interface OpenDocument {
  readonly root: YamlField;
  readonly directives: readonly YamlNode[];
  /** Its YAML is broken beyond repair. */
  readonly isBroken: boolean;
}

export function openFile(
  name: string,
  content: FileContent,
  limits: Limits,
  holds: ReadOptions["holds"] = "definitions",
  allowed: readonly string[] = [],
  read = readDocuments,
): OpenFile {
  const text = textOf(content);
  if (text === undefined) return refused(name, notUtf8(), limits);
  const { file, documents } = read(text, name, limits, { holds });
  if (documents.length === 0 && holds === "definitions") return refused(name, emptyFile(), limits);
  const isLexable = holds === "definitions" && file.text.length <= limits.fileLength;
  const report = new FileReport(file, limits, isLexable ? new Allowances(file.text, allowed) : undefined);
  const opened = documents.flatMap(({ root, faults, unchecked, directives, isBroken }) => {
    const reporter = new Reporter(report);
    for (const fault of faults) reporter.report(fault);
    reporter.leaveUnchecked(unchecked);
    return isBroken && root.kind !== "map" ? [] : [{ root: new YamlField(root, reporter), directives, isBroken }];
  });
  return { report, documents: opened };
}

/** Nothing for bytes that are not UTF-8. */
export function textOf(content: FileContent): string | undefined {
  try {
    return typeof content === "string" ? content : decodeUtf8(content);
  } catch {
    return undefined;
  }
}

function refused(name: string, problem: Problem, limits: Limits): OpenFile {
  const report = new FileReport(new SourceFile("", name), limits);
  report.add({ ...problem, span: { start: 0, end: 0 } });
  return { report, documents: [] };
}
