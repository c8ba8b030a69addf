import type { Problem } from "../../../source/diagnostic.ts";
import { shorten } from "../../../source/names.ts";
import type { Misreading } from "../check/shell/commands.ts";

function unsafe(message: string, help: string): Problem {
  return { code: "unsafe_command_interpolation", message, help };
}

export function notShellQuoted(): Problem {
  return unsafe("the shell would run what this action prints", "end it with | shellQuote, outside any quotes");
}

/** `where` is such as "inside '…'". */
export function misplacedAction(where: string): Problem {
  return unsafe(
    `this action stands ${where}, where shellQuote does not protect it`,
    "move it out, and end it with | shellQuote, which adds quotes of its own",
  );
}

export function unbalancedArm(): Problem {
  return unsafe(
    "this part of the template does not end in the quoting that it began in",
    "close each quote, escape and comment in the arm that opens it",
  );
}

export function unfinishedCommand(): Problem {
  return unsafe("the command ends inside this quote or escape", "close it");
}

export function hereDocument(): Problem {
  return unsafe(
    "a command that prints a value cannot have <<, since quotes mean nothing in a here-document",
    "pipe the value in: printf %s {{ … | shellQuote }} | command",
  );
}

const MISREADINGS: Readonly<Record<Misreading, readonly [what: string, help: string]>> = {
  command: ["as the command to run", "write the command's name yourself, and give the value as an argument"],
  code: [
    "as code, which eval, sh -c and the like read a second time",
    `pass it in a variable, and quote the code: NAME={{ … | shellQuote }} sh -c 'echo "$NAME"'`,
  ],
  arithmetic: [
    "as arithmetic, which can run commands",
    "compare with [ {{ … | shellQuote }} -gt 1 ], or compute with expr",
  ],
  variable: [
    "as a variable's name, whose subscript can run commands",
    "write the name yourself: NAME={{ … | shellQuote }}",
  ],
  format: ["as printf's option or format", "write a format before it: printf %s {{ … | shellQuote }}"],
  quotes: [
    "inside quotes that $( ) or a like form keeps open",
    'assign it first, NAME={{ … | shellQuote }}, and write "$NAME" here',
  ],
  backticks: ["inside backticks, which a backtick in the value would end", "write $( ) in place of the backticks"],
  expansion: ["as part of a $ expansion", 'assign it first, NAME={{ … | shellQuote }}, and write "$NAME" here'],
  descriptor: ["after >&, where bash expands it twice", "write > {{ … | shellQuote }} 2>&1"],
  unknown: [
    "in a way that cannot be told from the text before it",
    'assign it at the start of the command, NAME={{ … | shellQuote }}, and write "$NAME" here',
  ],
};

/** `variable` is the shell variable that carries the action's value to the place, if one does. */
export function misreadValue(misreading: Misreading, variable?: string): Problem {
  const [what, help] = MISREADINGS[misreading];
  const route = variable === undefined ? "" : `, through $${shorten(variable)},`;
  return unsafe(`the shell would take this action's value${route} ${what}`, help);
}
