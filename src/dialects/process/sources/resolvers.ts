import type { SourceDirective } from "../../../document/directives.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import { unknownDirective, wrongSuffix } from "./messages.ts";

/** What takes a directive. A `typed` one gives a string, a `structural` one any value, and `process` is built in. */
export interface Resolver {
  readonly name: string;
  readonly phase: "typed" | "structural" | "process";
  /** The suffixes that it takes in its first argument. None means any. */
  readonly ext: readonly string[];
}

export const PROCESS_RESOLVER: Resolver = {
  name: "process",
  phase: "process",
  ext: [".genroc.yaml", ".genroc.yml", ".genroc.json"],
};

/** For a process with no project file. */
export const ASSUMED_RESOLVERS: readonly Resolver[] = [{ name: "import", phase: "typed", ext: [] }, PROCESS_RESOLVER];

export function findResolver({ name, args }: SourceDirective, resolvers: readonly Resolver[]): Resolver | Problem {
  const named = resolvers.filter((resolver) => resolver.name === name);
  if (named.length === 0) return unknownDirective(name, [...new Set(resolvers.map((resolver) => resolver.name))]);
  const first = (args[0] ?? "").toLowerCase();
  const takesFirst = ({ ext }: Resolver): boolean =>
    ext.length === 0 || ext.some((suffix) => first.endsWith(suffix.toLowerCase()));
  return named.find(takesFirst) ?? wrongSuffix(name, [...new Set(named.flatMap(({ ext }) => ext))]);
}

/** Whether the first argument is certainly a file. Otherwise it may be a URL or a package. */
export function namesFile({ args }: SourceDirective, { ext }: Resolver): boolean {
  return ext.length > 0 && /^\.\.?\//.test(args[0]);
}
