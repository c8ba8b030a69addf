import { existsSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import picomatch from "picomatch";
import { globSync, isDynamicPattern } from "tinyglobby";
import { MAX_BYTES_PER_UNIT } from "../../assembly/shared/layout.ts";
import { readDocuments } from "../document/read.ts";
import { resemblesDefinition } from "../workspace/identify.ts";
import { Failure } from "./failure.ts";
import type { Files } from "./files.ts";
import type { Session } from "./session.ts";

const CRAWL = { dot: true, ignore: ["**/node_modules/**", "**/.git/**"] };
const DEFINITION_NAME = /(?:\.genroc|(?:^|[./])loop)\.ya?ml$|\.genroc\.json$/i;
/** Spares most other files from being parsed. */
const DEFINITION_WORD = /compozy\.loop|\b(?:tasks|graph|contract)["']?\s*:|\bkind["']?\s*:\s*["']?Loop/;
/** A byte-order mark, and a character that was cut short. */
const SPARE_BYTES = 8;

interface Candidate {
  readonly path: string;
  /** The path within the folder that was searched. Absent for a file that was named outright. */
  readonly within?: string;
}

/** The definition files among `paths`, each a file, folder or glob, by the names that messages use. */
export async function discover(
  session: Session,
  paths: readonly string[],
  excludes: readonly string[],
): Promise<Map<string, string | Uint8Array>> {
  const { files } = session;
  const isExcluded = excluder(files, excludes);
  const found = new Map<string, string | Uint8Array>();
  const realPaths = new Set<string>();
  for (const candidate of paths.flatMap((path) => candidatesAt(files, path))) {
    const { path } = candidate;
    const content = isExcluded(candidate) ? undefined : await definitionIn(session, candidate);
    if (content === undefined) continue;
    const realPath = path === "-" ? path : realpathSync(files.absolute(path));
    if (!realPaths.has(realPath)) found.set(files.nameOf(path), content);
    realPaths.add(realPath);
  }
  return found;
}

function candidatesAt(files: Files, path: string): Candidate[] {
  const absolute = files.absolute(path);
  const exists = path !== "-" && existsSync(absolute);
  const search = (pattern: string, cwd: string): Candidate[] =>
    globSync(pattern, { ...CRAWL, cwd, caseSensitiveMatch: !exists })
      .sort()
      .map((within) => ({ path: join(cwd, within), within }));
  if (exists && statSync(absolute).isDirectory()) return search("**/*.{yaml,yml,json}", absolute);
  return !exists && isDynamicPattern(path) ? search(path.replaceAll(sep, "/"), files.io.cwd) : [{ path }];
}

/** As in `.gitignore`, a folder's name excludes all below it, and a pattern without a slash holds at any depth. */
function excluder(files: Files, excludes: readonly string[]): (candidate: Candidate) => boolean {
  const patterns = excludes
    .map((exclude) => exclude.replace(/(?<=.)\/$/, ""))
    .filter((exclude) => exclude !== "")
    .map((exclude) => (exclude.includes("/") ? exclude : `**/${exclude}`))
    .flatMap((exclude) => [exclude, `${exclude}/**`]);
  const matches = picomatch(patterns, { dot: true });
  const matchesAbsolute = picomatch(
    patterns.filter((pattern) => pattern.startsWith("/")),
    { dot: true },
  );
  return ({ path, within }) => {
    const name = files.nameOf(path);
    return (
      [name, within ?? name.replace(/^(?:\.\.\/)+/, "")].some((form) => matches(form)) ||
      matchesAbsolute(files.absolute(path))
    );
  };
}

async function definitionIn(session: Session, { path, within }: Candidate): Promise<string | Uint8Array | undefined> {
  if (within === undefined || DEFINITION_NAME.test(within)) return contentOf(session, path);
  try {
    const content = await contentOf(session, path);
    // Without its NULs a UTF-16 definition is recognised, so that it is refused and not passed over in silence.
    return holdsDefinition(session, content.toString().replace(/^\ufffd+|\0/g, "")) ? content : undefined;
  } catch (error) {
    // Nothing suggests that a file which cannot be read was meant to be a definition.
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

async function contentOf({ files, limits }: Session, path: string): Promise<string | Buffer> {
  const maxBytes = limits.fileLength * MAX_BYTES_PER_UNIT + SPARE_BYTES;
  const bytes = await files.bytes(path, maxBytes);
  // As bytes, a file that was cut short could be refused for a split character and not for its length.
  return bytes.length > maxBytes ? bytes.toString() : bytes;
}

function holdsDefinition({ limits }: Session, text: string): boolean {
  if (!DEFINITION_WORD.test(text)) return false;
  if (/^\ufeff?apiVersion: *["']?compozy\.loop/m.test(text)) return true;
  return readDocuments(text, "", limits).documents.some(({ root }) => resemblesDefinition(root));
}
