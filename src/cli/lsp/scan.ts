// Finds what `slotwise lint` would check in a folder, with an editor's unsaved text in the place of each open file.

import { resolve } from "node:path";
import { bareDiagnostic, type Diagnostic } from "../../source/diagnostic.ts";
import { SlotwiseError } from "../../source/error.ts";
import { textOf } from "../../workspace/documents.ts";
import { FileSet } from "../../workspace/file-set.ts";
import type { FileContent } from "../../workspace/file-source.ts";
import { findSettings } from "../../workspace/find-settings.ts";
import type { LoadOptions } from "../../workspace/load.ts";
import { toolsOf } from "../definitions.ts";
import { Discovery } from "../discover.ts";
import { Disk } from "../disk.ts";
import { excluderFor } from "../exclude.ts";
import { CommandError } from "../exit.ts";
import { Files } from "../files.ts";
import { type Io, processIo } from "../io.ts";
import { unreadable } from "../messages.ts";
import { type Session, startSession } from "../session.ts";
import { configuredSession } from "../settings.ts";

/** The text of an open file, by its absolute path. */
export type UnsavedText = (path: string) => string | undefined;

/** What the settings decide. If they have a fault, the defaults stand in. */
export interface Setup {
  readonly session: Session;
  readonly options: LoadOptions;
  /** The absolute paths of the files that it was read from. */
  readonly paths: readonly string[];
  readonly faults: readonly Diagnostic[];
}

export interface Scan {
  readonly contents: Map<string, FileContent>;
  /** The absolute paths of the folders that were entered. */
  readonly folders: ReadonlySet<string>;
  /** Of project files, and of files that could not be read. */
  readonly faults: readonly Diagnostic[];
}

export function diskAt(cwd: string): Disk {
  return new Disk(startSession({ ...processIo(), cwd }));
}

export async function readSetup(cwd: string, unsaved: UnsavedText): Promise<Setup> {
  const io = { ...processIo(), cwd };
  const name = findSettings(diskAt(cwd), ".");
  const faults: Diagnostic[] = [];
  const note = (error: unknown): undefined => {
    if (error instanceof SlotwiseError) faults.push(...error.diagnostics);
    else if (error instanceof CommandError) faults.push(bareDiagnostic(unreadable(error), undefined, name));
    else throw error;
  };
  const session = (await configuredSession(io).catch(note)) ?? startSession(io);
  const { settings, overrides } = session;
  return {
    session: { ...session, files: new EditedFiles(io, unsaved) },
    options: { tools: await toolsOf(session, {}).catch(note), allow: settings.allow, limits: overrides },
    paths: [...(name ? [resolve(cwd, name)] : []), ...settings.tools.map((path) => resolve(settings.folder, path))],
    faults,
  };
}

export async function scan(session: Session, disk: Disk): Promise<Scan> {
  const found = new UnparsedFiles(disk, session.limits);
  const folders = new Set([session.io.cwd]);
  const isExcluded = excluderFor(session, [], []);
  const discovery = new Discovery(session, disk, found, (path, isFolder) => {
    if (isExcluded(path, isFolder)) return true;
    if (isFolder) folders.add(path);
    return false;
  });
  const faults: Diagnostic[] = [];
  await discovery.addDefault().catch((error: unknown) => {
    if (!(error instanceof CommandError)) throw error;
    // Only a path that the settings include can fail so.
    faults.push(bareDiagnostic(unreadable(error), undefined, findSettings(disk, ".")));
  });
  for (const name of found.contents.keys()) found.projectOf(disk.parentOf(name) ?? ".");
  const inProjects = [...found.projects.values()].flatMap(({ file }) => file.report.diagnostics);
  // A pattern that matches nothing is no file, and so has nowhere to be marked.
  const missed = discovery.missed.filter(({ file = "" }) => disk.exists(file));
  return { contents: found.contents, folders, faults: [...faults, ...missed, ...inProjects] };
}

/** Text compares equal to what was read before, and bytes do not. */
export function comparable(content: FileContent): FileContent {
  return textOf(content) ?? content;
}

/** Keeps what discovery finds as text, since the service parses only what has changed. */
class UnparsedFiles extends FileSet {
  readonly contents = new Map<string, FileContent>();

  override add(name: string, content: FileContent): void {
    this.contents.set(name, comparable(content));
  }
}

class EditedFiles extends Files {
  readonly #unsaved: UnsavedText;

  constructor(io: Io, unsaved: UnsavedText) {
    super(io);
    this.#unsaved = unsaved;
  }

  override async bytes(path: string, maxBytes: number): Promise<Buffer> {
    const text = this.#unsaved(this.absolute(path));
    return text === undefined ? new Files(this.io).bytes(path, maxBytes) : Buffer.from(text);
  }
}
