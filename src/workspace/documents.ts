import { YamlField } from "../dialects/field.ts";
import { FileReport, Reporter } from "../dialects/reporter.ts";
import { notUtf8 } from "../document/messages.ts";
import { readDocuments } from "../document/read.ts";
import type { Problem } from "../source/diagnostic.ts";
import type { Limits } from "../source/limits.ts";
import { SourceFile } from "../source/span.ts";
import { decodeUtf8 } from "../source/utf8.ts";
import { nameOf } from "./identify.ts";
import { emptyFile } from "./messages.ts";

/** A file whose YAML has been read, with the faults found so far in its report. */
export interface OpenFile {
  readonly report: FileReport;
  /** The documents that a dialect can read anything from. */
  readonly roots: readonly YamlField[];
  /** The names in those whose YAML is broken beyond repair. */
  readonly unreadable: readonly string[];
}

export function openFile(name: string, content: string | Uint8Array, limits: Limits): OpenFile {
  const text = textOf(content);
  if (text === undefined) return refused(name, notUtf8(), limits);
  const { file, documents } = readDocuments(text, name, limits);
  if (documents.length === 0) return refused(name, emptyFile(), limits);
  const report = new FileReport(file, limits);
  const roots: YamlField[] = [];
  const unreadable: string[] = [];
  for (const { root, faults, unchecked, isBroken } of documents) {
    const reporter = new Reporter(report, faults, unchecked);
    const lostName = isBroken ? nameOf(root) : undefined;
    if (lostName !== undefined) unreadable.push(lostName);
    if (!isBroken || root.kind === "map") roots.push(new YamlField(root, reporter));
  }
  return { report, roots, unreadable };
}

function textOf(content: string | Uint8Array): string | undefined {
  try {
    return typeof content === "string" ? content : decodeUtf8(content);
  } catch {
    return undefined;
  }
}

function refused(name: string, problem: Problem, limits: Limits): OpenFile {
  const report = new FileReport(new SourceFile("", name), limits);
  report.add({ ...problem, span: { start: 0, end: 0 } });
  return { report, roots: [], unreadable: [] };
}
