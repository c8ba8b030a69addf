// The project file, `.genroc`: which files are processes, and which resolvers take directives.

import { checkLayout } from "../../check-layout.ts";
import type { YamlField } from "../../field.ts";
import { layoutBuilders } from "../../layout.ts";
import { PROCESS_RESOLVER, type Resolver } from "./resolvers.ts";

export interface Project {
  /** Files, folders or globs, relative to the project file. */
  readonly definitions: readonly YamlField[];
  /** In the order in which they are tried. Absent when the file has a fault. */
  readonly resolvers?: readonly Resolver[];
}

const { any, string, list, either, mapping, map } = layoutBuilders("nothing");

const SUFFIX = string("A suffix, such as .ts.");

const RESOLVER_KEYS = {
  phase: string("Whether it gives a string (typed, formerly code) or any value (structural).", {
    required: true,
    values: ["structural", "typed", "code"],
  }),
  command: list("The program that genroc runs, and its arguments.", any("One word of the command."), {
    required: true,
    nonEmpty: true,
    example: "[node, bundle.mjs]",
  }),
};

const RESOLVER = mapping("a resolver", "What takes the directives of one name.", {
  name: string("The name after the $.", { required: true, nonEmpty: true, example: "import" }),
  ext: list("The suffixes that it takes.", SUFFIX, { example: "[.ts]" }),
  ...RESOLVER_KEYS,
});

const OLDER_RESOLVER = mapping("a resolver", "What takes the directives of this name.", {
  ext: SUFFIX,
  ...RESOLVER_KEYS,
});

const PROJECT = mapping("a project file", "A genroc project.", {
  definitions: list("Where the processes are.", string("A file, a folder or a glob.", { nonEmpty: true }), {
    example: '["./**/*.genroc.yaml"]',
  }),
  resolvers: either("What takes directives.", [
    list("Resolvers, tried in order.", RESOLVER),
    map("Resolvers by name.", OLDER_RESOLVER),
  ]),
});

/** Without a root, the file is empty. */
export function readProject(root: YamlField | undefined): Project {
  if (root) checkLayout(root, PROJECT, { isUnset: (field) => field.isNull });
  if (root?.reporter.errorCount) return { definitions: [] };
  const written = root?.get("resolvers");
  const listed = (written?.items() ?? []).map((entry) => readResolver(entry.get("name")?.text ?? "", entry));
  const named = (written?.entries() ?? []).map(([name, entry]) => readResolver(name, entry));
  return { definitions: root?.get("definitions")?.items() ?? [], resolvers: [...listed, ...named, PROCESS_RESOLVER] };
}

function readResolver(name: string, entry: YamlField): Resolver {
  const ext = entry.get("ext");
  return {
    name,
    phase: entry.get("phase")?.text === "structural" ? "structural" : "typed",
    ext: [ext, ...(ext?.items() ?? [])].flatMap((suffix) => suffix?.text || []),
  };
}
