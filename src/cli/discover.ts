import { existsSync, realpathSync, statSync } from "node:fs";
import { relative, sep } from "node:path";
import picomatch from "picomatch";
import { MAX_BYTES_PER_UNIT } from "../../assembly/shared/layout.ts";
import { bareDiagnostic, type Diagnostic, type Problem } from "../source/diagnostic.ts";
import type { Excluder } from "./exclude.ts";
import { CommandError } from "./exit.ts";
import { fileError, matchesNothing, unreadable } from "./messages.ts";
import { DEFINITION_NAME, holdsDefinition, showsDefinition } from "./recognize.ts";
import type { Session } from "./session.ts";
import { type WalkEntry, walk } from "./walk.ts";

const DATA_NAME = /\.(?:ya?ml|json)$/i;
/** A byte-order mark, and a character that was cut short. */
const SPARE_BYTES = 8;

/** Gathers the definition files among paths, each a file, folder or glob. */
export class Discovery {
  /** By the names that messages use. */
  readonly contents = new Map<string, string | Uint8Array>();
  /** Where a definition may have been missed. */
  readonly missed: Diagnostic[] = [];
  readonly #realPaths = new Set<string>();
  readonly #session: Session;
  readonly #isExcluded: Excluder;

  constructor(session: Session, isExcluded: Excluder) {
    this.#session = session;
    this.#isExcluded = isExcluded;
  }

  async add(path: string): Promise<void> {
    const absolute = this.#session.files.absolute(path);
    const exists = path !== "-" && existsSync(absolute);
    if (exists && statSync(absolute).isDirectory()) return this.#addFound(this.#inFolder(absolute));
    if (!exists && picomatch.scan(path).isGlob) return this.#addFound(this.#matches(path));
    if (path === "-" || !this.#isExcluded(absolute, false)) this.#keep(path, await this.#contentOf(path));
  }

  #inFolder(folder: string): WalkEntry[] {
    return walk(folder, (path, isFolder) => (isFolder || DATA_NAME.test(path)) && !this.#isExcluded(path, isFolder));
  }

  #matches(pattern: string): WalkEntry[] {
    const { base, glob } = picomatch.scan(pattern.replaceAll(sep, "/"));
    const root = this.#session.files.absolute(base);
    const depth = glob.includes("**") ? Infinity : glob.split("/").length;
    const isMatch = picomatch(glob.replace(/\/$/, ""), { dot: true });
    const matches: WalkEntry[] = [];
    const visit = (path: string, isFolder: boolean): boolean => {
      const steps = relative(root, path).split(sep);
      if (isMatch(steps.join("/"))) matches.push({ path, isFolder });
      else return isFolder && steps.length < depth && !this.#isExcluded(path, true);
      return false;
    };
    const unread = existsSync(root) ? walk(root, visit) : [];
    if (matches.length === 0) this.#miss(pattern, matchesNothing());
    const kept = matches.filter(({ path, isFolder }) => !this.#isExcluded(path, isFolder));
    return [...unread, ...kept.flatMap((match) => (match.isFolder ? this.#inFolder(match.path) : match))];
  }

  async #addFound(entries: readonly WalkEntry[]): Promise<void> {
    for (const { path, error } of entries) {
      const name = this.#session.files.nameOf(path);
      try {
        if (error !== undefined) throw fileError("read", name, error);
        const content = await this.#contentOf(path);
        if (DEFINITION_NAME.test(path) || (await this.#isDefinition(path, content))) this.#keep(path, content);
      } catch (thrown) {
        if (!(thrown instanceof CommandError)) throw thrown;
        this.#miss(name, unreadable(thrown));
      }
    }
  }

  async #isDefinition(path: string, content: string | Buffer): Promise<boolean> {
    const { files, limits } = this.#session;
    return typeof content === "string" ? files.reading(path, showsDefinition) : holdsDefinition(content, limits);
  }

  /** A file that is far too long comes cut short, and as text, so that it is refused for its length alone. */
  async #contentOf(path: string): Promise<string | Buffer> {
    const { files, limits } = this.#session;
    const maxBytes = limits.fileLength * MAX_BYTES_PER_UNIT + SPARE_BYTES;
    const bytes = await files.bytes(path, maxBytes);
    return bytes.length > maxBytes ? bytes.toString() : bytes;
  }

  #keep(path: string, content: string | Uint8Array): void {
    const { files } = this.#session;
    const realPath = path === "-" ? path : realpathSync(files.absolute(path));
    if (!this.#realPaths.has(realPath)) this.contents.set(files.nameOf(path), content);
    this.#realPaths.add(realPath);
  }

  #miss(name: string, problem: Problem): void {
    if (!this.missed.some(({ file }) => file === name)) this.missed.push(bareDiagnostic(problem, undefined, name));
  }
}
