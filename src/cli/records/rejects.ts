import { appendFileSync, closeSync, openSync } from "node:fs";
import type { Files } from "../files.ts";
import { isSameFile } from "../io.ts";
import { fileError } from "../messages.ts";
import { rejectsHasContent, rejectsIsInUse, rejectsToStdout } from "./messages.ts";

/** The file that keeps bad lines as they came, to be mended and run again. */
export class Rejects {
  readonly name: string;
  readonly #descriptor: number;
  // A line is ended only when the next starts, since the rest of an overlong one may yet come.
  #hasOpenLine = false;

  /** Every other file that the command reads must have been opened by now, or it could be overwritten. */
  constructor(files: Files, path: string, inputs: readonly string[], mayOverwrite = false) {
    if (path === "-") throw rejectsToStdout();
    this.name = files.nameOf(path);
    const existing = files.statsOf(path);
    const isInput = (input: string): boolean =>
      existing ? isSameFile(existing, files.statsOf(input)) : files.nameOf(input) === this.name;
    if (inputs.some(isInput)) throw rejectsIsInUse(this.name, "reads");
    if (existing) {
      const { stdout, stderr } = files.io;
      if (files.hasRead(existing)) throw rejectsIsInUse(this.name, "reads");
      const isLog = existing.isFile() && isSameFile(existing, stderr.stats);
      if (isLog || isSameFile(existing, stdout.stats)) throw rejectsIsInUse(this.name, "prints to");
      if (existing.isFile() && existing.size > 0 && !mayOverwrite) throw rejectsHasContent(this.name);
    }
    try {
      this.#descriptor = openSync(files.absolute(path), "w");
    } catch (error) {
      throw fileError("write", this.name, error);
    }
  }

  add(line: Uint8Array): void {
    if (this.#hasOpenLine) this.extend("\n");
    this.#hasOpenLine = true;
    this.extend(line);
  }

  extend(rest: Uint8Array | string): void {
    try {
      appendFileSync(this.#descriptor, rest);
    } catch (error) {
      throw fileError("write", this.name, error);
    }
  }

  close(): void {
    if (this.#hasOpenLine) this.extend("\n");
    closeSync(this.#descriptor);
  }
}
