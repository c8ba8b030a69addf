import type { Dialect } from "../document/kind.ts";
import type { Problem } from "../source/diagnostic.ts";
import { quote, suggest } from "../source/names.ts";

const NOUNS: Record<Dialect | "any", string> = { process: "process", loop: "Loop", any: "definition" };

export function unknownDefinition(dialect: Dialect | "any", name: string, known: readonly string[]): Problem {
  return {
    code: "unknown_definition",
    message: `there is no ${NOUNS[dialect]} named ${quote(name)}`,
    help: suggest(name, known, "the names found are") ?? `no ${NOUNS[dialect]} was found at all`,
  };
}

export function otherDialect(wanted: Dialect | "any", { name, dialect }: { name: string; dialect: Dialect }): Problem {
  return {
    code: "unknown_definition",
    message: `there is no ${NOUNS[wanted]} named ${quote(name)}: it is a ${NOUNS[dialect]}`,
    help: `this works on a ${NOUNS[wanted]} only`,
  };
}

export function repeatedName(dialect: Dialect, name: string, firstFile: string): Problem {
  return {
    code: "duplicate_id",
    message: `there is already a ${NOUNS[dialect]} named ${quote(name)}, in ${firstFile}`,
    help: "rename one of them, or load them apart",
  };
}

export function emptyFile(): Problem {
  return {
    code: "invalid_definition",
    message: "this file holds no definition",
    help: "a process has a name and tasks; a Loop has meta and a graph",
  };
}

export function badFiles(): Problem {
  return { code: "invalid_option", message: "load takes an object from each file's name to its text or bytes" };
}

export function badManifest(cause: string): Problem {
  return {
    code: "invalid_definition",
    message: `this manifest is not valid: ${cause}`,
    help: 'write {"extension": {"name": …}, "resources": {"tools": {"<key>": {"output_schema": {…}}}}}',
  };
}

export function badCatalog(cause: string): Problem {
  return {
    code: "invalid_option",
    message: `the tool catalog is not valid: ${cause}`,
    help: 'write {"<tool id>": {"output_schema": {…}}}, or give an extension.json',
  };
}

export function notOneRuleSet(name: string, documents: number): Problem {
  return {
    code: "invalid_option",
    message: `${name} must hold one document, but holds ${documents || "none"}`,
    help: "write one mapping from each rule's id to its condition, such as `big: total > 100`",
  };
}
