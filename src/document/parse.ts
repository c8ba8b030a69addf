import type { FileFault } from "../source/diagnostic.ts";
import type { Limits } from "../source/limits.ts";
import { type Composed, compose } from "./compose.ts";
import { PatchedText } from "./patched-text.ts";
import { addColon, findRepair, type Repair } from "./repairs.ts";
import { defuse, findTraps, type Traps, type Unquoted } from "./traps.ts";

/** A file as the parser finally read it. The ranges of its nodes count in `patched.text`. */
export interface ParsedYaml {
  readonly patched: PatchedText;
  readonly documents: readonly ParsedDocument[];
}

/** Its own spans count in the file. */
export interface ParsedDocument {
  readonly composed: Composed;
  /** The values that lack their quotes. */
  readonly unquoted: readonly Unquoted[];
  /** In the order in which they were made. */
  readonly repairs: readonly Repair[];
  /** What is wrong with the syntax, if no repair got past it. */
  readonly syntaxError?: FileFault;
}

/** Each repair parses the whole file again, so a long file gets fewer. */
const MOST_REPAIRS = 8;
const MOST_REPARSED_LENGTH = 1_000_000;

/** Parses a file, reading each unquoted slot as if it had its quotes and finishing what is half typed. */
export function parseFile(text: string, holds: "slots" | "data", limits: Limits): ParsedYaml {
  const repairs: Repair[] = [];
  const allowed = Math.min(MOST_REPAIRS, Math.floor(MOST_REPARSED_LENGTH / text.length));
  for (;;) {
    const edits = repairs.map(({ edit }) => edit);
    const patched = new PatchedText(text, edits);
    const traps = findTraps(patched.text, holds);
    const spans = traps.unquoted.map(({ span }) => span);
    const defused = defuse(patched.text, spans);
    const composed = compose(defused, limits);
    const canRepair = repairs.length < allowed && traps.pasted.length === 0;
    const repair = canRepair ? nextRepair(candidates(defused, composed, traps), patched, repairs) : undefined;
    if (repair) {
      repairs.push(repair);
      continue;
    }
    const inFile = <Found extends FileFault>(fault: Found): Found => {
      const { span, fix } = fault;
      return { ...fault, span: patched.spanInFile(span), fix: fix && { ...fix, span: patched.spanInFile(fix.span) } };
    };
    const starts = composed.map(({ start }) => patched.offsetInFile(start));
    const unquotedOf = byDocument(traps.unquoted.map(inFile), starts);
    const pastedOf = byDocument(traps.pasted.map(inFile), starts);
    const repairsOf = byDocument(repairs, starts);
    const documents = composed.map((document, index): ParsedDocument => {
      const error = document.syntaxError && (repairsOf[index].at(0)?.fault ?? inFile(document.syntaxError));
      const syntaxError = pastedOf[index].at(0) ?? error;
      return {
        composed: document,
        unquoted: unquotedOf[index],
        repairs: repairsOf[index],
        syntaxError: syntaxError && onOneLine(syntaxError, text),
      };
    });
    return { patched, documents };
  }
}

function* candidates(text: string, documents: readonly Composed[], traps: Traps): Generator<Repair> {
  for (const key of traps.keysWithoutColon) yield addColon(text, key);
  for (const [index, { start, syntaxError }] of documents.entries()) {
    const end = documents[index + 1]?.start ?? text.length;
    const repair = syntaxError && findRepair(text, { start, end }, syntaxError);
    if (repair) yield repair;
  }
}

/** The first that has not been tried, with its spans counted in the file. */
function nextRepair(candidates: Iterable<Repair>, patched: PatchedText, tried: readonly Repair[]): Repair | undefined {
  for (const found of candidates) {
    const span = patched.spanInFile(found.span);
    if (tried.some((repair) => repair.mends === found.mends && repair.span.start === span.start)) continue;
    const fault = onOneLine({ ...found.fault, span: patched.spanInFile(found.fault.span) }, patched.original);
    return { mends: found.mends, fault, span, edit: { ...found.edit, at: patched.offsetInFile(found.edit.at) } };
  }
  return undefined;
}

/** Shares things out among documents, given where each document starts. */
function byDocument<Thing extends Pick<FileFault, "span">>(
  things: readonly Thing[],
  starts: readonly number[],
): Thing[][] {
  const shares = starts.map((): Thing[] => []);
  let index = 0;
  for (const thing of things) {
    if (thing.span.start < starts[index]) index = 0;
    while (index + 1 < starts.length && starts[index + 1] <= thing.span.start) index++;
    shares[index]?.push(thing);
  }
  return shares;
}

/** The parser's spans may run over many lines, or past the end of the text. */
function onOneLine(fault: FileFault, text: string): FileFault {
  const start = Math.min(fault.span.start, text.length);
  const [line] = text.slice(start, fault.span.end).split("\n", 1);
  return { ...fault, span: { start, end: start + line.length } };
}
