// Whole files of both dialects: load never throws, and each slot that it finds answers every query.

import { holdEqual, holdWithin, outcome } from "../checks.js";
import { mutate } from "../mutate.js";
import { readCases } from "../samples/cases.js";

const CASES = [...readCases("process-lint"), ...readCases("loop-lint")];

const PIECES = [..."{}[]\"'#&*!|>,?\\%\t\n é\xa0", "{{", "}}", "${", "$: ", ": ", "- ", "\n---\n", "\n...\n"].concat([
  "<<: ",
  "&a ",
  "*a ",
  "!!map ",
]);
const VALUES = 'null|""|0|-1|1.5|007|1e999|.inf|true|[]|{}|[[]]|[null]|{a: 1}|__proto__|constructor|end|"$: 1"'.split(
  "|",
);

export function generate(random) {
  const { files, tools } = random.pick(CASES);
  const [name, text] = random.pick(Object.entries(files));
  const mutated = random.oneIn(3) ? mutate(random, text, PIECES) : mutateLine(random, text);
  return { files: { ...files, [name]: mutated }, tools };
}

/** Mostly leaves sound YAML, which gets as far as the dialects. */
function mutateLine(random, text) {
  const lines = text.split("\n");
  const at = random.below(lines.length);
  const value = random.oneIn(2) ? random.pick(VALUES) : random.pick(lines).replace(/^.*?: /, "");
  const changed = lines[at].replace(/(?<=: ).*/, () => value);
  return lines.toSpliced(at, 1, ...random.pick([[changed], [changed], [], [lines[at], random.pick(lines)]])).join("\n");
}

export function check({ files, tools }, library) {
  const { diagnostics, definitions } = library.load(files, { tools, engine: "wasm" });
  for (const diagnostic of diagnostics) holdWithin(files[diagnostic.file], [diagnostic]);

  const fromWindows = Object.entries(files).map(([name, text]) => [name, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
  const twin = library.load(Object.fromEntries(fromWindows), { tools, engine: "ts" });
  holdEqual("a byte-order mark, CRLF and the engine change no diagnostic", twin.diagnostics, diagnostics);

  for (const definition of definitions) {
    for (const { address } of definition.slots) {
      outcome(library, () => definition.typeAt(address));
      outcome(library, () => definition.contextAt(address));
      outcome(library, () => definition.compile(address).evaluateJson("{}"));
    }
  }
}
