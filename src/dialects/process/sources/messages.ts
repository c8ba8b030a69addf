import type { Problem } from "../../../source/diagnostic.ts";
import { listNames, quote, shorten, suggest } from "../../../source/names.ts";

const invalid = (message: string, help: string): Problem => ({ code: "invalid_definition", message, help });

export function unknownDirective(name: string, known: readonly string[]): Problem {
  return {
    code: "unknown_directive",
    message: `no resolver takes the directive $${shorten(name)}`,
    help: `${suggest(name, known, "the resolvers are")}; add one to .genroc, or write $$${shorten(name)}: for the text`,
  };
}

export function wrongSuffix(name: string, suffixes: readonly string[]): Problem {
  return invalid(
    `$${shorten(name)} takes a file whose name ends in ${listNames(suffixes)}`,
    "name such a file, or add a resolver for this one to .genroc",
  );
}

export function missingFile(name: string): Problem {
  return {
    code: "missing_file",
    message: `there is no file ${quote(name)}`,
    help: "a path counts from the folder of this file; load finds only the files that it is given",
  };
}

export function unreadableFile(name: string): Problem {
  return {
    code: "missing_file",
    message: `${quote(name)} cannot be read`,
    help: "it must be a file that you may read",
  };
}

export function notOneArgument(): Problem {
  return invalid("$process takes one file", "put single quotes around a path that holds a space");
}

export function notOneProcess(name: string): Problem {
  return invalid(`${quote(name)} does not hold exactly one process`, "give the child a file of its own");
}

export function directiveCycle(files: readonly string[]): Problem {
  return {
    code: "directive_cycle",
    message: `$process leads in a circle: ${listNames(files).replaceAll(", ", " → ")}`,
    help: "in one of these calls, write name, input_schema, result_schema and raises by hand",
  };
}

export function misplacedProcess(): Problem {
  return invalid(
    "$process can only fill the keys of a call",
    'write <<: "$process: …" in a child or child_list action, or in an entry of children',
  );
}

export function secondSpread(): Problem {
  return invalid("a mapping can have only one directive under <<", "remove one of them");
}

export function stringUnderMerge(name: string): Problem {
  return invalid(`<< takes a mapping, but $${shorten(name)} gives a string`, "put it under a key of its own");
}

export function unresolvedDirective(): Problem {
  return {
    code: "unresolved_directive",
    message: "this directive has not been resolved, so the process cannot be evaluated",
    help: "slotwise never runs a resolver; write the value in its place",
  };
}
