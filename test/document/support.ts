import { dataOf } from "../../src/document/convert.ts";
import { readDocuments } from "../../src/document/read.ts";
import { fileDiagnostic } from "../../src/source/diagnostic.ts";
import { resolveLimits } from "../../src/source/limits.ts";
import { stringifyJson } from "../../src/value/json.ts";

/** The JSON of each sound document, and every fault as a diagnostic with the text that it marks. */
export function read(text, { limits = {}, name = "a.yaml", ...options } = {}) {
  const { file, documents } = readDocuments(text, name, resolveLimits(limits), { holds: "shape", ...options });
  const roots = documents.filter(({ isBroken }) => !isBroken).map(({ root }) => root);
  const faults = documents
    .flatMap((document) => document.faults)
    .map((fault) => ({ ...fileDiagnostic(fault, file), marks: file.text.slice(fault.span.start, fault.span.end) }));
  return { file, roots, faults, json: roots.map((root) => stringifyJson(dataOf(root))) };
}
