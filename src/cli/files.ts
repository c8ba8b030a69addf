import { closeSync, fstatSync, openSync, type Stats } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { descriptorReader, type Io, type Reader } from "./io.ts";
import { fileFailure, stdinTwice } from "./messages.ts";

const PIECE = 64 * 1024;

/** An open file, or standard input. */
export interface Input {
  readonly name: string;
  readonly read: Reader;
  /** In bytes, for a file that has a size. */
  readonly size?: number;
  close(): void;
}

/** The files that one command reads. A path is relative to the current folder, and `-` is standard input. */
export class Files {
  readonly #opened = new Set<string>();
  #usedStdin = false;

  constructor(readonly io: Io) {}

  absolute(path: string): string {
    return resolve(this.io.cwd, path);
  }

  /** The name that messages use. */
  nameOf(path: string): string {
    return path === "-" ? "<stdin>" : relative(this.io.cwd, this.absolute(path)).replaceAll(sep, "/") || ".";
  }

  /** Whether this is a file that has been opened for reading, under whatever name. */
  hasRead(file: Stats): boolean {
    return this.#opened.has(identityOf(file));
  }

  open(path: string): Input {
    const name = this.nameOf(path);
    const explain = (error: unknown): never => {
      throw fileFailure("read", name, error);
    };
    if (path === "-") this.#claimStdin();
    try {
      const descriptor = path === "-" ? 0 : openSync(this.absolute(path), "r");
      const stats = fstatSync(descriptor);
      if (stats.isFile()) this.#opened.add(identityOf(stats));
      const read = path === "-" ? this.io.stdin : descriptorReader(descriptor);
      return {
        name,
        read: (buffer) => read(buffer).catch(explain),
        size: stats.isFile() ? stats.size : undefined,
        close: () => path !== "-" && closeSync(descriptor),
      };
    } catch (error) {
      return explain(error);
    }
  }

  /** The whole content, or a little more than `maxBytes` of it, which is enough to refuse it by. */
  async bytes(path: string, maxBytes: number): Promise<Buffer> {
    const input = this.open(path);
    try {
      const buffer = Buffer.allocUnsafe(PIECE);
      const pieces: Buffer[] = [];
      for (let total = 0, length = -1; length !== 0 && total <= maxBytes; total += length) {
        length = await input.read(buffer);
        pieces.push(Buffer.from(buffer.subarray(0, length)));
      }
      return Buffer.concat(pieces);
    } finally {
      input.close();
    }
  }

  #claimStdin(): void {
    if (this.#usedStdin) throw stdinTwice();
    this.#usedStdin = true;
  }
}

function identityOf({ dev, ino }: Stats): string {
  return `${dev} ${ino}`;
}
