import { fstatSync, readSync, type Stats, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { isatty } from "node:tty";

/** All that the command touches but files, so that a test can stand in for it. */
export interface Io {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdin: { readonly read: ReadBytes; readonly stats?: Stats };
  readonly stdout: Channel;
  readonly stderr: Channel;
}

/** Fills the start of `buffer` and gives the number of bytes, which is 0 only at the end. */
export type ReadBytes = (buffer: Uint8Array) => Promise<number>;

export interface Channel {
  readonly isTerminal: boolean;
  readonly stats?: Stats;
  /** Whoever was reading has gone, as `head` does. Later writes are dropped. */
  readonly isClosed: boolean;
  /** Settles once the data is out, so bytes may then be reused and a slow reader holds the writer back. */
  write(data: string | Uint8Array): Promise<void>;
}

const RETRY_MS = 5;

export function processIo(): Io {
  const stdout = channelOf(1, () => process.stdout);
  const stderr = channelOf(2, () => process.stderr);
  return {
    cwd: process.cwd(),
    env: process.env,
    stdin: { read: descriptorReader(0), stats: fstatSync(0) },
    stdout,
    // After `2>&1 | head`, a write to either stream tells that both are closed.
    stderr: stdout.stats?.isFIFO() && isSameFile(stdout.stats, stderr.stats) ? stdout : stderr,
  };
}

/** Under whatever names. Terminals and `/dev/null` hold nothing, so they do not count. Windows gives every pipe the inode 0. */
export function isSameFile(one: Stats, other: Stats | undefined): boolean {
  return !one.isCharacterDevice() && one.ino !== 0 && one.ino === other?.ino && one.dev === other.dev;
}

/** Not a stream, which would allocate a buffer for every chunk. */
export function descriptorReader(descriptor: number): ReadBytes {
  return async (buffer) => {
    for (;;) {
      try {
        return readSync(descriptor, buffer);
      } catch (error) {
        // Reading a pipe that another process left non-blocking fails with EAGAIN whenever the pipe is empty.
        if (systemCode(error) !== "EAGAIN") throw error;
        await setTimeout(RETRY_MS);
      }
    }
  };
}

/** The code, such as `ENOENT`, of an error that came from the operating system. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error && "code" in error ? String(error.code) : undefined;
}

function channelOf(descriptor: number, open: () => NodeJS.WriteStream): Channel {
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) return streamChannel(descriptor, stats, open);
  // Node's own stream for a file takes a write that was cut short, as on a full disk, for a whole one.
  return { isTerminal: false, isClosed: false, stats, write: async (data) => writeFileSync(descriptor, data) };
}

/** Node makes a standard stream when it is first named, which takes time that most runs can save on stderr. */
function streamChannel(descriptor: number, stats: Stats, open: () => NodeJS.WriteStream): Channel {
  let stream: NodeJS.WriteStream | undefined;
  const channel = {
    isTerminal: isatty(descriptor),
    isClosed: false,
    stats,
    write: (data: string | Uint8Array) =>
      new Promise<void>((resolve, reject) => {
        if (channel.isClosed) return resolve();
        // A failed write reports to its callback as well; without a listener it would also end the process.
        stream ??= open().on("error", () => {});
        stream.write(data, (error) => {
          channel.isClosed = Boolean(error);
          if (error && systemCode(error) !== "EPIPE" && systemCode(error) !== "ECONNRESET") reject(error);
          else resolve();
        });
      }),
  };
  return channel;
}
