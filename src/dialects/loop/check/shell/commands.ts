// What bash and dash do with a word once its quotes are gone, which depends on the command that it is in.

/** In a word's text, where an action or a variable that holds an action's value stands. */
export const VALUE = "\0";
/** In a word's text, where anything else is expanded. */
export const EXPANSION = "\x01";

/** What the next word of a command is. */
export type Role =
  /** The command's name, an assignment or a keyword. */
  | "name"
  /** An argument that the shell hands on unread. */
  | "data"
  /** The argument of a wrapper's option, as in `sudo -u bob`. */
  | "optionArgument"
  /** What a wrapper takes before the command, as in `timeout 5`, and the argument of an option before that. */
  | "operand"
  | "operandOption"
  /** An option of an interpreter such as python, and the program after its -c or -e. */
  | "interpreterOption"
  | "program"
  /** An option of awk or its program, and the argument of such an option. */
  | "awkOption"
  | "awkArgument"
  /** An option or the script of a shell. */
  | "shellOption"
  | "code"
  | "arithmetic"
  /** A variable's name, whose subscript is arithmetic. */
  | "variable"
  | "readTarget"
  /** `NAME=value`, and the same after an option such as -i, which makes the shell evaluate the value. */
  | "declaration"
  | "typedDeclaration"
  | "printfOption"
  /** An operand of `test`, and one that may follow -v. */
  | "testOperand"
  | "testVariable"
  /** Inside `[[ ]]`. */
  | "condition"
  | "loopVariable"
  /** Without its `in`, a loop goes over the positional parameters. */
  | "loopIn"
  /** A value for the loop's variable or, after `set`, for the positional parameters. */
  | "storedList"
  | "functionName";

const rows = (role: Role, names: string): [string, Role][] => names.split(" ").map((name) => [name, role]);

/** Programs that run their arguments. Any command may start one, as `docker exec` and `find -exec` do. */
const RUNNERS: ReadonlyMap<string, Role> = /* @__PURE__ */ new Map([
  .../* @__PURE__ */ rows("shellOption", "sh bash rbash dash ash ksh mksh zsh csh tcsh fish"),
  .../* @__PURE__ */ rows("interpreterOption", "python python3 node perl ruby"),
  .../* @__PURE__ */ rows("name", "-exec -execdir -ok -okdir"),
  .../* @__PURE__ */ rows("code", "ssh"),
]);

/** These start no program, so among their arguments `bash` is only a word. */
const NEVER_RUNNING = ["echo", "grep", "rg", "ls", "cat", "which", "pgrep", "cp", "mv", "diff"];

/** The letters of each wrapper's options that take an argument. */
const OPTIONS_WITH_ARGUMENT: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ["env", "uC"],
  ["exec", "a"],
  ["sudo", "ugpCDRTU"],
  ["doas", "uC"],
  ["xargs", "adnsEILP"],
  ["stdbuf", "ioe"],
  ["timeout", "ks"],
  ["flock", "wE"],
]);

const COMMANDS: ReadonlyMap<string, Role> = /* @__PURE__ */ new Map([
  ...RUNNERS,
  .../* @__PURE__ */ rows("name", "if then elif else while until do ! { time coproc"),
  .../* @__PURE__ */ rows("name", "command builtin exec env sudo doas nohup nice ionice setsid stdbuf xargs jobs"),
  .../* @__PURE__ */ rows("operand", "timeout flock chroot taskset"),
  .../* @__PURE__ */ rows(
    "code",
    "eval trap alias source . su script watch mapfile readarray compgen complete bind fc",
  ),
  .../* @__PURE__ */ rows("awkOption", "awk gawk mawk"),
  .../* @__PURE__ */ rows("arithmetic", "let"),
  .../* @__PURE__ */ rows("variable", "unset getopts wait"),
  .../* @__PURE__ */ rows("readTarget", "read"),
  .../* @__PURE__ */ rows("declaration", "declare typeset local export readonly"),
  .../* @__PURE__ */ rows("printfOption", "printf"),
  .../* @__PURE__ */ rows("testOperand", "test ["),
  .../* @__PURE__ */ rows("condition", "[["),
  .../* @__PURE__ */ rows("loopVariable", "for select"),
  .../* @__PURE__ */ rows("storedList", "set"),
  .../* @__PURE__ */ rows("functionName", "function"),
]);

/** The shell evaluates what is assigned to these. */
export const EVALUATED_VARIABLES = [
  "RANDOM",
  "SRANDOM",
  "OPTIND",
  "HISTCMD",
  "SECONDS",
  "PS4",
  "ENV",
  "BASH_ENV",
  "PROMPT_COMMAND",
];

/** The shell fills these from the words of an earlier command. */
export const ECHOING_VARIABLES = ["_", "BASH_REMATCH"];

/** A compound command hands its input to every command inside it, and gives the output of them all. */
export const COMPOUND_OPENERS = ["{", "if", "while", "until", "for", "case"];
export const COMPOUND_CLOSERS = ["}", "fi", "done", "esac"];

/** Each makes `[[ ]]` evaluate its operands as arithmetic. */
export const ARITHMETIC_TEST = /^-(?:eq|ne|lt|le|gt|ge|v)$/;

const PROGRAM_OPTION = /^(?:-[a-z]{0,3}[ceE]|-p|--eval|--print)$/;

/** Where a command's name is due, an option, a descriptor or an assignment may still come first. */
export function isCommandName(word: string): boolean {
  return !/^[-+]|^\d+$|^\{\w+\}$/.test(word) && !assignedBy(word);
}

/** For a word such as `run=eval`, the command that it stores, if the shell treats that command's arguments specially. */
export function commandStoredBy(word: string): string | undefined {
  const stored = word.slice(word.indexOf("=") + 1);
  return COMMANDS.has(stored.slice(stored.lastIndexOf("/") + 1)) ? stored : undefined;
}

/** Whether a command that has ended in this role runs what is piped to it. After `xargs`, a bare wrapper does. */
export function runsInput(role: Role, command = ""): boolean {
  if (role === "name") return ["env", "sudo", "doas", "nohup", "nice", "setsid", "timeout"].includes(command);
  return role === "shellOption" || role === "code" || role === "interpreterOption";
}

/** The variable that a word assigns to, once its `=` has been read. */
export function assignedBy(word: string): string | undefined {
  return word.includes("=") ? new RegExp(`^([A-Za-z_]\\w*)${EXPANSION}?\\+?=`).exec(word)?.[1] : undefined;
}

/** `command` is the name of the command or wrapper that the word belongs to. */
export function roleAfter(role: Role, word: string, command = ""): Role {
  const program = word.slice(word.lastIndexOf("/") + 1);
  const isOption = /^[-+]/.test(word);
  const isValue = word.startsWith(VALUE);
  const takesArgument = /^-\w$/.test(word) && OPTIONS_WITH_ARGUMENT.get(command)?.includes(word[1]);
  switch (role) {
    case "name":
      // `command -v` only looks a name up.
      if (word === "-v" && command === "command") return "data";
      if (takesArgument) return "optionArgument";
      if (!isCommandName(word)) return role;
      // Bash makes several words of {eval,x}.
      if (/\{.*,/.test(word)) return "code";
      // A name that is expanded may be any interpreter's.
      return COMMANDS.get(program) ?? (program === EXPANSION ? "interpreterOption" : "data");
    case "optionArgument":
      return "name";
    case "operand":
      return takesArgument ? "operandOption" : isOption ? role : "name";
    case "operandOption":
      return "operand";
    case "data":
      return NEVER_RUNNING.includes(command) ? role : (RUNNERS.get(program) ?? role);
    case "interpreterOption":
      if (PROGRAM_OPTION.test(word)) return "program";
      return isOption ? role : (RUNNERS.get(program) ?? "data");
    case "program":
      return "data";
    case "awkOption":
      if (word === "-v" || word === "-F") return "awkArgument";
      return isOption && !word.startsWith("-f") ? role : "data";
    case "awkArgument":
      return "awkOption";
    case "shellOption":
      if (/^-\w*[cs]|^--(?:rc|init-)file/.test(word) || word === EXPANSION) return "code";
      // Only a path is sure to be the script, and not the argument of an option such as -o.
      return isOption || !/[./]/.test(word) || /^\/(?:dev|proc)\//.test(word) ? role : "data";
    case "declaration":
      return /^-\w*[iaAn]/.test(word) ? "typedDeclaration" : role;
    case "printfOption":
      return word.startsWith("-v") ? "readTarget" : "data";
    case "testOperand":
    case "testVariable":
      return word === "-v" || isValue ? "testVariable" : "testOperand";
    case "condition":
      return word === "]]" ? "data" : role;
    case "loopVariable":
      return "loopIn";
    case "loopIn":
      return word === "do" ? "name" : "storedList";
    case "functionName":
      return "name";
    default:
      return role;
  }
}

/** How the shell would misread a value that continues `word`, or nothing if it stays data. */
export function misreading(role: Role, word: string): Misreading | undefined {
  switch (role) {
    case "name":
      return assignedBy(word) || word.includes("/") ? undefined : "command";
    case "shellOption":
      return word.includes("/") && !word.startsWith("-") ? undefined : "code";
    case "code":
    case "program":
      return "code";
    case "awkOption":
      return /^-[vF]/.test(word) ? undefined : "code";
    case "interpreterOption":
      return PROGRAM_OPTION.test(word.replace(/=$/, "")) ? "code" : undefined;
    case "arithmetic":
    case "typedDeclaration":
      return "arithmetic";
    case "declaration":
      return assignedBy(word) ? undefined : "variable";
    case "printfOption":
      return /^[^-]/.test(word) && !word.startsWith(EXPANSION) ? undefined : "format";
    case "variable":
    case "readTarget":
    case "testVariable":
    case "loopVariable":
    case "functionName":
      return "variable";
    default:
      return undefined;
  }
}

/** Each way in which the shell may take a quoted value for more than a word. */
export type Misreading =
  | "command"
  | "code"
  | "arithmetic"
  | "variable"
  | "format"
  | "quotes"
  | "backticks"
  | "expansion"
  | "descriptor"
  | "unknown";

/** The word with only as much text as can still matter, so that the arms of a template lead to few different states. */
export function essenceOf(role: Role, word: string): string {
  const program = word.slice(word.lastIndexOf("/") + 1);
  const mayRun = [...RUNNERS.keys()].some((name) => name.startsWith(program));
  if (role === "data") return mayRun ? program : EXPANSION;
  const assigned = role === "name" || role === "declaration" ? assignedBy(word) : undefined;
  return assigned ? `${assigned}=${word.endsWith("=") ? "" : EXPANSION}` : word;
}
