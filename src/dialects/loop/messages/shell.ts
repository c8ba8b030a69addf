import type { Problem } from "../../../source/diagnostic.ts";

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
