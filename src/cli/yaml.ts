// Imported only on demand, because loading the YAML library would slow the start of every command.

import { FileReport } from "../dialects/reporter.ts";
import { dataOf, shapeOf, spanAt } from "../document/convert.ts";
import { forData } from "../document/messages.ts";
import type { YamlDocument } from "../document/nodes.ts";
import { type ReadOptions, readDocuments } from "../document/read.ts";
import type { Diagnostic } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import type { Limits } from "../source/limits.ts";
import type { SlotText } from "../source/span.ts";
import type { Shape } from "../value/shape.ts";
import type { Value } from "../value/value.ts";
import { notOneDocument } from "./messages.ts";

export function yamlData(text: string, name: string, limits: Limits): Value {
  return dataOf(onlyDocument(text, name, limits, { holds: "data" }).root);
}

export function yamlShape(text: string, name: string, limits: Limits, lastKeyWins: boolean): Shape<SlotText> {
  const { root, file } = onlyDocument(text, name, limits, { holds: "shape", lastKeyWins });
  return shapeOf(root, file, "");
}

/** Reads the file again, since JSON is first read without positions. One that is too long for that is marked at its start. */
export function placedInData(
  diagnostics: readonly Diagnostic[],
  text: string,
  name: string,
  limits: Limits,
): Diagnostic[] {
  const { file, documents } = readDocuments(text, name, limits, { holds: "data", lastKeyWins: true });
  return diagnostics.map((diagnostic) => {
    const { inData, ...rest } = diagnostic;
    return inData ? { ...rest, file: name, ...file.position(spanAt(documents[0].root, inData)) } : diagnostic;
  });
}

function onlyDocument(text: string, name: string, limits: Limits, options: ReadOptions): YamlDocument {
  const { file, documents } = readDocuments(text, name, limits, options);
  const report = new FileReport(file, limits);
  for (const { faults } of documents) for (const fault of faults) report.add(fault);
  const diagnostics = options.holds === "data" ? report.diagnostics.map(forData) : report.diagnostics;
  if (diagnostics.length > 0) throw new SlotwiseError("compile", diagnostics);
  if (documents.length !== 1) throw notOneDocument(name, documents.length);
  return { root: documents[0].root, file };
}
