import { arityOf, type FunctionRow, type Setting } from "../../ir/functions/row.ts";
import { functionNames } from "../../ir/functions/table.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { type Limits, limitExceeded } from "../../source/limits.ts";
import { nearestName, quote, shorten, suggestName } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import { replacing, syntax } from "../faults.ts";

/** Without a bound, a flood of faults would each compare their name with a flood of declarations. */
const SEARCHED_NAMES = 1000;

// Tokens

export function unclosedAction(span: Span): Fault {
  return syntax(span, "this action is not closed", 'end it with }}, or write {{ "{{" }} for two braces in the text');
}

export function emptyAction(span: Span): Fault {
  return syntax(span, "this action is empty", "put a reference in it, such as {{ .inputs.name }}");
}

export function unclosedQuote(span: Span, mark: string): Fault {
  const help = mark === "`" ? "end it with `" : `end it with ${mark} on the same line; a \`raw string\` may span lines`;
  return syntax(span, "this quote is not closed", help);
}

export function unclosedComment(span: Span): Fault {
  return syntax(span, "this comment is not closed", "end it with */}}");
}

const COMMENT_FORMS = "a comment touches its braces and does not nest: {{/* … */}} or {{- /* … */ -}}";

export function looseComment(span: Span): Fault {
  return syntax(span, "the comment ends here, but the action does not", COMMENT_FORMS);
}

export function unexpected(span: Span, source: string, expected: string, setting: Setting): Fault {
  const found = source.slice(span.start, span.end);
  // What follows the token tells what its author was after.
  const [, help, inLoop = help] =
    STRAY_HELP.find(([start]) => start.test(source.slice(span.start, span.start + 3))) ?? [];
  return syntax(span, `expected ${expected}, but found ${quote(found)}`, setting === "loop" ? inLoop : help);
}

/** How the source goes on, the help for that, and the help in a Loop if it differs. */
const STRAY_HELP: readonly (readonly [RegExp, string, string?])[] = [
  [/^\/\*/, COMMENT_FORMS],
  [/^-\}\}/, "a trim marker needs white space before it: {{ .a -}}"],
  [
    /^-[\p{L}_]/u,
    'a key that is not made of letters, digits and _ is read with index: index .headers "content-type"',
    "a key that is not made of letters, digits and _ cannot be written in a Loop's template",
  ],
  [
    /^(\[|\.\d)/,
    "read an element with index .items 0, or go through the list with range",
    "a Loop's template cannot index: go through a list with range, and write keys as .name",
  ],
  [/^\{/, 'actions do not nest; for a brace just before an action, write {{ "{" }}'],
  [/^\}(?!\})/, "an action ends with }}"],
  [/^[(,]/, 'arguments are separated by spaces, with no commas or brackets: join ", " .items'],
  [
    /^([-+*/%<>!&?]|==|\|)/,
    "a template has no operators; call a function, as in eq .a 1, and .a .b, or add .a 1",
    "a template has no operators; compare with a function such as eq .a 1, and fall back with default",
  ],
  [/^\.(?![\p{L}_])/u, "a name follows each dot, with no space: .inputs.name"],
];

export function badNameCharacter(span: Span, character: string): Fault {
  const point = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  const help = "a name is letters, digits and _, with no digit first; white space is space, tab or a line break";
  return syntax(span, `${quote(character)} (U+${point}) cannot stand here in a name`, help);
}

export function badBarePath(span: Span): Fault {
  return syntax(
    span,
    "a name is needed here",
    "write names joined by dots, with no braces: nodes.review.output.summary",
  );
}

// Literals

export function badEscape(span: Span, written: string): Fault {
  const help = String.raw`the escapes are \a \b \f \n \r \t \v \\ \" \xHH \ooo \uHHHH \UHHHHHHHH; a ${"`raw string`"} needs none`;
  return syntax(span, `${written} is not a valid escape`, help);
}

export function bytesNotUtf8(span: Span): Fault {
  return syntax(span, "these bytes are not UTF-8", String.raw`write a character by its code point, such as \u00e9`);
}

export function badCharacter(span: Span): Fault {
  return syntax(span, "single quotes hold exactly one character", 'a string takes double quotes: "text"');
}

export function badNumber(span: Span, written: string): Fault {
  const help = /^-\.\D/.test(written)
    ? "a trim marker needs white space after it: {{- .a }}"
    : "a number is written like 12, -0.5, 1e3, 1_000, 0x1F, 0o17 or 0b101";
  return syntax(span, `${quote(written)} is not a number`, help);
}

export function exponentTooLarge(span: Span): Fault {
  const message = "this exponent puts the number over the limit of 1000 digits, or 2000 places after the point";
  return { code: "limit_exceeded", span, message, help: "this limit is fixed; write the number as a string" };
}

export function nilAlone(span: Span): Fault {
  return syntax(span, "nil can only be the argument of a function", "{{ json nil }} prints null");
}

// Calls

/** What a Loop writes in place of a function that only `compile` has. */
function helpInLoop(name: string): string {
  if (["print", "printf", "println", "html", "urlquery", "quote"].includes(name)) {
    return "write the text around an action, and use json or shellQuote to quote a value";
  }
  if (name === "index" || name === "slice") return "go through a list with range, and write keys as .name";
  if (name === "and") return "nest one if inside another";
  if (name === "or") return "use else if, or default for a fallback";
  if (name === "not") return "use the else arm: {{ if .a }}{{ else }}…{{ end }}";
  return `its functions are ${functionNames("template", "loop").join(", ")}`;
}

export function notInLoop(span: Span, name: string): Fault {
  return syntax(span, `CompozyOS has no template function ${quote(name)}, so a Loop cannot use it`, helpInLoop(name));
}

const KEYWORDS = ["if", "else", "end", "with", "range", "break", "continue", "define", "template", "block"];

const WORD_HELP: Readonly<Record<string, string>> = {
  null: "null is written nil",
  elif: "write {{ else if … }}",
  elseif: "write {{ else if … }}",
  endif: "every block ends with {{ end }}",
  call: "the context holds only data, so Go's call is left out",
  js: "Go's js is left out; json gives a literal that JavaScript can read",
};

export function unknownFunction(span: Span, name: string, setting: Setting): Fault {
  const message = `there is no function ${quote(name)}`;
  if (Object.hasOwn(WORD_HELP, name)) return syntax(span, message, WORD_HELP[name]);
  const names = functionNames("template", setting);
  const nearest = nearestName(name, [...names, ...KEYWORDS]);
  const guess = nearest ? `did you mean ${quote(nearest)}? ` : "";
  const help = `${guess}the functions are ${names.join(", ")}; a key is written .${shorten(name)}`;
  return replacing(syntax(span, message, help), nearest);
}

export function pathWithoutDot(span: Span, path: string): Fault {
  return replacing(syntax(span, "a path in a template starts with a dot", `write .${shorten(path)}`), `.${path}`);
}

export function usage({ name, parameters }: FunctionRow): string {
  const written = parameters.map(({ name, isOptional, repeats }) => name + (repeats ? " …" : isOptional ? "?" : ""));
  return [name, ...written].join(" ");
}

export function wrongArgumentCount(span: Span, row: FunctionRow, given: number, isPiped: boolean): Fault {
  const [least, most] = arityOf(row);
  const count = most === least ? `${least}` : most === Infinity ? `${least} or more` : `${least} to ${most}`;
  const piped = isPiped ? ", the piped value included" : "";
  const message = `\`${row.name}\` takes ${count} argument${most === 1 ? "" : "s"}, but got ${given}${piped}`;
  return syntax(span, message, `write ${usage(row)}`);
}

export function skippedAssignment(span: Span, name: string): Fault {
  return syntax(
    span,
    `\`${name}\` may skip this argument, so it cannot set a variable`,
    "set it in an action of its own",
  );
}

export function functionAsArgument(span: Span, row: FunctionRow): Fault {
  return syntax(
    span,
    `the function \`${row.name}\` cannot be an argument`,
    `put its call in parentheses: (${usage(row)})`,
  );
}

export function stageNotFunction(span: Span): Fault {
  return syntax(span, "only a function can follow |", 'for a fallback, write .a | default "text"');
}

export function argumentWithoutFunction(span: Span): Fault {
  return syntax(span, "only a function takes arguments", "give each value an action of its own: {{ .a }} {{ .b }}");
}

export function undefinedVariable(span: Span, name: string, known: readonly string[]): Fault {
  const { help = `declare it first: {{ ${shorten(name)} := … }}`, meant } = suggestName(
    name,
    known.slice(0, SEARCHED_NAMES),
    "in scope here:",
  );
  return replacing(syntax(span, `the variable ${shorten(name)} is not in scope`, help), meant);
}

export function twoVariables(span: Span): Fault {
  return syntax(span, "only range takes two variables", "declare each in an action of its own");
}

// Blocks

export function missingEnd(span: Span, keyword: string): Fault {
  return syntax(span, `this ${keyword} has no end`, "close it with {{ end }}");
}

export function strayEnd(span: Span): Fault {
  return syntax(span, "this end closes nothing", "remove it, or open a block with if, with or range");
}

export function strayElse(span: Span): Fault {
  return syntax(span, "this else continues nothing", "an if, with or range takes one plain else, as its last arm");
}

export function wrongElse(span: Span, opened: string, continued: string): Fault {
  const help = `nest it: {{ else }}{{ ${continued} … }}…{{ end }}{{ end }}`;
  return syntax(span, `else ${continued} cannot continue ${opened}`, help);
}

export function missingHead(span: Span, keyword: string): Fault {
  const name = keyword === "block" ? ' "name"' : "";
  return syntax(span, `${keyword} needs a value`, `write {{ ${keyword}${name} .path }}`);
}

export function outsideRange(span: Span, keyword: string): Fault {
  return syntax(span, `${keyword} is outside the body of a range`, "put it between {{ range … }} and its else or end");
}

export function nestedDefine(span: Span): Fault {
  return syntax(span, "define cannot stand inside another block", "move it to the top level; it is visible everywhere");
}

export function definedTwice(span: Span, name: string): Fault {
  return syntax(span, `the sub-template ${quote(name)} is defined twice`, "rename or remove one of them");
}

export function undefinedTemplate(span: Span, name: string, known: readonly string[]): Fault {
  const { help = `add {{ define ${quote(name)} }}…{{ end }} to this slot`, meant } = suggestName(
    name,
    known.slice(0, SEARCHED_NAMES),
    "this slot defines",
  );
  return replacing(syntax(span, `there is no sub-template ${quote(name)}`, help), meant && JSON.stringify(meant));
}

// Limits

export function tooLong(limits: Limits): Fault {
  return { ...limitExceeded("sourceLength", limits, "the length of this slot"), span: { start: 0, end: 1 } };
}

export function tooDeep(span: Span, limits: Limits): Fault {
  return { ...limitExceeded("sourceDepth", limits, "the nesting of this slot"), span };
}

export function chainTooLong(span: Span, limits: Limits): Fault {
  return { ...limitExceeded("sourceDepth", limits, "the length of this path, pipeline or list of arguments"), span };
}
