import { closeSync, openSync, readSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { MAX_BYTES_PER_UNIT } from "../../assembly/shared/layout.ts";
import type { FileContent, FileSource } from "../workspace/file-source.ts";
import type { Session } from "./session.ts";

/** Room beyond the limit for a byte-order mark, and for a character that the read cuts in two. */
const SPARE_BYTES = 8;

/** The file system, as the place where project files and the files that directives name are looked for. */
export class Disk implements FileSource {
  /** A longer file is certainly over `limits.fileLength`. */
  readonly maxBytes: number;
  readonly #files: Session["files"];
  readonly #namesByRealPath = new Map<string, string>();

  constructor({ files, limits }: Session) {
    this.#files = files;
    this.maxBytes = limits.fileLength * MAX_BYTES_PER_UNIT + SPARE_BYTES;
  }

  /** A file has one name, the first by which it was asked for, however many links lead to it. */
  nameOf(path: string): string {
    const name = this.#files.nameOf(path);
    if (path === "-" || !this.#files.statsOf(path)) return name;
    const realPath = realpathSync(this.#files.absolute(path));
    if (!this.#namesByRealPath.has(realPath)) this.#namesByRealPath.set(realPath, name);
    return this.#namesByRealPath.get(realPath) ?? name;
  }

  resolve(folder: string, path: string): string {
    return this.nameOf(resolve(this.#files.absolute(folder), path));
  }

  parentOf(name: string): string | undefined {
    const absolute = this.#files.absolute(name);
    return dirname(absolute) === absolute ? undefined : this.#files.nameOf(dirname(absolute));
  }

  exists(name: string): boolean {
    return this.#files.statsOf(this.#files.absolute(name)) !== undefined;
  }

  /** Only a regular file is read, since a pipe or a device might never end. */
  read(name: string): FileContent | undefined {
    const path = this.#files.absolute(name);
    const stats = this.#files.statsOf(path);
    if (!stats?.isFile()) return undefined;
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, "r");
      const buffer = Buffer.alloc(Math.min(stats.size, this.maxBytes + 1));
      return this.asContent(buffer.subarray(0, readSync(descriptor, buffer)));
    } catch {
      return undefined;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** A file that is far too long comes cut short, and as text, so that it is refused for its length alone. */
  asContent(bytes: Buffer): string | Buffer {
    return bytes.length > this.maxBytes ? bytes.toString() : bytes;
  }
}
