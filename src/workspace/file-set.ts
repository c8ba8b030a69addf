import { cached } from "../dialects/cached.ts";
import { type Project, readProject } from "../dialects/process/sources/project.ts";
import { nodeAt } from "../document/convert.ts";
import { readDocuments } from "../document/read.ts";
import type { Limits } from "../source/limits.ts";
import { type OpenFile, openFile } from "./documents.ts";
import type { FileContent, FileSource } from "./file-source.ts";
import { dialectOf } from "./identify.ts";

/** The names of a project file, in the order in which a folder is searched for one. */
const PROJECT_NAMES = [".genroc", "genroc.yaml"];

export const MANIFEST_NAME = /(?:^|[/\\])extension\.json$/;

/** A project file that has been read. */
export interface OpenProject extends Project {
  readonly file: OpenFile;
}

/** The files of one workspace. Each is opened once, when it is first asked for. */
export class FileSet {
  /** By name, in the order in which they were opened. */
  readonly definitions = new Map<string, OpenFile>();
  readonly projects = new Map<string, OpenProject>();
  readonly manifests = new Map<string, OpenFile>();
  readonly #projectsByFolder = new Map<string, OpenProject | undefined>();

  constructor(
    readonly source: FileSource,
    readonly limits: Limits,
    /** The codes of the warnings to leave out. */
    readonly allowed: readonly string[] = [],
    /** Parses definitions. An editor gives one that remembers the files that have not changed. */
    readonly read = readDocuments,
  ) {}

  /** Opens a file as definitions, unless it is a project file or the manifest of an extension. */
  add(name: string, content: FileContent): void {
    if (this.definitions.has(name) || this.#asProject(name, content)) return;
    if (MANIFEST_NAME.test(name)) cached(this.manifests, name, () => openFile(name, content, this.limits, "data"));
    else this.definitions.set(name, openFile(name, content, this.limits, "definitions", this.allowed, this.read));
  }

  /** Adds a file that a process names, if it exists. */
  addNamed(name: string): OpenFile | undefined {
    const content = this.definitions.has(name) ? undefined : this.source.read(name);
    if (content !== undefined) this.add(name, content);
    return this.definitions.get(name);
  }

  /** The nearest project file in a folder or above it. */
  projectOf(folder: string): OpenProject | undefined {
    const passed: string[] = [];
    let found: OpenProject | undefined;
    for (let at: string | undefined = folder; at !== undefined && !found; at = this.source.parentOf(at)) {
      if (this.#projectsByFolder.has(at)) {
        found = this.#projectsByFolder.get(at);
        break;
      }
      passed.push(at);
      found = this.#projectIn(at);
    }
    for (const at of passed) this.#projectsByFolder.set(at, found);
    return found;
  }

  #projectIn(folder: string): OpenProject | undefined {
    for (const name of PROJECT_NAMES.map((base) => this.source.resolve(folder, base))) {
      const content = this.source.read(name);
      const project = content === undefined ? undefined : this.#asProject(name, content);
      if (project) return project;
    }
    return undefined;
  }

  #asProject(name: string, content: FileContent): OpenProject | undefined {
    const base = name.replace(/^.*[/\\]/s, "");
    if (!PROJECT_NAMES.includes(base)) return undefined;
    const file = this.projects.get(name)?.file ?? openFile(name, content, this.limits, "data");
    const root = file.documents.at(0)?.root;
    const isDefinition = root && (nodeAt(root.node, ["tasks"]) || dialectOf(root.node) === "loop");
    if (base !== ".genroc" && isDefinition) return undefined;
    return cached(this.projects, name, () => ({
      file,
      ...(file.report.diagnostics.length > 0 ? { definitions: [] } : readProject(root)),
    }));
  }
}
