import type { Fault } from "../source/diagnostic.ts";
import type { Limits } from "../source/limits.ts";
import { SourceFile } from "../source/span.ts";
import { type Composed, compose, OverLimit } from "./compose.ts";
import { fileTooLong, nulCharacter } from "./messages.ts";
import { type Resolved, Resolver } from "./resolve.ts";
import { cleanText } from "./saved-text.ts";
import { constantScalar } from "./scalars.ts";
import { defuse, findTraps } from "./traps.ts";

export interface ReadOptions {
  /** Whether the strings are slots, as in a definition, or only data, as in a context. */
  readonly holds?: "slots" | "data";
  /** JSON's rule for a repeated key, which is otherwise refused. */
  readonly lastKeyWins?: boolean;
}

export interface YamlFile {
  readonly file: SourceFile;
  /** Without the empty ones that a leading or trailing `---` makes. A file over a limit is one broken document. */
  readonly documents: readonly Resolved[];
}

/** Reads YAML or JSON into positioned nodes. It throws for nothing that the text holds. */
export function readDocuments(saved: string, name: string, limits: Limits, options: ReadOptions = {}): YamlFile {
  const text = cleanText(saved);
  const file = new SourceFile(text, name);
  const refused = (fault: Fault): YamlFile => ({
    file,
    documents: [{ root: constantScalar(null, fault.span), faults: [fault], isBroken: true }],
  });
  if (text.length > limits.fileLength) return refused({ ...fileTooLong(limits), span: { start: 0, end: 0 } });
  const nul = text.indexOf("\0");
  if (nul !== -1) return refused({ ...nulCharacter(), span: { start: nul, end: nul + 1 } });
  try {
    return { file, documents: documentsIn(text, limits, options) };
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    return refused(error.fault);
  }
}

function documentsIn(text: string, limits: Limits, { holds = "slots", lastKeyWins = false }: ReadOptions): Resolved[] {
  const traps = findTraps(text, holds);
  const spans = traps.unquoted.map(({ span }) => span);
  const composed = compose(defuse(text, spans), limits);
  const resolver = new Resolver(text, { limits, lastKeyWins, unquoted: new Set(spans.map(({ start }) => start)) });
  const trapsOf = byDocument([...traps.unquoted, ...traps.comments], composed);
  const pastedOf = byDocument([...traps.pasted], composed);
  return composed.flatMap(({ contents, start, syntaxError }, index): Resolved[] => {
    const cause = pastedOf[index].at(0) ?? syntaxError;
    const { root, faults, isBroken } = resolver.document(contents, start);
    if (cause) return [{ root, faults: upTo(onOneLine(cause, text), trapsOf[index]), isBroken: true }];
    if (root.kind === "scalar" && root.span.start === root.span.end) return [];
    return [{ root, faults: [...trapsOf[index], ...faults], isBroken }];
  });
}

function byDocument(faults: Fault[], documents: readonly Composed[]): Fault[][] {
  const shares = documents.map((): Fault[] => []);
  let index = 0;
  for (const fault of faults.sort((a, b) => a.span.start - b.span.start)) {
    while (index + 1 < documents.length && documents[index + 1].start <= fault.span.start) index++;
    shares[index].push(fault);
  }
  return shares;
}

/** Past a syntax error, tokens may not be what they seem. One that starts at a trap is that trap's doing. */
function upTo(syntaxError: Fault, traps: readonly Fault[]): Fault[] {
  const earlier = traps.filter(({ span }) => span.start <= syntaxError.span.start);
  return earlier.at(-1)?.span.start === syntaxError.span.start ? earlier : [...earlier, syntaxError];
}

/** The parser's spans may run over many lines, or past the end of the text. */
function onOneLine(fault: Fault, text: string): Fault {
  const start = Math.min(fault.span.start, text.length);
  const [line] = text.slice(start, fault.span.end).split("\n", 1);
  return { ...fault, span: { start, end: start + line.length } };
}
