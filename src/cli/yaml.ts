// Imported only on demand, because loading the YAML library would slow the start of every command.

import { FileReport } from "../dialects/reporter.ts";
import { dataOf, shapeOf } from "../document/convert.ts";
import { leadingZeros } from "../document/leading-zeros.ts";
import type { YamlNode } from "../document/nodes.ts";
import { type ReadOptions, readDocuments } from "../document/read.ts";
import { type Diagnostic, isError } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import type { Limits } from "../source/limits.ts";
import type { SlotText } from "../source/span.ts";
import type { Shape } from "../value/shape.ts";
import type { Value } from "../value/value.ts";
import { notOneDocument } from "./messages.ts";

export function yamlData(text: string, name: string, limits: Limits): Value {
  return dataOf(onlyDocument(text, name, limits, { holds: "data" }).root);
}

export function yamlShape(
  text: string,
  name: string,
  limits: Limits,
  lastKeyWins: boolean,
): { shape: Shape<SlotText>; warnings: readonly Diagnostic[] } {
  const { root, report } = onlyDocument(text, name, limits, { lastKeyWins });
  for (const fault of leadingZeros(root, report.file)) report.add(fault);
  return { shape: shapeOf(root, report.file, ""), warnings: report.diagnostics };
}

function onlyDocument(
  text: string,
  name: string,
  limits: Limits,
  options: ReadOptions,
): { root: YamlNode; report: FileReport } {
  const { file, documents } = readDocuments(text, name, limits, options);
  const report = new FileReport(file, limits);
  for (const fault of documents.flatMap(({ faults }) => faults)) report.add(fault);
  if (report.diagnostics.some(isError)) throw new SlotwiseError("compile", report.diagnostics);
  if (documents.length !== 1) throw notOneDocument(name, documents.length);
  return { root: documents[0].root, report };
}
