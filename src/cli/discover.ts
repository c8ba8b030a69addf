import { existsSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { bareDiagnostic, type Diagnostic, type Problem } from "../source/diagnostic.ts";
import { type FileSet, MANIFEST_NAME } from "../workspace/file-set.ts";
import { DEFINITION_NAME } from "../workspace/identify.ts";
import type { Disk } from "./disk.ts";
import type { Excluder } from "./exclude.ts";
import { CommandError } from "./exit.ts";
import { fileError, listsNothing, matchesNothing, noDefinition, unreadable } from "./messages.ts";
import { holdsDefinition, isStranger, showsDefinition } from "./recognize.ts";
import type { Session } from "./session.ts";
import { type WalkEntry, walk } from "./walk.ts";

const DATA_NAME = /\.(?:ya?ml|json)$/i;
const PROJECT_NAME = /(?:^|[/\\])(?:\.genroc|genroc\.yaml)$/;
const PROCESS_NAME = /\.genroc\.\w+$/i;

type Wanted = "any" | "definitions" | "loops";

/** Gathers the definition files among paths, each a file, folder or glob. */
export class Discovery {
  /** Where a definition may have been missed. */
  readonly missed: Diagnostic[] = [];
  /** The files that were named and are no definitions. */
  readonly strangers: Diagnostic[] = [];
  readonly #disk: Disk;
  readonly #found: FileSet;
  readonly #session: Session;
  readonly #isExcluded: Excluder;

  constructor(session: Session, disk: Disk, found: FileSet, isExcluded: Excluder) {
    this.#disk = disk;
    this.#found = found;
    this.#session = session;
    this.#isExcluded = isExcluded;
  }

  async add(path: string, folder = this.#session.io.cwd): Promise<void> {
    const absolute = resolve(folder, path);
    const exists = path !== "-" && existsSync(absolute);
    if (exists && statSync(absolute).isDirectory()) return this.#addFound(this.#inFolder(absolute));
    if (!exists && picomatch.scan(path).isGlob) {
      const matches = this.#matches(path, folder);
      return matches ? this.#addFound(matches) : this.#miss(path, matchesNothing());
    }
    if (path === "-") this.addNamed(path, await this.#contentOf(path));
    else if (!this.#isExcluded(absolute, false) && !this.#has(absolute))
      this.addNamed(absolute, await this.#contentOf(absolute));
  }

  /** The first content that is given for a file stands. */
  addNamed(path: string, content: string | Buffer): void {
    const name = this.#disk.nameOf(path);
    const isKnown = DEFINITION_NAME.test(path) || MANIFEST_NAME.test(path) || PROJECT_NAME.test(path);
    if (isKnown || !isStranger(content, this.#session.limits)) this.#keep(path, content);
    else this.strangers.push(bareDiagnostic(noDefinition(), undefined, name));
  }

  #has(path: string): boolean {
    const name = this.#disk.nameOf(path);
    return this.#found.definitions.has(name) || this.strangers.some(({ file }) => file === name);
  }

  /** Where no path is given: what the settings include, or the current folder, or its Loops and the processes that its project file lists. */
  async addDefault(): Promise<void> {
    const { files, settings } = this.#session;
    for (const path of settings.include) await this.add(path, settings.folder);
    if (settings.include.length > 0) return;
    const project = this.#found.projectOf(".");
    if (!project || project.definitions.length === 0) return this.add(".");
    const folder = dirname(files.absolute(project.file.report.file.name ?? ""));
    for (const entry of project.definitions) {
      const path = entry.text ?? "";
      const absolute = resolve(folder, path);
      const stats = files.statsOf(absolute);
      const matches = !stats && picomatch.scan(path).isGlob ? this.#matches(path, folder) : undefined;
      if (matches || stats?.isDirectory()) await this.#addFound(matches ?? this.#inFolder(absolute));
      else if (stats && !this.#isExcluded(absolute, false))
        await this.#addFound([{ path: absolute, isFolder: false }], "any");
      else if (!stats) entry.report(listsNothing());
    }
    const others = this.#inFolder(files.io.cwd).filter(({ path }) => !PROCESS_NAME.test(path));
    await this.#addFound(others, "loops");
  }

  #inFolder(folder: string): WalkEntry[] {
    return walk(folder, (path, isFolder) => (isFolder || DATA_NAME.test(path)) && !this.#isExcluded(path, isFolder));
  }

  /** Nothing for a glob that matches no file. */
  #matches(pattern: string, folder: string): WalkEntry[] | undefined {
    const { base, glob } = picomatch.scan(pattern.replaceAll(sep, "/"));
    const root = resolve(folder, base);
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
    if (matches.length === 0 && unread.length === 0) return undefined;
    const kept = matches.filter(({ path, isFolder }) => !this.#isExcluded(path, isFolder));
    return [...unread, ...kept.flatMap((match) => (match.isFolder ? this.#inFolder(match.path) : match))];
  }

  async #addFound(entries: readonly WalkEntry[], wanted: Wanted = "definitions"): Promise<void> {
    for (const { path, error } of entries) {
      if (this.#has(path)) continue;
      const name = this.#session.files.nameOf(path);
      try {
        if (error !== undefined) throw fileError("read", name, error);
        const content = await this.#contentOf(path);
        if (await this.#isWanted(path, content, wanted)) this.#keep(path, content);
      } catch (thrown) {
        if (!(thrown instanceof CommandError)) throw thrown;
        this.#miss(name, unreadable(thrown));
      }
    }
  }

  async #isWanted(path: string, content: string | Buffer, wanted: Wanted): Promise<boolean> {
    if (wanted === "any" || DEFINITION_NAME.test(path) || MANIFEST_NAME.test(path)) return true;
    const { files, limits } = this.#session;
    return typeof content === "string"
      ? files.reading(path, showsDefinition)
      : holdsDefinition(content, limits, wanted === "loops");
  }

  async #contentOf(path: string): Promise<string | Buffer> {
    return this.#disk.asContent(await this.#session.files.bytes(path, this.#disk.maxBytes));
  }

  #keep(path: string, content: string | Uint8Array): void {
    this.#found.add(this.#disk.nameOf(path), content);
  }

  #miss(name: string, problem: Problem): void {
    if (!this.missed.some(({ file }) => file === name)) this.missed.push(bareDiagnostic(problem, undefined, name));
  }
}
