import { createGunzip, type Gunzip } from "node:zlib";
import { CommandError } from "./exit.ts";
import type { ReadBytes } from "./io.ts";
import { badArchive } from "./messages.ts";

const INPUT_PIECE = 128 * 1024;
const OUTPUT_PIECE = 256 * 1024;
/** The checksum and length that end an archive. */
const TRAILER = 8;

/** Reads stored bytes again, which a file allows and a pipe does not. */
export type ReadAt = (buffer: Uint8Array, position: number) => number;

/**
 * Gives all that comes before a fault, and then throws. zlib drops the piece of output that it was making, so the archive
 * is then unpacked once more, a byte at a time from where that piece began.
 */
export function gunzipping<Result>(
  read: ReadBytes,
  readAt: ReadAt | undefined,
  name: string,
  use: (read: ReadBytes) => Promise<Result>,
): Promise<Result> {
  const first = unpack(read, name);
  let second: Unpacking | undefined;
  let given = 0;
  const readUnpacked: ReadBytes = async (buffer) => {
    if (second) return second.read(buffer);
    try {
      const length = await first.read(buffer);
      given += length;
      return length;
    } catch (error) {
      if (!readAt || Object(first.gunzip.errored).code !== "Z_DATA_ERROR") throw error;
      second = unpack(slowingAt(first.gunzip.bytesWritten, readAt), name);
      for (let skipped = -1; given > 0 && skipped !== 0; given -= skipped) {
        skipped = await second.read(buffer.subarray(0, given));
      }
      return second.read(buffer);
    }
  };
  return use(readUnpacked).finally(() => {
    first.gunzip.destroy();
    second?.gunzip.destroy();
  });
}

function slowingAt(slowFrom: number, readAt: ReadAt): ReadBytes {
  let position = 0;
  return async (buffer) => {
    const length = readAt(buffer.subarray(0, Math.max(1, slowFrom - position)), position);
    position += length;
    return length;
  };
}

interface Unpacking {
  readonly read: ReadBytes;
  readonly gunzip: Gunzip;
}

/** Unpacks only as fast as it is read. A stream pipeline would drop all that it holds when it meets a fault. */
function unpack(read: ReadBytes, name: string): Unpacking {
  const gunzip = createGunzip({ chunkSize: OUTPUT_PIECE });
  let wake = (): void => {};
  let failure: unknown;
  let hasEnded = false;
  let piece: Buffer | null = null;

  const fail = (error: unknown): void => {
    failure ??= error instanceof CommandError ? error : badArchive(name, Object(error).code === "Z_BUF_ERROR");
    wake();
  };
  gunzip.on("readable", () => wake());
  gunzip.on("error", fail);

  async function feed(): Promise<void> {
    const input = Buffer.alloc(INPUT_PIECE);
    const write = (bytes: Uint8Array): Promise<unknown> =>
      new Promise((written, failed) => gunzip.write(bytes, (error) => (error ? failed(error) : written(undefined))));
    let total = 0;
    for (let length = await read(input); length > 0; length = await read(input)) {
      // zlib gives no output for a write that fails, so what may be the trailer goes in a write of its own.
      const trailer = Math.max(0, length - TRAILER);
      if (trailer > 0) await write(input.subarray(0, trailer));
      await write(input.subarray(trailer, length));
      total += length;
      // zlib stops without a word at a zero byte after the end, whatever follows it.
      if (gunzip.bytesWritten < total) throw badArchive(name, false);
    }
    if (total === 0) throw badArchive(name, true);
    await new Promise((ended) => gunzip.on("end", ended).end());
    hasEnded = true;
    wake();
  }
  feed().catch(fail);

  const readUnpacked: ReadBytes = async (buffer) => {
    while (!piece?.length) {
      piece = gunzip.read();
      if (piece) break;
      if (failure) throw failure;
      if (hasEnded) return 0;
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    const length = piece.copy(buffer);
    piece = piece.subarray(length);
    return length;
  };
  return { read: readUnpacked, gunzip };
}
