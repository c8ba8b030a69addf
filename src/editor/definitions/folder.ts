// A file's faults depend only on the definitions that it calls or shares a name with, so only those are loaded with it.

import { cached } from "../../dialects/cached.ts";
import type { Dialect } from "../../document/kind.ts";
import { readDocuments } from "../../document/read.ts";
import { type Limits, resolveLimits } from "../../source/limits.ts";
import { FileSet, MANIFEST_NAME } from "../../workspace/file-set.ts";
import { type FileContent, type FileSource, givenFiles } from "../../workspace/file-source.ts";
import { type LoadOptions, loadFileSet, toolsOf, WORKSPACE_LOOPS } from "../../workspace/load.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { ParsedFile, type QualifiedName } from "./parsed-file.ts";

/** What the last check of a file looked for, whether or not it was there. */
interface Dependencies {
  readonly files: Set<string>;
  readonly names: Set<QualifiedName>;
  /** It called a name that none has, so its help lists those that there are. */
  listsNames: boolean;
}

/** The files that lint would check together. */
export class Folder {
  readonly limits: Limits;
  readonly #options: LoadOptions;
  readonly #outside: FileSource | undefined;
  readonly #contents = new Map<string, FileContent>();
  /** The members in their order, and the other files that have been read. */
  readonly #members = new Map<string, ParsedFile>();
  readonly #others = new Map<string, ParsedFile>();
  readonly #dependencies = new Map<string, Dependencies>();
  readonly #stale = new Set<string>();
  /** The members that have changed since `#declarers` was brought up to date, with what they declared then. */
  readonly #unindexed = new Map<string, readonly QualifiedName[]>();
  #declarers = new Map<QualifiedName, string[]>();
  #layout: { readonly source: FileSource; readonly manifests: readonly string[] } | undefined;
  #last: { readonly file: ParsedFile; readonly workspace: Workspace } | undefined;

  /** Files that are no members, such as those that directives name, are looked for in `outside`. */
  constructor(options: LoadOptions, outside?: FileSource) {
    this.limits = resolveLimits(options.limits);
    this.#options = options;
    this.#outside = outside;
  }

  get names(): string[] {
    return [...this.#members.keys()];
  }

  has(name: string): boolean {
    return this.#members.has(name);
  }

  /** Without content, the file is taken out. */
  set(name: string, content: FileContent | undefined): void {
    const old = this.#members.get(name);
    if (old?.content === content) return;
    cached(this.#unindexed, name, () => old?.declares() ?? []);
    if (!old || content === undefined) this.#layout = undefined;
    if (content === undefined) {
      for (const map of [this.#members, this.#contents, this.#dependencies]) map.delete(name);
    } else {
      this.#contents.set(name, content);
      this.#members.set(name, new ParsedFile(name, content, this.limits));
    }
    this.touch(name);
  }

  /** Makes these the members, in this order. Those whose content is the same keep what is known of them. */
  setAll(contents: ReadonlyMap<string, FileContent>): void {
    for (const name of this.names) if (!contents.has(name)) this.set(name, undefined);
    for (const [name, content] of contents) {
      this.set(name, content);
      const file = this.#members.get(name);
      if (file && this.#members.delete(name)) this.#members.set(name, file);
    }
  }

  /** Notes that a file has changed, come or gone, whether or not it is a member. */
  touch(name: string): void {
    this.#last = undefined;
    this.#others.delete(name);
    this.#stale.add(name);
    const isManifest = MANIFEST_NAME.test(name);
    for (const [reader, { files }] of this.#dependencies) if (isManifest || files.has(name)) this.#stale.add(reader);
  }

  /** The files whose diagnostics may have changed since the last call. */
  takeStale(): string[] {
    this.#index();
    const stale = [...this.#stale];
    this.#stale.clear();
    return stale;
  }

  file(name: string): ParsedFile | undefined {
    const known = this.#members.get(name) ?? this.#others.get(name);
    const content = known ? undefined : this.#outside?.read(name);
    return content === undefined ? known : cached(this.#others, name, () => new ParsedFile(name, content, this.limits));
  }

  /** The file that a directive of another names. */
  imported(holder: string, path: string): string {
    const { source } = this.#currentLayout();
    return source.resolve(source.parentOf(holder) ?? "", path);
  }

  /** Of the files that declare a name, the one that a call reaches comes first. The rest are those that lint would mention. */
  declarersOf(name: QualifiedName): ParsedFile[] {
    const files =
      this.#index()
        .get(name)
        ?.flatMap((file) => this.#members.get(file) ?? []) ?? [];
    const overrides = (file: ParsedFile): boolean => name.startsWith("loop") && WORKSPACE_LOOPS.test(file.name);
    const found = [
      files.find(overrides),
      files.find((file) => !overrides(file)),
      files.find(({ isBroken }) => isBroken),
    ];
    return found.filter((file) => file !== undefined);
  }

  namesOf(dialect: Dialect): string[] {
    const names = [...this.#index().keys()].filter((name) => name.startsWith(dialect));
    return names.map((name) => name.slice(dialect.length + 1));
  }

  toolIds(): string[] {
    const files = new FileSet(this.#currentLayout().source, this.limits);
    for (const name of this.#currentLayout().manifests) files.add(name, this.#contents.get(name) ?? "");
    return [...toolsOf(files, this.#options).keys()];
  }

  /** The members that call a definition of a file. */
  callersOf({ name, declares }: ParsedFile): ParsedFile[] {
    return [...this.#members.values()].filter(
      (caller) =>
        caller.calls().some((called) => declares().includes(called)) ||
        caller.imports().some((path) => this.imported(caller.name, path) === name),
    );
  }

  /** Checks a file as it is. */
  check(file: ParsedFile): Workspace {
    if (this.#last?.file !== file) {
      const dependencies = noDependencies();
      this.#last = { file, workspace: this.#load(file, [], dependencies) };
      this.#dependencies.set(file.name, dependencies);
    }
    return this.#last.workspace;
  }

  /** Checks a file as it would be, with other texts in the place of some. */
  checkDraft(draft: ParsedFile, others: readonly ParsedFile[] = []): Workspace {
    return this.#load(draft, others, noDependencies());
  }

  #load(first: ParsedFile, drafts: readonly ParsedFile[], dependencies: Dependencies): Workspace {
    const related = this.#related(first, drafts, dependencies);
    const { source, manifests } = this.#currentLayout();
    const noting = (name: string): string => {
      dependencies.files.add(name);
      return name;
    };
    const watched: FileSource = {
      resolve: (folder, path) => source.resolve(folder, path),
      parentOf: (name) => source.parentOf(name),
      exists: (name) => source.exists(noting(name)),
      read: (name) => source.read(noting(name)),
    };
    const files = new FileSet(
      watched,
      this.limits,
      this.#options.allow,
      (text, name, ...rest) => related.get(name)?.yaml() ?? readDocuments(text, name, ...rest),
    );
    // Of two definitions with one name, the order of the files decides which is at fault.
    const names = related.size > 1 ? this.names.filter((name) => related.has(name)) : [];
    const hasLoop = [...related.values()].some((file) => file.outlines().some(({ dialect }) => dialect === "loop"));
    for (const name of new Set([...(hasLoop ? manifests : []), ...names, ...related.keys()])) {
      const content = related.get(name)?.content ?? this.#contents.get(name);
      if (content !== undefined) files.add(noting(name), content);
    }
    return loadFileSet(files, this.#options, (dialect) => this.namesOf(dialect));
  }

  #related(first: ParsedFile, drafts: readonly ParsedFile[], dependencies: Dependencies): Map<string, ParsedFile> {
    const related = new Map([[first.name, first]]);
    const add = (file: ParsedFile | undefined): void => {
      if (file) cached(related, file.name, () => drafts.find(({ name }) => name === file.name) ?? file);
    };
    // The loop also meets the files that are added while it runs.
    for (const file of related.values()) {
      for (const path of file.imports()) add(this.file(this.imported(file.name, path)));
      // A draft is asked only about its slots, which a second definition of its name does not change.
      const own = file === this.file(file.name) && this.has(file.name) ? file.declares() : [];
      for (const name of [...own, ...file.calls()]) {
        const declarers = this.declarersOf(name);
        dependencies.names.add(name);
        dependencies.listsNames ||= declarers.length === 0;
        declarers.forEach(add);
      }
    }
    return related;
  }

  #currentLayout(): { readonly source: FileSource; readonly manifests: readonly string[] } {
    this.#layout ??= {
      source: this.#outside ?? givenFiles(this.#contents),
      manifests: this.names.filter((name) => MANIFEST_NAME.test(name)),
    };
    return this.#layout;
  }

  /** Most edits change no name, and then the index stands. */
  #index(): ReadonlyMap<QualifiedName, readonly string[]> {
    const changed = [...this.#unindexed].flatMap(([name, before]) => {
      const now = this.#members.get(name)?.declares() ?? [];
      return before.join("\n") === now.join("\n") ? [] : [...before, ...now];
    });
    this.#unindexed.clear();
    if (changed.length === 0) return this.#declarers;
    this.#declarers = new Map();
    for (const file of this.#members.values()) {
      for (const name of MANIFEST_NAME.test(file.name) ? [] : file.declares()) {
        cached(this.#declarers, name, () => []).push(file.name);
      }
    }
    for (const [reader, { names, listsNames }] of this.#dependencies) {
      if (listsNames || changed.some((name) => names.has(name))) this.#stale.add(reader);
    }
    return this.#declarers;
  }
}

function noDependencies(): Dependencies {
  return { files: new Set(), names: new Set(), listsNames: false };
}
