// Reads a command one character at a time, as bash and dash do, and says how they would take a value printed there.

import type { Span } from "../../../../source/span.ts";
import {
  ARITHMETIC_TEST,
  assignedBy,
  COMPOUND_CLOSERS,
  COMPOUND_OPENERS,
  commandStoredBy,
  ECHOING_VARIABLES,
  EXPANSION,
  essenceOf,
  isCommandName,
  type Misreading,
  misreading,
  type Role,
  roleAfter,
  runsInput,
  VALUE,
} from "./commands.ts";

/** What holds for a whole command, whichever arms of its template run. */
export interface Script {
  /** The variables that may hold an action's value, with that action. `@` is any positional parameter. */
  readonly holders: Map<string, Span>;
  /** The variables whose assigned value the shell evaluates. */
  readonly evaluated: Set<string>;
  readonly functions: Set<string>;
  /** The variables that may hold the name of a command such as `eval`, with that name. */
  readonly commands: Map<string, string>;
  report(action: Span, misreading: Misreading, variable?: string): void;
}

/** A value in the command: an action, or a variable that was given the action's value. */
interface ValueUse {
  readonly action: Span;
  readonly variable?: string;
}

type Nesting = "commands" | "comment" | "single" | "ansi" | "double" | "backticks" | "arithmetic" | "parameter";

/** One level of nesting. Past `closer`, only `commands` uses the fields, but a `parameter` keeps its text in `word`. */
interface Frame {
  nesting: Nesting;
  closer: string;
  role: Role;
  /** Without its quotes. Undefined between words. */
  word?: string;
  /** The operator before the word, if the word is the target of a redirection. */
  redirection?: string;
  /** The variable that takes the words of a `storedList`. */
  target?: string;
  /** The name of the command, once it has been read. */
  command?: string;
  comparesNumbers?: boolean;
  /** A value in this command, one in its standard input, and one in any command so far. */
  own?: ValueUse;
  piped?: ValueUse;
  earlier?: ValueUse;
  /** Whether `piped` reaches the later commands too. */
  sharesInput?: boolean;
}

const MAX_NESTING = 32;
const WORD_LENGTH = 200;
/** A word that is code is kept for longer, since it is read again. */
const CODE_LENGTH = 2000;
const NAME_CHARACTER = /\w/;
/** In `${…}`, an indirection, a subscript or an offset, which are all evaluated. */
const EVALUATED_PARAMETER = /^(?:!|#?\w+(?:\[|:[^-=+?]))/;
const ENCLOSURES: Partial<Record<Nesting, Misreading>> = {
  comment: "quotes",
  single: "quotes",
  ansi: "quotes",
  double: "quotes",
  backticks: "backticks",
  parameter: "expansion",
};

export class ShellReader {
  readonly #script: Script;
  /** Empty once the text has something that the shells read differently, or that is not followed here. */
  #frames: Frame[] = [{ nesting: "commands", closer: "", role: "name" }];
  /** Characters whose meaning depends on the next: `\`, `$`, `$(`, `(`, `&` or `|`. */
  #pending = "";
  /** The name being read, with `$` before it if it is expanded. */
  #name = "";

  constructor(script: Script) {
    this.#script = script;
  }

  /** Equal for two readers that would take the rest of the command alike. */
  get key(): string {
    const frames = this.#frames.map((frame) => ({
      ...frame,
      word: frame.nesting === "commands" && frame.word ? essenceOf(frame.role, frame.word) : frame.word,
      own: frame.own && true,
      piped: frame.piped && true,
      earlier: frame.earlier && true,
    }));
    return JSON.stringify([frames, this.#pending, this.#name]);
  }

  copy(): ShellReader {
    const copy = new ShellReader(this.#script);
    copy.#frames = this.#frames.map((frame) => ({ ...frame }));
    copy.#pending = this.#pending;
    copy.#name = this.#name;
    return copy;
  }

  /** No value after this can be shown to be safe. */
  giveUp(): this {
    this.#frames = [];
    this.#pending = "";
    this.#name = "";
    return this;
  }

  text(text: string): this {
    for (let at = 0; at < text.length && this.#frames.length > 0; at++) this.#read(text[at]);
    return this;
  }

  /** Takes the output of an action that ends in `shellQuote`. */
  value(action: Span): this {
    if (this.#pending === "$" || this.#pending === "\\") this.#script.report(action, "expansion");
    // An empty pair of quotes ends whatever was pending, as the value's own quotes do.
    else if (this.#frames.length > 0) this.text(this.#top.nesting === "commands" ? "''" : " ");
    const enclosures = this.#frames.flatMap(({ nesting }) => ENCLOSURES[nesting] ?? []);
    if (this.#frames.length === 0) this.#script.report(action, "unknown");
    else if (enclosures.length > 0) this.#script.report(action, enclosures[0]);
    else this.#use({ action });
    return this;
  }

  get #top(): Frame {
    return this.#frames[this.#frames.length - 1];
  }

  #read(character: string): void {
    const pending = this.#pending;
    this.#pending = "";
    if (pending !== "" && this.#completes(pending, character)) return;
    if (this.#name !== "" && character !== "\\" && !NAME_CHARACTER.test(character)) this.#endName();
    if (this.#frames.length === 0) return;
    const frame = this.#top;
    if (frame.nesting === "comment") {
      if (character === "\n") this.#close().#read(character);
    } else if (frame.nesting === "single") {
      if (character === "'") this.#close();
      else this.#append(character);
    } else if (character === "\\") this.#pending = character;
    else if (character === frame.closer && frame.role !== "condition") this.#close();
    else if (frame.nesting === "ansi") this.#append(character);
    else if (frame.nesting === "backticks") this.#append(character);
    else this.#readExpanding(frame, character);
  }

  /** Reads in a place where the shell expands `$` and backticks. */
  #readExpanding(frame: Frame, character: string): void {
    const isQuoted = this.#frames.some(({ nesting }) => nesting === "double");
    if (NAME_CHARACTER.test(character)) {
      // Arithmetic reads a variable by its bare name.
      if (this.#name !== "" || this.#isArithmetic()) this.#name += character;
      if (!this.#name.startsWith("$") || frame.nesting === "parameter") this.#append(character);
    } else if (character === "$") this.#pending = character;
    else if (character === "`") this.#expand("backticks", "`");
    else if (frame.nesting === "double") this.#append(character);
    else if (character === '"') this.#append("").#open("double", '"');
    else if (character === "'" && (frame.nesting === "commands" || !isQuoted)) this.#append("").#open("single", "'");
    else if (character === "'") this.giveUp();
    else if (frame.nesting === "commands") this.#readCommands(frame, character);
    else if (frame.nesting === "arithmetic" && "([".includes(character)) this.#open("arithmetic", closerOf(character));
    else if (frame.nesting === "parameter" && frame.word === undefined && /[\s|]/.test(character)) this.giveUp();
    else this.#append(character);
  }

  #readCommands(frame: Frame, character: string): void {
    const { word, role } = frame;
    const mayAssign = role === "name" || role === "declaration" || frame.target === "";
    if (character === "#" && word === undefined) this.#open("comment", "");
    else if (character === "[" && mayAssign && /^\w*$/.test(word ?? "") && (word || frame.target === "")) {
      this.#expand("arithmetic", "]");
    } else if (character === "(" && word !== undefined && assignedBy(word)) {
      // The elements of an array, which go to the variable that the word around them assigns to.
      Object.assign(this.#open("commands", ")").#top, { role: "storedList", target: "" });
    } else if (" \t\n;&|()<>".includes(character)) {
      this.#endWord(frame);
      if (this.#frames.length > 0) this.#readOperator(frame, character);
    } else this.#append(character);
  }

  #readOperator(frame: Frame, character: string): void {
    if (character === " " || character === "\t") return;
    if (character === frame.closer && frame.role !== "condition") this.#close();
    else if (frame.role === "condition" && character !== ";") return;
    else if (character === "<" && frame.redirection === "<") this.giveUp();
    else if ("<>".includes(character) || (frame.redirection && "&|".includes(character))) {
      frame.redirection = (frame.redirection ?? "") + character;
    } else if ("(&|".includes(character)) this.#pending = character;
    else if (character !== "\n" || !continuesOnNextLine(frame)) this.#endCommand(frame, false);
  }

  /** Whether the character makes one token with those that were pending. If not, this gives those their own meaning. */
  #completes(pending: string, character: string): boolean {
    const frame = this.#top;
    switch (pending) {
      case "\\":
        // In $'…', bash takes \' for a quote that does not close, and dash for one that does.
        if (frame.nesting === "ansi" && character === "'") this.giveUp();
        else if (character !== "\n") this.#endName().#append(character);
        return true;
      case "$":
        return this.#afterDollar(frame, character);
      case "$(":
      case "(":
        if (pending === "$(" || frame.redirection) this.#append(EXPANSION);
        else {
          // After a name, a parenthesis defines a function.
          if (frame.command && frame.role !== "name") this.#script.functions.add(frame.command);
          frame.role = "name";
        }
        if (character === "(") this.#open("arithmetic", ")").#open("arithmetic", ")");
        else this.#open("commands", ")");
        // What the command writes to >( ) is the input of the commands inside.
        if (frame.redirection?.endsWith(">") && this.#frames.length > 0) this.#top.piped ??= frame.own;
        return character === "(";
      default:
        if (pending === "&" && character === ">") return false;
        this.#endCommand(frame, pending === "|" && character !== "|");
        return character === "|" || character === "&";
    }
  }

  #afterDollar(frame: Frame, character: string): boolean {
    if (character === "(") this.#pending = "$(";
    else if (character === "{") this.#append("").#open("parameter", "}").#name = "$";
    else if (character === "[") this.#expand("arithmetic", "]");
    else if (character === "'" && frame.nesting === "commands") this.#append("").#open("ansi", "'");
    // A line continuation after $ can join it to anything.
    else if (character === "\\" && frame.nesting === "commands") this.giveUp();
    else if (/[\w@*]/.test(character)) this.#name = `$${character}`;
    else {
      this.#append(EXPANSION);
      return "$#?!-".includes(character);
    }
    return true;
  }

  #isArithmetic(): boolean {
    return this.#frames.some(
      ({ nesting, role, word = "" }) =>
        nesting === "arithmetic" ||
        role === "arithmetic" ||
        role === "typedDeclaration" ||
        role === "condition" ||
        (role === "name" && this.#script.evaluated.has(assignedBy(word) ?? "")) ||
        (nesting === "parameter" && EVALUATED_PARAMETER.test(word)),
    );
  }

  #endName(): this {
    const isExpanded = this.#name.startsWith("$");
    const name = this.#name.slice(isExpanded ? 1 : 0).replace(/^[1-9@*].*/, "@");
    this.#name = "";
    const action = this.#script.holders.get(name);
    const echoed = ECHOING_VARIABLES.includes(name) && this.#earlier();
    if (action) this.#use({ action, variable: name });
    else if (echoed) this.#use({ action: echoed.action, variable: name });
    else if (isExpanded && name !== "") this.#commands().word = this.#wordAfter(name);
    return this;
  }

  #wordAfter(variable: string): string {
    const stored = ["SHELL", "BASH", "0"].includes(variable) ? "sh" : this.#script.commands.get(variable);
    return (this.#commands().word ?? "") + (stored ?? EXPANSION);
  }

  /** A value in `$( )` may become a part of each word around it, so every level must be able to take it. */
  #use(use: ValueUse, frames = this.#frames): void {
    const { holders, evaluated, functions } = this.#script;
    const refuse = (how: Misreading): void => this.#script.report(use.action, how, use.variable);
    const store = (name: string): void => {
      if (evaluated.has(name)) refuse("arithmetic");
      else if (!holders.has(name)) holders.set(name, use.action);
    };
    for (const frame of frames.toReversed()) {
      const { nesting, role, word = "", redirection } = frame;
      if (nesting === "arithmetic" || (nesting === "parameter" && EVALUATED_PARAMETER.test(word))) refuse("arithmetic");
      const defaulted = nesting === "parameter" && /^(\w+):?=/.exec(word)?.[1];
      if (defaulted) store(defaulted);
      if (nesting !== "commands") continue;
      frame.own ??= use;
      // A subshell is no part of a word.
      if (frame.word === undefined && frame !== this.#commands()) continue;
      const how = redirection ? (redirection === ">&" ? "descriptor" : undefined) : misreading(role, word);
      const assigned = role === "name" || role === "declaration" ? assignedBy(word) : undefined;
      if (how) refuse(how);
      else if (redirection) frame.piped ??= frame === this.#commands() ? undefined : use;
      else if (assigned) store(assigned);
      else if (role === "storedList" && frame.target !== "") store(frame.target ?? "@");
      else if (functions.has(frame.command ?? "")) store("@");
      if (word.length < WORD_LENGTH) frame.word = (word === EXPANSION ? "" : word) + VALUE;
    }
  }

  #endWord(frame: Frame): void {
    const { word, role, piped } = frame;
    if (word === undefined) return;
    frame.word = undefined;
    if (frame.redirection) {
      frame.redirection = undefined;
      return;
    }
    const { holders, evaluated, functions } = this.#script;
    // The `)` of a case's pattern would seem to close the parenthesis around it.
    if (word === "case" && frame.closer !== "") this.giveUp();
    if (role === "name" && COMPOUND_OPENERS.includes(word) && piped) frame.sharesInput = true;
    if (role === "name" && COMPOUND_CLOSERS.includes(word)) frame.own ??= frame.earlier;
    const assigned = role === "name" || role === "declaration" ? assignedBy(word) : undefined;
    const stored = assigned && commandStoredBy(word);
    if (assigned && stored) this.#script.commands.set(assigned, stored);
    if (role === "functionName") functions.add(word);
    if (role === "loopVariable") frame.target = word;
    if (role === "typedDeclaration") evaluated.add(assignedBy(word) ?? word);
    if (role === "readTarget" && piped && !holders.has(word)) holders.set(word, piped.action);
    if (role === "condition" && ARITHMETIC_TEST.test(word)) frame.comparesNumbers = true;
    if (frame.comparesNumbers && frame.own) this.#script.report(frame.own.action, "arithmetic", frame.own.variable);
    if (role === "loopIn" && word !== "in") this.#loopOverParameters(frame);
    if (role === "code") this.#readAgain(word);
    // A function may print any value that stands before its call.
    const printed = role === "name" && functions.has(word) && this.#earlier();
    if (printed) {
      frame.own ??= printed;
      this.#use(printed, this.#frames.slice(0, -1));
    }
    frame.role = roleAfter(role, word, frame.command);
    if (role === "name" && isCommandName(word)) frame.command = word.slice(word.lastIndexOf("/") + 1);
  }

  #loopOverParameters({ target = "" }: Frame): void {
    const { holders } = this.#script;
    const action = holders.get("@");
    if (action && !holders.has(target)) holders.set(target, action);
  }

  /** Follows the variables into code that the shell reads later. Gives a value that the code may print. */
  #readAgain(code: string): ValueUse | undefined {
    const [first] = this.#script.holders;
    if (!first) return undefined;
    if (code.length >= CODE_LENGTH) this.#script.report(first[1], "code", first[0]);
    return new ShellReader(this.#script).text(`${code}\n`).#frames.at(0)?.earlier;
  }

  #endCommand(frame: Frame, isPiped: boolean): void {
    const { role, own, piped, earlier, sharesInput, nesting, closer } = frame;
    if (piped && runsInput(role, frame.command)) this.#script.report(piped.action, "code", piped.variable);
    if (role === "loopIn") this.#loopOverParameters(frame);
    const next: Frame = { nesting, closer, role: "name", earlier: earlier ?? own, sharesInput };
    if (isPiped || sharesInput) next.piped = isPiped ? (own ?? piped) : piped;
    this.#frames[this.#frames.length - 1] = next;
  }

  #earlier(): ValueUse | undefined {
    return this.#frames.find(({ earlier }) => earlier)?.earlier;
  }

  #commands(): Frame {
    return this.#frames.findLast(({ nesting }) => nesting === "commands") ?? this.#top;
  }

  #append(text: string): this {
    const frame = this.#frames.findLast(
      ({ nesting }) => nesting !== "double" && nesting !== "single" && nesting !== "ansi",
    );
    const longest = frame?.role === "code" || frame?.nesting === "backticks" ? CODE_LENGTH : WORD_LENGTH;
    if (frame && (frame.word?.length ?? 0) < longest) frame.word = (frame.word ?? "") + text;
    return this;
  }

  #expand(nesting: Nesting, closer: string): void {
    this.#append(EXPANSION).#open(nesting, closer);
  }

  #open(nesting: Nesting, closer: string): this {
    if (this.#frames.length === 0 || this.#frames.length >= MAX_NESTING) return this.giveUp();
    this.#frames.push({ nesting, closer, role: "name", piped: this.#top.piped });
    return this;
  }

  #close(): this {
    if (this.#top.nesting === "commands") this.#endWord(this.#top);
    if (this.#frames.length > 0 && this.#top.nesting === "commands") this.#endCommand(this.#top, false);
    const { nesting, word = "" } = this.#frames.pop() ?? {};
    const printed = nesting === "backticks" && this.#readAgain(word);
    if (printed) this.#use(printed);
    // ${name@P} expands the value as a prompt, which runs the commands in it.
    const prompt = nesting === "parameter" && word.endsWith("@P") ? word.slice(0, -2) : "";
    const action = this.#script.holders.get(prompt);
    if (action) this.#script.report(action, "code", prompt);
    return this;
  }
}

/** Inside an array's parentheses, or right after a pipe. */
function continuesOnNextLine({ target, command, own, piped }: Frame): boolean {
  return target === "" || (command === undefined && piped !== undefined && own === undefined);
}

function closerOf(opener: string): string {
  return opener === "(" ? ")" : "]";
}
