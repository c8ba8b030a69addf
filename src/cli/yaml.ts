// Imported only on demand, because loading the YAML library would slow the start of every command.

import { FileReport } from "../dialects/reporter.ts";
import { dataOf, shapeOf } from "../document/convert.ts";
import { leadingZeros } from "../document/leading-zeros.ts";
import { forData } from "../document/messages.ts";
import type { YamlDocument } from "../document/nodes.ts";
import { type ReadOptions, readDocuments } from "../document/read.ts";
import { type Diagnostic, isError } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import type { Limits } from "../source/limits.ts";
import type { SlotText } from "../source/span.ts";
import type { Shape } from "../value/shape.ts";
import type { Value } from "../value/value.ts";
import { notOneDocument } from "./messages.ts";

export function yamlData(
  text: string,
  name: string,
  limits: Limits,
): { value: Value; warnings: readonly Diagnostic[] } {
  const { root, warnings } = onlyDocument(text, name, limits, { holds: "data" });
  return { value: dataOf(root), warnings };
}

export function yamlShape(
  text: string,
  name: string,
  limits: Limits,
  lastKeyWins: boolean,
): { shape: Shape<SlotText>; warnings: readonly Diagnostic[] } {
  const { root, file, warnings } = onlyDocument(text, name, limits, { lastKeyWins });
  return { shape: shapeOf(root, file, ""), warnings };
}

function onlyDocument(
  text: string,
  name: string,
  limits: Limits,
  options: ReadOptions,
): YamlDocument & { warnings: readonly Diagnostic[] } {
  const { file, documents } = readDocuments(text, name, limits, options);
  const report = new FileReport(file, limits);
  for (const { root, faults, isBroken } of documents) {
    for (const fault of isBroken ? faults : [...faults, ...leadingZeros(root, file)]) report.add(fault);
  }
  // `forData` gives a copy, which also has no source line to show.
  const diagnostics = options.holds === "data" ? report.diagnostics.map(forData) : report.diagnostics;
  if (diagnostics.some(isError)) throw new SlotwiseError("compile", diagnostics);
  if (documents.length !== 1) throw notOneDocument(name, documents.length);
  return { root: documents[0].root, file, warnings: diagnostics };
}
