import { existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Folder } from "../../editor/definitions/folder.ts";
import { type LanguageService, serviceOf } from "../../editor/definitions/service.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import type { FileContent } from "../../workspace/file-source.ts";
import { DEFINITION_NAME } from "../../workspace/identify.ts";
import { Disk } from "../disk.ts";
import { excluderFor } from "../exclude.ts";
import { holdsDefinition } from "../recognize.ts";
import { comparable, type Setup, scan } from "./scan.ts";

/** A change to one of these may change which files are definitions. */
const DECIDES_MEMBERS = /\.(?:ya?ml|json)$|^\.(?:gitignore|genroc)$/i;

/** The definitions that `slotwise lint` would check in one folder, kept in step with an editor and the disk. */
export class ServedFolder {
  readonly service: LanguageService;
  /** A change has been seen that only a new scan can follow. */
  needsScan = true;
  readonly #setup: Setup;
  readonly #disk: Disk;
  readonly #folder: Folder;
  readonly #onDiskChange: (path: string) => void;
  /** The text of each open file, by name. */
  readonly #open = new Map<string, string>();
  /** The open files that are definitions, or were when they were opened: one may not look it while it is half typed. */
  readonly #definitions = new Set<string>();
  readonly #watchers = new Map<string, FSWatcher>();
  /** The faults that are in no definition. */
  #faults: readonly Diagnostic[] = [];

  constructor(setup: Setup, onDiskChange: (path: string) => void) {
    const disk = new Disk(setup.session);
    this.#setup = setup;
    this.#disk = disk;
    this.#onDiskChange = onDiskChange;
    this.#folder = new Folder(setup.options, {
      resolve: (folder, path) => disk.resolve(folder, path),
      parentOf: (name) => disk.parentOf(name),
      exists: (name) => this.#open.has(name) || disk.exists(name),
      read: (name) => this.#read(name),
    });
    this.service = serviceOf(this.#folder);
  }

  nameOf(path: string): string {
    return this.#disk.nameOf(path);
  }

  pathOf(name: string): string {
    return this.#setup.session.files.absolute(name);
  }

  /** The text in which the service's offsets count. */
  textOf(name: string): string {
    return this.#folder.file(name)?.saved ?? "";
  }

  /** A definition that lint passes over is still helped with, once it is open. */
  answersFor(name: string): boolean {
    return this.#definitions.has(name) || this.#folder.has(name);
  }

  diagnostics(name: string): Diagnostic[] {
    const own = this.#faults.filter(({ file }) => file === name);
    return this.#folder.has(name) ? [...own, ...this.service.diagnostics(name)] : own;
  }

  isSetUpBy(path: string): boolean {
    return this.#setup.paths.includes(path) || /^slotwise\.config\.ya?ml$/.test(basename(path));
  }

  /** Without text, the file has been closed. */
  edit(path: string, text: string | undefined): void {
    const name = this.nameOf(path);
    if (text === undefined) {
      this.#open.delete(name);
      if (this.#definitions.delete(name) && !this.#isDefinition(name, this.#read(name))) this.needsScan = true;
    } else {
      this.#open.set(name, text);
      if (!this.#definitions.has(name) && (this.#folder.has(name) || this.#isDefinition(name, text))) {
        this.#definitions.add(name);
        this.needsScan ||= !this.#folder.has(name);
      }
    }
    this.#refresh(name);
  }

  changedOnDisk(path: string): void {
    const name = this.nameOf(path);
    const isFolder = this.#watchers.has(path) || this.#setup.session.files.statsOf(path)?.isDirectory() === true;
    const isStillMember = this.#folder.has(name) && this.#isDefinition(name, this.#disk.read(name));
    this.needsScan ||= isFolder || (DECIDES_MEMBERS.test(basename(path)) && !isStillMember);
    // A folder that was replaced is not the one that is being watched.
    this.#unwatch(path);
    this.#refresh(name);
  }

  async scan(): Promise<void> {
    this.needsScan = false;
    const { session, faults: ofSetup, paths } = this.#setup;
    const { contents, folders, faults } = await scan(session, this.#disk);
    const isExcluded = excluderFor(session, [], []);
    for (const [name, text] of this.#open) {
      const path = this.pathOf(name);
      const isNew = this.#definitions.has(name) && !existsSync(path) && !isExcluded(path, false);
      if (isNew || contents.has(name)) contents.set(name, text);
      // It is looked for again once it is a definition again.
      else if (!this.#isDefinition(name, text)) this.#definitions.delete(name);
    }
    this.#folder.setAll(contents);
    const before = this.#faults;
    this.#faults = [...ofSetup, ...faults];
    for (const { file } of [...before, ...this.#faults]) if (file !== undefined) this.#folder.touch(file);
    const holders = [...paths, ...Array.from(contents.keys(), (name) => this.pathOf(name))].map((path) =>
      dirname(path),
    );
    this.#watch(new Set([...folders, ...holders]));
  }

  close(): void {
    this.#watch(new Set());
  }

  #read(name: string): FileContent | undefined {
    return this.#open.get(name) ?? this.#disk.read(name);
  }

  #refresh(name: string): void {
    const content = this.#folder.has(name) ? this.#read(name) : undefined;
    if (this.#folder.has(name)) this.#folder.set(name, this.#open.get(name) ?? (content && comparable(content)));
    this.#folder.touch(name);
  }

  #isDefinition(name: string, content: FileContent | undefined): boolean {
    if (content === undefined) return false;
    return DEFINITION_NAME.test(name) || holdsDefinition(Buffer.from(content), this.#folder.limits);
  }

  /** Not every editor reports changes on disk, and a recursive watch would enter what the scan leaves out. */
  #watch(folders: ReadonlySet<string>): void {
    for (const folder of this.#watchers.keys()) if (!folders.has(folder)) this.#unwatch(folder);
    for (const folder of folders) {
      if (this.#watchers.has(folder)) continue;
      try {
        const watcher = watch(folder, { persistent: false }, (_event, name) =>
          this.#onDiskChange(join(folder, name ?? "")),
        );
        this.#watchers.set(
          folder,
          watcher.on("error", () => this.#unwatch(folder)),
        );
      } catch {
        // The folder has gone, or the system allows no more watches. A save in the editor is still heard.
      }
    }
  }

  #unwatch(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }
}
