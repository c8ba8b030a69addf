import type { Problem } from "../source/diagnostic.ts";
import { type Limits, limitExceeded, maxFileNodes } from "../source/limits.ts";
import { quote, shorten, suggest } from "../source/names.ts";

/** What YAML makes of a slot that was written without quotes. */
export type Misreading = "nested mappings" | "a mapping with the key $" | "a tag" | "the start of a mapping";

/** `text` as a YAML string, in whichever quotes need fewer escapes. */
function quoted(text: string): string {
  const shown = text.length > 400 ? shorten(text) : text;
  return /["\\]/.test(shown) ? `'${shown.replaceAll("'", "''")}'` : `"${shown}"`;
}

export function unquotedSlot(written: string, misreading: Misreading): Problem {
  return {
    code: "unquoted_slot",
    message: `this slot needs quotes: without them YAML sees ${misreading}`,
    help: `write ${quoted(written)}`,
  };
}

export function slotInComment(written: string): Problem {
  return {
    code: "slot_in_comment",
    severity: "warning",
    message: 'YAML reads a "#" after a space as a comment, so this is not part of the value',
    help: `to keep it, write ${quoted(written)}`,
  };
}

export function leadingZero(written: string): Problem {
  return {
    code: "leading_zero",
    severity: "warning",
    message: `YAML reads ${shorten(written)} as a number, which drops the leading zero`,
    help: `to keep it, write ${quoted(written)}`,
  };
}

function invalid(message: string, help?: string): Problem {
  return { code: "invalid_definition", message, help };
}

export function notJsonNumber(written: string): Problem {
  return invalid(`${written} is a number that JSON cannot hold`, `for the text, write ${quoted(written)}`);
}

export function unknownAlias(name: string, anchors: readonly string[]): Problem {
  const forText = `for the text, write ${quoted(`*${name}`)}`;
  const known = suggest(name, anchors, "the anchors so far are");
  return invalid(`no anchor &${shorten(name)} comes before this alias`, known ? `${known}; ${forText}` : forText);
}

export function circularAlias(name: string): Problem {
  return invalid(
    `the alias *${shorten(name)} is inside the node that it names, which JSON cannot hold`,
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
  return invalid("<< takes a mapping or a list of mappings", 'for a key of that name, write "<<"');
}

export function noBreakSpace(): Problem {
  return invalid("invalid YAML: a no-break space follows this key", "replace it with an ordinary space");
}

export function notUtf8(): Problem {
  return invalid("this file is not UTF-8", "save it as UTF-8; UTF-16 and Latin-1 are not read");
}

const SYNTAX_HELP = /* @__PURE__ */ new Map([
  ["BLOCK_AS_IMPLICIT_KEY", 'put a value that holds ": " in quotes, and start a nested mapping on a line of its own'],
  ["MULTILINE_IMPLICIT_KEY", 'look for a missing ":", or a line that is indented too far'],
  ["BAD_INDENT", "line up the keys of one mapping and the dashes of one list, and close every bracket"],
  ["TAB_AS_INDENT", "indent with spaces"],
  ["BAD_DQ_ESCAPE", "double the backslash, or use single quotes"],
  ["BAD_SCALAR_START", "put the value in quotes"],
  ["UNEXPECTED_TOKEN", "a value that starts with a quote or a bracket must end with it; else put all of it in quotes"],
  ["TAG_RESOLVE_FAILED", "only the tags of JSON's types are read"],
]);

/** `code` and `reason` are those of the YAML parser, whose reason may go on to quote the file. */
export function badYaml(code: string, reason: string): Problem {
  const [cause] = reason.split(/: ["\n]/);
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
