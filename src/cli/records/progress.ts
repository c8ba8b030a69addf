import type { Io } from "../io.ts";

const QUIET_MS = 1000;
const REFRESH_MS = 200;
const MEGABYTE = 1e6;
const ERASE_LINE = "\r\x1b[K";

/** One line on a terminal that says how far long work has got. Short work never shows it. */
export class Progress {
  readonly #started = performance.now();
  #due = this.#started + QUIET_MS;
  #bytes = 0;
  #isShown = false;

  constructor(
    readonly io: Io,
    readonly total: number | undefined,
  ) {}

  async advance(bytes: number): Promise<void> {
    this.#bytes += bytes;
    const now = performance.now();
    // Less than a megabyte is someone typing, whose line must not be drawn over.
    if (now < this.#due || this.#bytes < MEGABYTE || !this.io.stderr.isTerminal || this.io.env.TERM === "dumb") return;
    this.#due = now + REFRESH_MS;
    this.#isShown = true;
    const megabytes = this.#bytes / MEGABYTE;
    const share = this.total ? ` (${Math.floor((100 * this.#bytes) / this.total)}%)` : "";
    const rate = (1000 * megabytes) / (now - this.#started);
    await this.io.stderr.write(`${ERASE_LINE}${megabytes.toFixed(0)} MB read${share}, ${rate.toFixed(0)} MB/s`);
  }

  async clear(): Promise<void> {
    if (this.#isShown) await this.io.stderr.write(ERASE_LINE);
    this.#isShown = false;
  }
}
