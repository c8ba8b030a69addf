// Finds what each directive of each process stands for, which brings in the files that `$process` names.

import { Digraph } from "../dialects/digraph.ts";
import type { YamlField } from "../dialects/field.ts";
import * as messages from "../dialects/process/sources/messages.ts";
import { ASSUMED_RESOLVERS, findResolver, namesFile, type Resolver } from "../dialects/process/sources/resolvers.ts";
import { childrenOf, type DirectiveValue, type ProcessSource } from "../dialects/process/sources/source.ts";
import type { SourceDirective } from "../document/directives.ts";
import { unquotedSlot } from "../document/messages.ts";
import type { YamlNode } from "../document/nodes.ts";
import type { Problem } from "../source/diagnostic.ts";
import type { OpenDocument, OpenFile } from "./documents.ts";
import type { FileSet } from "./file-set.ts";
import { DEFINITION_NAME, dialectOf, resemblesDefinition } from "./identify.ts";

interface OpenSource extends ProcessSource {
  readonly directives: Map<YamlNode, DirectiveValue>;
}

const UNCHECKED: DirectiveValue = { kind: "unchecked" };

/** The processes of a set. A file that directives name, and that is no definition, is taken out of the set. */
export function resolveDirectives(files: FileSet): ProcessSource[] {
  dropNamedFiles(files);
  const sources = new Map<OpenFile, OpenSource[]>();
  const strangers = new Set<string>();
  // The loop also meets the files that are added while it runs.
  for (const [name, file] of files.definitions) {
    const documents = strangers.has(name) ? [] : file.documents.filter(isProcess);
    if (documents.length === 0) continue;
    const resolver = new FileDirectives(files, name, strangers);
    sources.set(
      file,
      documents.map((document) => resolver.resolve(document)),
    );
  }
  for (const name of strangers) files.definitions.delete(name);
  const kept = [...files.definitions.values()].flatMap((file) => sources.get(file) ?? []);
  breakCycles(kept);
  return kept;
}

function isProcess({ root }: OpenDocument): boolean {
  return dialectOf(root.node) === "process";
}

/** What `$import` and the like name may hold anything, so it is read only if its name and content show a definition. */
function dropNamedFiles({ definitions, source }: FileSet): void {
  const named = [...definitions].flatMap(([holder, { documents }]) =>
    documents
      .flatMap(({ root, directives }) => (root.get("tasks") ? directives : []))
      .flatMap(({ directive }) => directive?.args.map((path) => ({ holder, path, by: directive.name })) ?? []),
  );
  for (const { holder, path, by } of named) {
    const name = source.resolve(source.parentOf(holder) ?? "", path);
    const resembles = definitions.get(name)?.documents.some(({ root }) => resemblesDefinition(root.node));
    const isKept = by === "process" ? resembles : resembles && DEFINITION_NAME.test(name);
    if (!isKept && name !== holder) definitions.delete(name);
  }
}

/** Resolves the directives of one file. */
class FileDirectives {
  readonly #files: FileSet;
  readonly #folder: string;
  /** Absent when the project file has a fault. */
  readonly #resolvers: readonly Resolver[] | undefined;
  /** The files that `$process` names, and that show no sign of a definition. */
  readonly #strangers: Set<string>;

  constructor(files: FileSet, name: string, strangers: Set<string>) {
    this.#files = files;
    this.#folder = files.source.parentOf(name) ?? "";
    const project = files.projectOf(this.#folder);
    this.#resolvers = project ? project.resolvers : ASSUMED_RESOLVERS;
    this.#strangers = strangers;
  }

  resolve({ root, directives }: OpenDocument): OpenSource {
    const values = new Map<YamlNode, DirectiveValue>();
    for (const node of directives) {
      const found = node.directive && this.#valueOf(node, node.directive, root);
      if (found && "code" in found) root.reporter.report({ ...found, span: node.span });
      if (found) values.set(node, "code" in found ? UNCHECKED : found);
    }
    return { root, directives: values };
  }

  #valueOf(node: YamlNode, directive: SourceDirective, root: YamlField): DirectiveValue | Problem | undefined {
    const resolvers = this.#resolvers;
    if (node.kind !== "scalar") {
      // A mapping of one key, such as `$gt: 5`, is a directive without its quotes only if a resolver has that name.
      if (!resolvers?.some(({ name }) => name === directive.name)) return undefined;
      return unquotedSlot(root.reporter.file.text.slice(node.span.start, node.span.end).split("\n")[0], "a mapping");
    }
    // Once a file has all the errors that it can show, looking for the nearest name of each directive is wasted.
    if (!resolvers || node.isUnchecked || root.reporter.isFull) return UNCHECKED;
    const resolver = directive.problem ?? findResolver(directive, resolvers);
    if ("code" in resolver) return resolver;
    const name = this.#files.source.resolve(this.#folder, directive.args[0] ?? "");
    if (resolver.phase === "process") return directive.args.length > 1 ? messages.notOneArgument() : this.#child(name);
    if (namesFile(directive, resolver) && !this.#files.source.exists(name)) return messages.missingFile(name);
    return resolver.phase === "typed" ? { kind: "string" } : UNCHECKED;
  }

  #child(name: string): DirectiveValue | Problem {
    const file = this.#files.addNamed(name);
    if (!file) return this.#files.source.exists(name) ? messages.unreadableFile(name) : messages.missingFile(name);
    const { documents, report } = file;
    const showsDefinition = /\b(?:name|tasks|apiVersion)["']?\s*:/.test(report.file.text);
    if (!showsDefinition) this.#strangers.add(name);
    if (!showsDefinition || documents.length > 1 || !documents.every(isProcess)) return messages.notOneProcess(name);
    // The child's own file says why it could not be read.
    const isReadable = documents.length === 1 && !documents[0].isBroken;
    return isReadable ? { kind: "child", child: documents[0].root } : UNCHECKED;
  }
}

/** Reports each group of files that reach themselves once, and leaves the directives within it unchecked. */
function breakCycles(sources: readonly OpenSource[]): void {
  const byRoot = new Map(sources.map((source) => [source.root, source]));
  const links = sources.flatMap((source) => childrenOf(source).map((to) => ({ from: source.root, to })));
  if (links.length === 0) return;
  const graph = new Digraph([...byRoot.keys()], links);
  const fileOf = (root: YamlField): string => root.reporter.file.name ?? "";
  for (const group of graph.components()) {
    const members = new Set(group);
    const first = group.reduce((least, root) => (fileOf(root) < fileOf(least) ? root : least));
    const cycle = shortestCycle(graph, first, members);
    let isReported = false;
    for (const root of cycle ? group : []) {
      const directives = byRoot.get(root)?.directives;
      for (const [node, value] of directives ?? []) {
        if (value.kind !== "child" || !members.has(value.child)) continue;
        directives?.set(node, UNCHECKED);
        if (isReported || root !== first || value.child !== cycle?.[1]) continue;
        root.reporter.report({ ...messages.directiveCycle(cycle.map(fileOf)), span: node.span });
        isReported = true;
      }
    }
  }
}

/** From `start` back to it, through `members` only. */
function shortestCycle<Vertex>(
  graph: Digraph<Vertex>,
  start: Vertex,
  members: ReadonlySet<Vertex>,
): Vertex[] | undefined {
  const nextOnWayBack = new Map<Vertex, Vertex>();
  const queue = [start];
  for (const vertex of queue) {
    for (const before of graph.predecessors(vertex)) {
      if (!members.has(before) || nextOnWayBack.has(before)) continue;
      nextOnWayBack.set(before, vertex);
      queue.push(before);
    }
  }
  const cycle = [start];
  for (let at = nextOnWayBack.get(start); at !== undefined; at = nextOnWayBack.get(at)) {
    cycle.push(at);
    if (at === start) return cycle;
  }
  return undefined;
}
