// Values from the file are quoted only in help lines, so `forData` never has to rewrite a message.

import type { Diagnostic, Problem } from "../source/diagnostic.ts";
import { NOT_UTF8 } from "../source/json-error.ts";
import { type Limits, limitExceeded, maxFileNodes } from "../source/limits.ts";
import { quote, shorten, suggest } from "../source/names.ts";
import { inQuotes } from "./rewrite.ts";

/** What YAML makes of a slot that was written without quotes. */
export type YamlMisreading =
  | "nested mappings"
  | "a mapping with the key $"
  | "a mapping"
  | "a tag"
  | "the start of a mapping"
  | 'the end of a key at ": "'
  | 'a comment at " #"';

/** `text` as a YAML string, cut to a length that a message can hold. */
export function quoted(text: string): string {
  return inQuotes(text.length > 400 ? shorten(text) : text);
}

/** Data may be secret, so what is said about it shows none of it. */
export function forData({ excerpt: _excerpt, fix: _fix, ...found }: Diagnostic): Diagnostic {
  if (found.code === "ambiguous_scalar") {
    return { ...found, help: 'put text in quotes, as in "0042", and write a number plainly, as in 42' };
  }
  return /\bwrite ["']/.test(found.help ?? "") ? { ...found, help: "for the text, put it in quotes" } : found;
}

export function unquotedSlot(written: string, misreading: YamlMisreading): Problem {
  return {
    code: "unquoted_slot",
    message: `this value needs quotes: without them YAML sees ${misreading}`,
    help: `write ${quoted(written)}`,
  };
}

export function invalid(message: string, help?: string): Problem {
  return { code: "invalid_definition", message, help };
}

export function unknownAlias(name: string, anchors: readonly string[]): Problem {
  const forText = `for the text, write ${quoted(`*${name}`)}`;
  const known = suggest(name, anchors, "the anchors so far are");
  return invalid("no anchor of its name comes before this alias", known ? `${known}; ${forText}` : forText);
}

export function circularAlias(name: string): Problem {
  return invalid(
    "this alias is inside the node that it names, which JSON cannot hold",
    `for the text, write ${quoted(`*${name}`)}`,
  );
}

export function repeatedKey(key: string): Problem {
  return invalid(`the key ${quote(key)} is given twice`, "remove or rename one of them");
}

export function collectionAsKey(): Problem {
  return invalid("a key must be a string or a number, not a mapping or a list", "put it in quotes if it is text");
}

export function badMerge(): Problem {
  return invalid("<< takes a mapping", "give it one, or an alias of one such as *defaults");
}

export function mergeOfList(): Problem {
  return invalid("in a process, << cannot take a list", "give each mapping a << of its own: <<: *a, then <<: *b");
}

export function mergeOfAliasedList(): Problem {
  return invalid("the engine cannot merge an alias of a list", "write the list here, as in <<: [*a, *b]");
}

export function secondMerge(): Problem {
  return invalid("in a Loop, a mapping can have only one <<", "merge them as a list: <<: [*a, *b]");
}

export function quotedMergeKey(): Problem {
  return invalid('in a process, "<<" cannot be an ordinary key', "to merge, write << without quotes; else rename it");
}

export function yamlVersion(): Problem {
  return invalid("the engine refuses a %YAML line for any version but 1.1", "remove the line");
}

export function keyWithoutColon(): Problem {
  return invalid(
    'invalid YAML: this key has no ":" after it',
    "write a colon and a space after a key; if this line continues the value above it, indent it further",
  );
}

export function unclosedQuote(mark: string): Problem {
  return invalid(
    "invalid YAML: this quote is not closed",
    `end the value with ${mark}; later lines of a quoted value must be indented past its key`,
  );
}

export function unclosedBracket(closer: string): Problem {
  return invalid(
    "invalid YAML: this bracket is not closed",
    `close it with ${closer}; later lines inside brackets must be indented past their key`,
  );
}

export function noBreakSpace(): Problem {
  return invalid("invalid YAML: a no-break space stands beside this key", "replace it with an ordinary space");
}

export function notUtf8(): Problem {
  return invalid("this file is not UTF-8", NOT_UTF8.help);
}

export function markdownFence(): Problem {
  return invalid("invalid YAML: this is a Markdown fence", "remove it, and the one that closes it");
}

export function nulCharacter(): Problem {
  return invalid("invalid YAML: this file holds a NUL character, as UTF-16 text does", NOT_UTF8.help);
}

const SYNTAX_HELP = /* @__PURE__ */ new Map([
  ["BLOCK_AS_IMPLICIT_KEY", 'put a value that holds ": " in quotes, and start a nested mapping on a line of its own'],
  ["MULTILINE_IMPLICIT_KEY", 'look for a missing ":", or a line that is indented too far'],
  ["BAD_INDENT", "line up the keys of one mapping and the dashes of one list, and close every bracket"],
  ["MISSING_CHAR", 'look for a missing ":", "," or quote; later lines of a quoted value must be indented past its key'],
  ["TAB_AS_INDENT", "indent with spaces"],
  ["BAD_DQ_ESCAPE", "double the backslash, or use single quotes"],
  ["BAD_SCALAR_START", "put the value in quotes"],
  ["UNEXPECTED_TOKEN", "a value that starts with a quote or a bracket must end with it; else put all of it in quotes"],
]);

/** `code` and `reason` are those of the YAML parser, whose reason may go on to quote the file. */
export function badYaml(code: string, reason: string): Problem {
  const [cause] = reason.split(/: | \\/);
  return invalid(`invalid YAML: ${shorten(cause[0].toLowerCase() + cause.slice(1))}`, SYNTAX_HELP.get(code));
}

export function fileTooLong(limits: Limits): Problem {
  return limitExceeded("fileLength", limits, "the length of this file");
}

export function expandsTooFar(limits: Limits): Problem {
  return limitExceeded("fileLength", limits, "the length of this file with its aliases expanded");
}

export function tooManyNodes(limits: Limits): Problem {
  return limitExceeded("fileLength", limits, `a file of more than ${maxFileNodes(limits)} nodes, aliases expanded,`);
}

export function tooDeep(deepest: number, limits: Limits): Problem {
  const problem = limitExceeded("sourceDepth", limits, "the nesting of this file");
  return deepest < limits.sourceDepth ? { ...problem, help: `YAML is never read deeper than ${deepest}` } : problem;
}
