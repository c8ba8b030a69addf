import { appendFileSync, closeSync, openSync, statSync } from "node:fs";
import { Failure } from "./failure.ts";
import type { Files } from "./files.ts";
import { fileFailure, rejectsIsInUse, rejectsToStdout } from "./messages.ts";

/** The file that keeps bad lines as they came, to be mended and run again. */
export class Rejects {
  readonly name: string;
  readonly #descriptor: number;
  // A line is ended only when the next starts, since the rest of an overlong one may yet come.
  #hasOpenLine = false;

  /** Every input must have been opened by now, or it could be overwritten. */
  constructor(files: Files, path: string) {
    if (path === "-") throw rejectsToStdout();
    this.name = files.nameOf(path);
    try {
      const existing = statSync(files.absolute(path), { throwIfNoEntry: false });
      if (existing && files.hasRead(existing)) throw rejectsIsInUse(this.name);
      this.#descriptor = openSync(files.absolute(path), "w");
    } catch (error) {
      throw error instanceof Failure ? error : fileFailure("write", this.name, error);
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
      throw fileFailure("write", this.name, error);
    }
  }

  close(): void {
    if (this.#hasOpenLine) this.extend("\n");
    closeSync(this.#descriptor);
  }
}
