import { isMap, isScalar, type ParsedNode } from "yaml";
import type { FileFault } from "../source/diagnostic.ts";
import type { Limits } from "../source/limits.ts";
import { SourceFile, type Span } from "../source/span.ts";
import { FileOverLimit } from "./compose.ts";
import { Expansion } from "./expansion.ts";
import { type Dialect, dialectOfKeys, isReadByGo } from "./kind.ts";
import { withLoopBooleans } from "./loop-booleans.ts";
import { fileTooLong, nulCharacter, yamlVersion } from "./messages.ts";
import type { YamlNode } from "./nodes.ts";
import { type ParsedDocument, parseFile } from "./parse.ts";
import { NodeResolver } from "./resolve.ts";
import { cleanText } from "./saved-text.ts";
import { constantScalar, ScalarReader } from "./scalars.ts";

export interface ReadOptions {
  /** The default is `definitions`. The strings of a `shape` are slots too, but its YAML is read as that of data. */
  readonly holds?: "definitions" | "shape" | "data";
  /** JSON's rule for a repeated key, which is otherwise refused. */
  readonly lastKeyWins?: boolean;
}

export interface YamlFile {
  readonly file: SourceFile;
  /** Without the empty ones that a leading or trailing `---` makes. A file over a limit is one broken document. */
  readonly documents: readonly ReadDocument[];
}

/** As much of a document as could be read. */
export interface ReadDocument {
  readonly root: YamlNode;
  readonly faults: readonly FileFault[];
  /** Text whose meaning is not known. Its fault is among `faults`, and nothing more should be reported inside it. */
  readonly unchecked: readonly Span[];
  /** The nodes of a process that have a `directive`, each once. */
  readonly directives: readonly YamlNode[];
  /** No repair made it parse, so all of its nodes are a guess. */
  readonly isBroken: boolean;
}

/** Reads YAML or JSON into positioned nodes. It does not throw for a fault in the text. */
export function readDocuments(saved: string, name: string, limits: Limits, options: ReadOptions = {}): YamlFile {
  const text = cleanText(saved);
  const file = new SourceFile(text, name);
  const refused = (fault: FileFault): YamlFile => ({
    file,
    documents: [broken(constantScalar(null, fault.span), [fault])],
  });
  if (text.length > limits.fileLength) return refused({ ...fileTooLong(limits), span: { start: 0, end: 0 } });
  const nul = text.indexOf("\0");
  if (nul !== -1) return refused({ ...nulCharacter(), span: { start: nul, end: nul + 1 } });
  try {
    return { file, documents: documentsIn(text, /\.json$/i.test(name), limits, options) };
  } catch (error) {
    if (!(error instanceof FileOverLimit)) throw error;
    return refused(error.fault);
  }
}

function documentsIn(text: string, isJson: boolean, limits: Limits, options: ReadOptions): ReadDocument[] {
  const { holds = "definitions", lastKeyWins = false } = options;
  const { patched, documents } = parseFile(text, holds === "data" ? "data" : "slots", limits);
  const expansion = new Expansion(limits);
  return documents.flatMap((document): ReadDocument[] => {
    const { composed, unquoted, repairs, syntaxError } = document;
    const content = holds === "definitions" ? dialectOfContents(composed.contents) : "data";
    const kind = isJson && content !== "loop" ? "json" : content;
    const scalars = new ScalarReader(patched, document, kind, content === "process");
    const resolved = new NodeResolver(scalars, expansion, lastKeyWins).root(composed);
    const root = kind === "loop" ? withLoopBooleans(resolved) : resolved;
    const { directives } = scalars;
    if (syntaxError) return [{ ...broken(root, upTo(syntaxError, unquoted)), directives }];
    const faults = [...unquoted, ...faultsOfRepairs(document, text), ...scalars.faults];
    if (faults.length === 0 && root.kind === "scalar" && root.span.start === root.span.end) return [];
    if (composed.newerVersion && isReadByGo(kind)) {
      faults.push({ ...yamlVersion(), span: patched.spanInFile(composed.newerVersion) });
    }
    const unchecked = [...repairs.map(({ span }) => span), ...scalars.unchecked];
    return [{ root, faults, unchecked, directives, isBroken: false }];
  });
}

function dialectOfContents(contents: ParsedNode | null): Dialect {
  const pairs = isMap(contents) ? contents.items : [];
  return dialectOfKeys((name) => pairs.some(({ key }) => isScalar(key) && key.source === name));
}

function broken(root: YamlNode, faults: readonly FileFault[]): ReadDocument {
  return { root, faults, unchecked: [{ start: 0, end: Infinity }], directives: [], isBroken: true };
}

/** One slip can take several repairs, such as for a quote and the bracket that it swallowed. The first names it. */
function faultsOfRepairs({ repairs }: ParsedDocument, text: string): FileFault[] {
  const linesOf = ({ start, end }: Span): Span => ({
    start: text.lastIndexOf("\n", start) + 1,
    end: (text.indexOf("\n", end) + 1 || text.length + 1) - 1,
  });
  return repairs
    .filter(({ span }, index) => {
      const { start, end } = linesOf(span);
      return !repairs.slice(0, index).some((earlier) => earlier.span.start <= end && start <= earlier.span.end);
    })
    .map(({ fault }) => fault);
}

/** Traps after a syntax error are left out, since those tokens may be misread. An error that starts at a trap is caused by that trap. */
function upTo(syntaxError: FileFault, traps: readonly FileFault[]): FileFault[] {
  const earlier = traps.filter(({ span }) => span.start <= syntaxError.span.start);
  return earlier.at(-1)?.span.start === syntaxError.span.start ? earlier : [...earlier, syntaxError];
}
