// The map from a decoded YAML scalar back to its file: an unknown name must be marked where it is written.

import { stringify } from "yaml";
import { holdEqual, holdWithin } from "../checks.js";
import { mutate } from "../mutate.js";

const STYLES = ["PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED"];
const NOISE = [..." \n\t\r'\"\\#é😀\x01\x85\xa0\u2028", "  ", "\n\n", ": ", "some words "];
const INDENT = "\n      ";
const PIECES = [
  ..." \t\n'\"\\#é😀\xa0",
  "''",
  INDENT,
  `${INDENT}  `,
  `\n${INDENT}`,
  `\\${INDENT}`,
  `\r${INDENT}`,
].concat(String.raw`\n|\t|\r|\ |\_|\N|\L|\0|\"|\\|\/|\x20|\x41|\u000a|\u00e9|\ud83d|\U0001F600|\U00000020`.split("|"));

export function generate(random) {
  const noise = () => random.several(4, () => random.pick(NOISE)).join("");
  const output = [0, 1, 2].map((index) => `${noise()}\${name${index}z}`).join("") + noise();
  const options = { defaultStringType: random.pick(STYLES), defaultKeyType: "PLAIN", minContentWidth: 8 };
  const file = stringify({ tasks: [{ output }] }, { ...options, lineWidth: random.pick([24, 80]) });
  const scalar = file.slice(file.indexOf("output: ") + "output: ".length);
  const written = random.oneIn(4) ? scalar : mutate(random, scalar, PIECES);
  return { yaml: `name: p\ntasks:\n  - id: t\n    switch: end\n    output: ${written}` };
}

export function check({ yaml }, { load }) {
  const { diagnostics } = load({ "p.yaml": yaml });
  const text = yaml.replace(/\r\n?/g, "\n");
  holdWithin(text, diagnostics);
  const lines = text.split("\n");
  for (const { code, message, line, column, endLine, endColumn } of diagnostics) {
    const name = code === "unknown_reference" && /"(name\dz)"/.exec(message)?.[1];
    const marked = lines[line - 1].slice(column - 1, endLine === line ? endColumn - 1 : undefined);
    // A name may be written with an escape in it, or over an escaped line break.
    if (name && !marked.includes("\\")) holdEqual("a diagnostic marks the name that it is about", marked, name);
  }
}
