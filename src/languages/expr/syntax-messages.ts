import { ExprToken } from "../../../assembly/shared/expr-tokenizer.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { quote, shorten } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import { OPERATOR_MEANT, replacing, syntax } from "../faults.ts";
import type { Token } from "./tokens.ts";

/** What to write in place of something that other languages have. */
const INSTEAD: Readonly<Record<string, string>> = {
  "===": "write `==`",
  "!==": "write `!=`",
  "=": "write `==` to compare; nothing can be assigned",
  "**": "there is no power operator; multiply with `*`",
  "^": "there is no power operator; multiply with `*`",
  "&": "write `&&`",
  "|": "write `||`; there are no pipelines",
  and: "write `&&`",
  or: "write `||`",
  not: "write `!`",
  in: "there is no `in`; compare with each value: `x == 1 || x == 2`, or outside a process, `contains([1, 2], x)`",
  "=>": "a lambda can only be an argument of a function: `map(xs, x => x.id)`",
  "#": "an expression cannot hold comments",
};

function describe(token: Token): string {
  return token.kind === ExprToken.End ? "the end of the expression" : `\`${shorten(token.text)}\``;
}

export function expected(what: string, found: Token, help?: string): Fault {
  if (found.kind === ExprToken.UnclosedString) return unclosedString(found);
  if (found.kind === ExprToken.Number && found.text.startsWith(".")) return digitAfterDot(found);
  const instead = Object.hasOwn(INSTEAD, found.text) ? INSTEAD[found.text] : help;
  const fault = syntax(found, `expected ${what}, but found ${describe(found)}`, instead);
  return replacing(fault, what === "a value" ? undefined : OPERATOR_MEANT.get(found.text));
}

export function expectedValue(found: Token): Fault {
  if (found.text === ".") {
    return replacing(syntax(found, "a path starts with its root, and not with a dot", "drop the dot: `a.b`"), "");
  }
  return expected("a value", found, 'write a name, a number, a "string", true, false, null, a [list] or an {object}');
}

export function expectedEnd(found: Token, inBlock: boolean): Fault {
  const what = inBlock ? "an operator or `}`" : "an operator or the end of the expression";
  return expected(what, found, "put an operator such as `+` between two values");
}

export function expectedKey(found: Token): Fault {
  return expected("a key", found, 'a key is a name or a string: `{id: 1, "unit price": 2}`');
}

export function expectedLambda(found: Token): Fault {
  return expected("a lambda", found, "write `map(xs, x => x.id)` or `map(xs, (x, i) => i)`");
}

export function emptyExpression(span: Span): Fault {
  return syntax(span, "the expression is empty", "write one, such as `$: input.id`; `$$:` gives the text `$:`");
}

export function emptyBlock(span: Span): Fault {
  return syntax(span, "the block is empty", "put an expression in it, or write `$${` for the text `${`");
}

export function unclosedBlock(open: Span): Fault {
  return syntax(open, "this block is never closed", "end it with `}`, or write `$${` for the text `${`");
}

/** `written` is the whole block, as GitHub Actions spells one. */
export function doubledBraces(span: Span, written: string): Fault {
  const single = `\${${written.slice(3, -2)}}`;
  return replacing(syntax(span, "a block has single braces", `write \`${shorten(single)}\``), single);
}

export function blockInExpression(span: Span): Fault {
  return syntax(
    span,
    "`${ }` cannot stand inside an expression",
    "this is an expression already: drop the `${` and its `}`",
  );
}

export function unclosedString(token: Token): Fault {
  const mark = token.text[0];
  const help = mark === "`" ? "end it with a backtick" : `end it with ${mark} on the same line; \\n is a line break`;
  return syntax(token, "this string is never closed", help);
}

export function badEscape(span: Span, written: string): Fault {
  const help = String.raw`the escapes are \a \b \f \n \r \t \v \\ \" \' \xHH \uHHHH \UHHHHHHHH \ooo; between backticks none is needed`;
  return syntax(span, `${written} is not an escape`, help);
}

export function loneSurrogate(span: Span): Fault {
  return syntax(span, "this escape is half of a surrogate pair", "write both halves, or the code point as \\UHHHHHHHH");
}

export function badNumber(token: Token): Fault {
  return syntax(
    token,
    `${describe(token)} is not a number`,
    "numbers look like 12, 1.5, 2e3 or 0x1F; put text in quotes",
  );
}

export function numberTooLong(span: Span): Fault {
  const message = "this number is over the limit of 1000 digits, or 2000 places after the point";
  return syntax(span, message, "write it as a string if it only has to be passed on");
}

export function nilKeyword(span: Span): Fault {
  return replacing(syntax(span, "there is no `nil`", "write `null`"), "null");
}

export function notKeyword(span: Span): Fault {
  return syntax(span, "there is no `not` operator", INSTEAD.not);
}

function digitAfterDot(token: Token): Fault {
  return syntax(
    token,
    "a number cannot follow a value",
    `an element is read with brackets: \`[${shorten(token.text.slice(1))}]\``,
  );
}

export function optionalChain(span: Span): Fault {
  return replacing(syntax(span, "there is no `?.`", "write a plain `.`: reading through null gives null"), ".");
}

export function elvis(span: Span): Fault {
  return syntax(span, "there is no `?:`", "write `a ?? b` to replace null, or `c ? a : b`");
}

export function mixedCoalesce(span: Span, operator: string): Fault {
  const help = `add parentheses: \`(a ?? b) ${operator} c\` or \`a ?? (b ${operator} c)\``;
  return syntax(span, `\`??\` cannot be mixed with \`${operator}\``, help);
}

export function unaryBesideCoalesce(token: Token): Fault {
  const help = `add parentheses: \`${token.text}(a ?? b)\` or \`a ?? (${token.text}b)\``;
  return syntax(token, `an operand of \`??\` cannot start with \`${token.text}\``, help);
}

export function methodCall(span: Span, help: string): Fault {
  return syntax(span, "there are no methods, and a value cannot be called", help);
}

export function duplicateKey(span: Span, key: string): Fault {
  return syntax(span, `the key ${quote(key)} is given twice`, "remove or rename one of them");
}

export function duplicateParameter(token: Token): Fault {
  return syntax(
    token,
    `both parameters are called ${quote(token.text)}`,
    "name the element and its index apart: `(x, i)`",
  );
}
