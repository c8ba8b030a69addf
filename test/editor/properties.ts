// What must hold on any definition. The unit tests try the examples, and the corpus tests files from elsewhere.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect } from "vitest";
import { load } from "../../src/index.ts";
import { accepted, applied, open, renamed } from "./support.ts";

const UNKNOWN_NAME = ["unknown_reference", "unresolvable_path", "not_available"];
const PIECES = [
  ".",
  "${",
  "{{ ",
  "{{ .",
  "$: ",
  '"',
  "'",
  "[",
  "{",
  "}",
  "(",
  ": ",
  "\n",
  "\n  ",
  "- ",
  "#",
  "\\",
  "😀",
  " == ",
  "|",
];

/** The definitions in a folder, as one set. */
export function definitionsIn(folder, pattern = /(?:genroc|loop)\.yaml$/) {
  const names = readdirSync(folder).filter((name) => pattern.test(name));
  return Object.fromEntries(names.map((name) => [name, readFileSync(new URL(name, folder), "utf8")]));
}

/** Half of the places are in a path, where most is offered. */
function placeIn(text, seed) {
  const dots = Array.from(
    text.matchAll(/(?:input|outputs|self|nodes|item)[\w.]*\./g),
    (match) => match.index + match[0].length,
  );
  return seed % 2 === 0 && dots.length > 0 ? dots[(seed >> 1) % dots.length] : seed % (text.length + 1);
}

const SLIPS = {
  none: (text, at) => [text, at],
  cutFile: (text, at) => [text.slice(0, at), at],
  cutLine: (text, at) => [text.slice(0, at) + text.slice(at).replace(/.*/, ""), at],
  cutWord: (text, at) => [text.slice(0, at) + text.slice(at).replace(/^[\w.]*/, ""), at],
  insert: (text, at, piece) => [text.slice(0, at) + piece + text.slice(at), at + piece.length],
  cutAbove: (text, at, _piece, other) =>
    other < at ? [text.slice(0, other) + text.slice(other + 1), at - 1] : [text, at],
};

/** Gives how many offered names were inserted and checked. */
export function expectSoundAnswers(files, numRuns) {
  const { service } = open(files);
  let inserted = 0;
  const place = fc.noBias(fc.nat());
  const anything = [
    fc.constantFrom(...Object.keys(files)),
    place,
    fc.constantFrom(...Object.keys(SLIPS)),
    fc.constantFrom(...PIECES),
    place,
    fc.boolean(),
  ];
  const property = fc.property(fc.tuple(...anything), ([file, seed, slip, piece, pick, isCrlf]) => {
    const whole = isCrlf ? files[file].replaceAll("\n", "\r\n") : files[file];
    const [text, offset] = SLIPS[slip](whole, placeIn(whole, seed), piece, pick % whole.length);
    service.setFile(file, text);
    const hover = service.hover(file, offset);
    expect(!hover || (hover.from <= offset && offset <= hover.to + 1)).toBe(true);
    for (const ask of ["definition", "references", "slotAt"]) service[ask](file, offset);
    for (const ask of ["symbols", "semanticTokens"]) service[ask](file);
    const completion = service.complete(file, offset);
    const names = completion.items.filter(({ kind }) => ["root", "field", "variable", "reference"].includes(kind));
    const item = names[pick % names.length];
    if (item) {
      inserted++;
      const edited = accepted(text, completion, item);
      const start = applied(
        text.slice(0, completion.from),
        item.changes?.filter(({ to }) => to <= completion.from) ?? [],
      ).length;
      // A name that is only a prefix ends in a dot, and the path is not finished yet.
      const isOnName = ({ from, to }) => start <= from && to <= start + item.insert.replace(/\.$/, "").length;
      service.setFile(file, edited);
      const drawn = service.diagnostics(file).filter((found) => UNKNOWN_NAME.includes(found.code) && isOnName(found));
      expect(drawn.map(({ message, excerpt }) => `${item.label}: ${message} in ${excerpt.text}`)).toEqual([]);
    }
    service.setFile(file, files[file]);
  });
  fc.assert(property, { seed: 19, numRuns, endOnFailure: true });
  return inserted;
}

/** Renames each task, node and input, and gives how many there were. */
export function expectRenamesToLintAsBefore(files) {
  const { service } = open(files);
  const faultsOf = (texts) => load(texts).diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`);
  const before = faultsOf(files);
  const within = ({ children }) => children.flatMap((child) => [child, ...within(child)]);
  const symbols = Object.keys(files).flatMap((file) =>
    service
      .symbols(file)
      .flatMap(within)
      .map((symbol) => [file, symbol]),
  );
  for (const [file, { name, nameRange }] of symbols) {
    const { changes, refusal } = service.rename(file, nameRange.from, "fresh_name");
    expect(refusal, `${file} ${name}`).toBeUndefined();
    const after = renamed(files, changes);
    expect(faultsOf(after)).toEqual(before);
    expect(Object.values<string>(after).map((text) => text.replaceAll("fresh_name", name))).toEqual(
      Object.values(files),
    );
  }
  return symbols.length;
}
