import { createGunzip } from "node:zlib";
import { CommandError } from "./exit.ts";
import type { ReadBytes } from "./io.ts";
import { badArchive } from "./messages.ts";

const INPUT_PIECE = 128 * 1024;
const OUTPUT_PIECE = 256 * 1024;
/** The checksum and length that end an archive. */
const TRAILER = 8;

/**
 * Unpacks only as fast as it is read. A stream pipeline would drop what it holds when it meets a fault; this gives all of
 * that first, and then throws.
 */
export function gunzipping<Result>(
  read: ReadBytes,
  name: string,
  use: (read: ReadBytes) => Promise<Result>,
): Promise<Result> {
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
      await write(input.subarray(0, trailer));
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
  return use(readUnpacked).finally(() => gunzip.destroy());
}
