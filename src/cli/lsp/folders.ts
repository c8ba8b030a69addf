import { dirname, resolve, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Connection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { DEFAULT_LIMITS } from "../../source/limits.ts";
import { findSettings } from "../../workspace/find-settings.ts";
import { DEFINITION_NAME } from "../../workspace/identify.ts";
import { holdsDefinition } from "../recognize.ts";
import { diagnosticOf } from "./convert.ts";
import { diskAt, readSetup } from "./scan.ts";
import { ServedFolder } from "./served-folder.ts";

/** Keystrokes, and the files of one checkout, come closer together than this. */
const SETTLE_MS = 40;

/** All that the editor shows: its open files, and the folders that they are checked in. It publishes their diagnostics. */
export class ServedFolders {
  readonly #connection: Connection;
  /** By absolute path, as are the rest. */
  readonly #open = new Map<string, TextDocument>();
  readonly #workspaces = new Set<string>();
  readonly #served = new Map<string, ServedFolder>();
  /** The folders that must be read afresh before the next answer. */
  readonly #unread = new Set<string>();
  readonly #unpublished = new Set<string>();
  /** The files whose last list of diagnostics was not empty. */
  readonly #marked = new Set<string>();
  readonly #roots = new Map<string, string>();
  #settled: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  changeWorkspaces(added: readonly string[], removed: readonly string[]): void {
    for (const folder of removed) this.#workspaces.delete(folder);
    for (const folder of added) this.#workspaces.add(folder);
    this.#startAfresh();
  }

  /** Without a document, the file has been closed. */
  edit(path: string, document: TextDocument | undefined): void {
    if (document) this.#open.set(path, document);
    else this.#open.delete(path);
    this.#served.get(this.#rootOf(path))?.edit(path, document?.getText());
    if (document) this.#serveFolderOf(path, document);
    this.#unpublished.add(path);
    this.#publishSoon();
  }

  changedOnDisk(path: string): void {
    for (const folder of this.#served.values()) folder.changedOnDisk(path);
    if ([...this.#served.values()].some((folder) => folder.isSetUpBy(path))) this.#startAfresh();
    this.#publishSoon();
  }

  /** The folder that answers for a file, once every change so far has been followed. */
  async folderOf(path: string): Promise<ServedFolder | undefined> {
    this.#settled = this.#settled.then(() => this.#catchUp()).catch((error: unknown) => this.#log(error));
    await this.#settled;
    return this.#served.get(this.#rootOf(path));
  }

  /** A file of a folder, under the URI by which the editor knows it. */
  documentOf(folder: ServedFolder, name: string): TextDocument {
    const open = [...this.#open].find(([path]) => folder.nameOf(path) === name)?.[1];
    return open ?? TextDocument.create(pathToFileURL(folder.pathOf(name)).href, "yaml", 0, folder.textOf(name));
  }

  /** Where lint would be run for a file: by its settings file if that is within the workspace, or else at the workspace's top. */
  #rootOf(path: string): string {
    const folder = dirname(path);
    const known = this.#roots.get(folder);
    if (known !== undefined) return known;
    const settings = findSettings(diskAt(folder), ".");
    const tops = [...this.#workspaces].filter((top) => path.startsWith(top.endsWith(sep) ? top : top + sep));
    const candidates = settings === undefined ? tops : [...tops, dirname(resolve(folder, settings))];
    const root = candidates.sort((one, other) => other.length - one.length).at(0) ?? folder;
    this.#roots.set(folder, root);
    return root;
  }

  /** Other YAML does not have its folder scanned. */
  #serveFolderOf(path: string, document: TextDocument): void {
    const root = this.#rootOf(path);
    if (this.#served.has(root) || this.#unread.has(root)) return;
    if (DEFINITION_NAME.test(path) || holdsDefinition(Buffer.from(document.getText()), DEFAULT_LIMITS))
      this.#unread.add(root);
  }

  #startAfresh(): void {
    for (const folder of this.#served.values()) folder.close();
    for (const cache of [this.#served, this.#unread, this.#roots]) cache.clear();
    for (const folder of this.#workspaces) this.#unread.add(folder);
    for (const [path, document] of this.#open) this.#serveFolderOf(path, document);
    for (const path of this.#marked) this.#unpublished.add(path);
    this.#publishSoon();
  }

  async #catchUp(): Promise<void> {
    for (const root of this.#unread) {
      this.#unread.delete(root);
      const setup = await readSetup(root, (path) => this.#open.get(path)?.getText());
      const folder = new ServedFolder(setup, (path) => this.changedOnDisk(path));
      this.#served.get(root)?.close();
      this.#served.set(root, folder);
      for (const [path, document] of this.#open) if (this.#rootOf(path) === root) folder.edit(path, document.getText());
    }
    for (const folder of this.#served.values()) {
      if (folder.needsScan) await folder.scan();
    }
  }

  #publishSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#publish().catch((error: unknown) => this.#log(error));
    }, SETTLE_MS);
  }

  /** Open files come first, and requests are answered between one file and the next. */
  async #publish(): Promise<void> {
    await this.folderOf("");
    const owners = new Map<string, ServedFolder>();
    for (const folder of this.#served.values()) {
      for (const name of folder.service.changedFiles()) owners.set(folder.pathOf(name), folder);
    }
    const paths = [...new Set([...this.#unpublished, ...owners.keys()])];
    this.#unpublished.clear();
    for (const path of paths.sort((one, other) => Number(this.#open.has(other)) - Number(this.#open.has(one)))) {
      // A file under other settings is left to its own folder, which is served once one of its files is opened.
      const owner = owners.get(path);
      const isAbove = owner?.nameOf(path).startsWith("../");
      const folder = (await this.folderOf(path)) ?? (isAbove ? owner : undefined);
      try {
        this.#publishFile(path, folder);
      } catch (error) {
        this.#log(error);
      }
      await setImmediate();
    }
  }

  #publishFile(path: string, folder: ServedFolder | undefined): void {
    const name = folder?.nameOf(path) ?? "";
    const found = folder?.diagnostics(name) ?? [];
    const open = this.#open.get(path);
    if (found.length === 0 && !this.#marked.delete(path) && !open) return;
    if (found.length > 0) this.#marked.add(path);
    const document = open ?? (folder && found.length > 0 ? this.documentOf(folder, name) : undefined);
    const diagnostics = document ? found.map((one) => diagnosticOf(document, one)) : [];
    const uri = document?.uri ?? pathToFileURL(path).href;
    this.#connection.sendDiagnostics({ uri, version: open?.version, diagnostics }).catch(() => {});
  }

  #log(error: unknown): void {
    this.#connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error));
  }
}
