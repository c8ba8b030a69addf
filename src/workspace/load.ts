import type { DialectOptions } from "../dialects/definition.ts";
import type { YamlField } from "../dialects/field.ts";
import { loadLoops } from "../dialects/loop/load.ts";
import { loadProcesses } from "../dialects/process/load.ts";
import { withinLimits } from "../dialects/within-limits.ts";
import type { Dialect } from "../document/kind.ts";
import { ENGINE_CHOICES, type EngineChoice } from "../program/engine-choice.ts";
import { allowProblem } from "../source/allow.ts";
import { problemError } from "../source/error.ts";
import { DEFAULT_LIMITS, type Limits, resolveLimits } from "../source/limits.ts";
import { checkOptions, invalidOption } from "../source/options.ts";
import { isObject } from "../value/kind.ts";
import { type ExtensionManifest, readManifestFile, readTools, type ToolCatalog } from "./catalog.ts";
import { resolveDirectives } from "./directives.ts";
import { FileSet } from "./file-set.ts";
import { givenFiles } from "./file-source.ts";
import { dialectOf, NAME_PATH, nameOf } from "./identify.ts";
import { badFiles, repeatedName } from "./messages.ts";
import { createWorkspace, type Workspace } from "./workspace.ts";

/** What `load` needs beside the files. */
export interface LoadOptions {
  /** The tools that Loops call. Of two with one id, the later counts. */
  readonly tools?: ToolCatalog | ExtensionManifest | readonly (ToolCatalog | ExtensionManifest)[];
  /** The codes of the warnings to leave out. */
  readonly allow?: readonly string[];
  /** Overrides for the default limits. */
  readonly limits?: Partial<Limits>;
  /** What runs the slots. The default is `auto`. */
  readonly engine?: EngineChoice;
}

const LOOP_COST = 10_000;
/** CompozyOS prefers a Loop of the workspace to one of the same name from anywhere else. */
export const WORKSPACE_LOOPS = /(?:^|[/\\])\.compozy[/\\]loops[/\\]/;

/**
 * Reads and checks a set of files, given as an object from name to text or UTF-8 bytes. It does not throw for a fault
 * in a file, but lists it in the workspace's `diagnostics`. Names are paths, by which directives find each other.
 */
export function load(files: Readonly<Record<string, string | Uint8Array>>, options: LoadOptions = {}): Workspace {
  checkLoadOptions("load", options);
  const contents = new Map(entriesOf(files));
  const set = new FileSet(givenFiles(contents), resolveLimits(options.limits), options.allow);
  for (const [name, content] of contents) set.add(name, content);
  return loadFileSet(set, options);
}

export function checkLoadOptions(method: string, options: LoadOptions): void {
  checkOptions(method, options, { tools: "any", allow: "strings", limits: "object", engine: ENGINE_CHOICES });
  const problem = options.allow?.map(allowProblem).find((found) => found !== undefined);
  if (problem) throw invalidOption(problem.message, problem.help);
}

/** Checks the definitions of a set, and those that they name with `$process`. */
export function loadFileSet(files: FileSet, options: LoadOptions, allNames?: DialectOptions["allNames"]): Workspace {
  const { engine = "auto" } = options;
  const { limits } = files;
  const manifests = [...files.manifests.values()];
  const tools = toolsOf(files, options);
  const sources = resolveDirectives(files);
  const documents = [...files.definitions.values()].flatMap((file) => file.documents);
  const roots = documents.map(({ root }) => root);
  const unreadable = new Set(documents.flatMap(({ root, isBroken }) => (isBroken && nameOf(root.node)) || []));

  const forProcesses: DialectOptions = { engine, limits, tools, unreadable, allNames };
  const [first] = rootsOf("process", roots);
  const processes = (first && withinLimits(first, () => loadProcesses(sources, forProcesses))) ?? [];

  const forLoops = { ...forProcesses, limits: resolveLimits(options.limits, { ...DEFAULT_LIMITS, cost: LOOP_COST }) };
  const loops = loadLoops(rootsOf("loop", roots), forLoops);

  const opened = [
    ...Array.from(files.projects.values(), ({ file }) => file),
    ...manifests,
    ...files.definitions.values(),
  ];
  const diagnostics = opened.flatMap((file) => file.report.diagnostics);
  return createWorkspace(processes, loops, diagnostics);
}

/** The tools of the set's manifests, and then those of the options. */
export function toolsOf({ manifests }: FileSet, options: LoadOptions): DialectOptions["tools"] {
  const sound = [...manifests.values()].flatMap(({ documents }) =>
    documents.filter(({ root }) => root.reporter.canEvaluate),
  );
  return new Map([...sound.flatMap(({ root }) => readManifestFile(root)), ...readTools(options.tools ?? {})]);
}

function entriesOf(files: Readonly<Record<string, string | Uint8Array>>): [string, string | Uint8Array][] {
  const isContent = (content: unknown): boolean => typeof content === "string" || ArrayBuffer.isView(content);
  if (!isObject(files) || !Object.values(files).every(isContent)) throw problemError("compile", badFiles());
  return Object.entries(files);
}

/** The documents of one dialect, those that override others first. Each that repeats a name of its rank is reported. */
function rootsOf(dialect: Dialect, all: readonly YamlField[]): YamlField[] {
  const roots = all.filter((root) => dialectOf(root.node) === dialect);
  const overrides = (root: YamlField): boolean =>
    dialect === "loop" && WORKSPACE_LOOPS.test(root.reporter.file.name ?? "");
  const ranks = [roots.filter(overrides), roots.filter((root) => !overrides(root))];
  for (const rank of ranks) reportRepeatedNames(dialect, rank);
  return ranks.flat();
}

function reportRepeatedNames(dialect: Dialect, roots: readonly YamlField[]): void {
  const firstFiles = new Map<string, string>();
  for (const root of roots) {
    const name = nameOf(root.node);
    if (name === undefined) continue;
    const firstFile = firstFiles.get(name);
    if (firstFile === undefined) firstFiles.set(name, root.reporter.file.name ?? "");
    else root.nearest(NAME_PATH[dialect]).report(repeatedName(dialect, name, firstFile));
  }
}
