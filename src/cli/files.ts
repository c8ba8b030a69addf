import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { ReadAt } from "./gunzip.ts";
import { descriptorReader, type Io, isSameFile, type ReadBytes } from "./io.ts";
import { fileError, stdinTwice } from "./messages.ts";

const PIECE = 64 * 1024;

/** An open file, or standard input. */
export interface InputFile {
  readonly name: string;
  readonly read: ReadBytes;
  readonly stats?: Stats;
}

export function isArchiveName(path: string): boolean {
  return /\.gz$/i.test(path);
}

/** The files that one command reads. A path is relative to the current folder, and `-` is standard input. */
export class Files {
  readonly #opened: Stats[] = [];
  #usedStdin = false;

  constructor(
    readonly io: Io,
    /** What was read whole from standard input and pipes. A thread that builds the program again reads it from here. */
    readonly unrepeatable = new Map<string, Uint8Array>(),
  ) {}

  absolute(path: string): string {
    return resolve(this.io.cwd, path);
  }

  /** The name that messages use. */
  nameOf(path: string): string {
    return path === "-" ? "<stdin>" : relative(this.io.cwd, this.absolute(path)).replaceAll(sep, "/") || ".";
  }

  /** Whether this is a file that has been opened for reading, under whatever name. */
  hasRead(file: Stats): boolean {
    return this.#opened.some((opened) => isSameFile(opened, file));
  }

  /** Whether something is piped or redirected to standard input, and nothing has asked for it. */
  get hasUnreadStdin(): boolean {
    const { stats } = this.io.stdin;
    return !this.#usedStdin && stats !== undefined && (stats.isFIFO() || stats.isSocket() || stats.isFile());
  }

  /** Nothing for a file that cannot be looked at: opening it will say why. */
  statsOf(path: string): Stats | undefined {
    try {
      return path === "-" ? this.io.stdin.stats : statSync(this.absolute(path));
    } catch {
      return undefined;
    }
  }

  /** Keeps a file open for as long as `use` takes. One whose name ends in `.gz` is unpacked. */
  async reading<Result>(path: string, use: (input: InputFile) => Promise<Result>): Promise<Result> {
    const name = this.nameOf(path);
    const explain = (error: unknown): never => {
      throw fileError("read", name, error);
    };
    const start = async ({ read, stats }: Io["stdin"], readAt?: ReadAt): Promise<Result> => {
      if (stats) this.#opened.push(stats);
      const readStored: ReadBytes = (buffer) => read(buffer).catch(explain);
      if (!isArchiveName(path)) return use({ name, stats, read: readStored });
      const { gunzipping } = await import("./gunzip.ts");
      return gunzipping(readStored, stats?.isFile() ? readAt : undefined, name, (unpacked) =>
        use({ name, stats, read: unpacked }),
      );
    };
    if (path === "-") {
      if (this.#usedStdin) throw stdinTwice();
      this.#usedStdin = true;
      return start(this.io.stdin);
    }
    let descriptor: number;
    try {
      descriptor = openSync(this.absolute(path), "r");
    } catch (error) {
      return explain(error);
    }
    try {
      const readAt: ReadAt = (buffer, position) => readSync(descriptor, buffer, { position });
      return await start({ read: descriptorReader(descriptor), stats: fstatSync(descriptor) }, readAt);
    } finally {
      closeSync(descriptor);
    }
  }

  /** The whole content, or a little more than `maxBytes` of it, which is enough to refuse it by. */
  async bytes(path: string, maxBytes: number): Promise<Buffer> {
    const kept = this.#usedStdin && path === "-" ? undefined : this.unrepeatable.get(path);
    if (kept) return Buffer.from(kept);
    return this.reading(path, async (input) => {
      const buffer = Buffer.allocUnsafe(PIECE);
      const pieces: Buffer[] = [];
      for (let total = 0, length = -1; length !== 0 && total <= maxBytes; total += length) {
        length = await input.read(buffer);
        pieces.push(Buffer.from(buffer.subarray(0, length)));
      }
      const content = Buffer.concat(pieces);
      if (path === "-" || !input.stats?.isFile()) this.unrepeatable.set(path, content);
      return content;
    });
  }
}
