import { printable } from "../../source/format.ts";

/** The brackets that Mermaid draws each kind of box from. */
const SHAPES = { action: ["[", "]"], decision: ["{{", "}}"], call: ["[[", "]]"], terminal: ["([", "])"] } as const;
export type BoxShape = keyof typeof SHAPES;

/**
 * Whatever Mermaid could take for its own syntax, Markdown, HTML or maths. That is all but letters, digits and some
 * punctuation; a list marker at the start; `_` at the edge of a word; and what completes `www.` or `direction LR`.
 */
const SPECIAL =
  /[^\p{L}\p{N} ().,!=?+'/_-]|^[-+]|(?<=^\d+)[.)]|(?<![a-z\d])_|_(?![a-z\d])|(?<=www)\.|(?<=direction) /giu;

/** Writes a flowchart. Boxes are known to Mermaid by numbers, so a definition's text stands only in quoted labels. */
export class Flowchart {
  readonly #lines = ["flowchart TD"];
  #boxes = 0;
  #indent = "  ";

  /** Draws a box with one line of text for each string, and gives its name. */
  box(shape: BoxShape, ...lines: readonly (string | undefined)[]): string {
    const name = `n${this.#boxes++}`;
    this.#lines.push(`${this.#indent}${name}${SHAPES[shape].join(quoted(lines))}`);
    return name;
  }

  /** Draws a frame around the boxes that `draw` makes, and gives its name. */
  frame(title: string, draw: () => void): string {
    const [name, outer] = [`n${this.#boxes++}`, this.#indent];
    this.#lines.push(`${outer}subgraph ${name}[${quoted([title])}]`);
    this.#indent += "  ";
    draw();
    this.#indent = outer;
    this.#lines.push(`${outer}end`);
    return name;
  }

  arrow(from: string, to: string, label?: string, isDotted = false): void {
    const text = label === undefined ? "" : `|${quoted([label])}|`;
    this.#lines.push(`${this.#indent}${from} ${isDotted ? "-.->" : "-->"}${text} ${to}`);
  }

  toString(): string {
    return `${this.#lines.join("\n")}\n`;
  }
}

function quoted(lines: readonly (string | undefined)[]): string {
  const escaped = (line: string): string =>
    printable(line.trim().replace(/\s+/g, " ")).replace(SPECIAL, (special) => `#${special.codePointAt(0)};`);
  return `"${lines.flatMap((line) => (line ? escaped(line) : [])).join("<br>") || " "}"`;
}
