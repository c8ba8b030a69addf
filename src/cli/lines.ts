import type { LineEvent, LineReader } from "../program/lines.ts";
import { formatDiagnostic, printable } from "../source/format.ts";
import { Exit } from "./exit.ts";
import type { InputFile } from "./files.ts";
import { type Io, isSameFile } from "./io.ts";
import { count, inputIsOutput, notNdjson } from "./messages.ts";
import { Progress } from "./progress.ts";
import { Rejects } from "./rejects.ts";
import type { ResultWriter } from "./result-writer.ts";
import type { Session } from "./session.ts";
import { painter, printNote } from "./terminal.ts";

/** Small enough to stay in the processor's cache between the read and the scan. */
const CHUNK = 128 * 1024;
const OPEN_BRACKET = 0x5b;
const OPEN_BRACE = 0x7b;

export interface LinesJob {
  readonly reader: LineReader;
  readonly write: ResultWriter;
  readonly keepGoing?: boolean;
  /** The path of the file for bad lines. */
  readonly rejects?: string;
  readonly overwrite?: boolean;
}

/** Streams NDJSON through a program, one reused buffer at a time. */
export function printLines({ io, files }: Session, path: string, job: LinesJob): Promise<Exit> {
  return files.reading(path, async (input) => {
    if (input.stats?.isFile() && isSameFile(input.stats, io.stdout.stats)) throw inputIsOutput(input.name);
    const rejects = job.rejects === undefined ? undefined : new Rejects(files, job.rejects, job.overwrite ?? false);
    try {
      return await new LinePrinter(io, input, job, rejects).print();
    } finally {
      rejects?.close();
    }
  });
}

class LinePrinter {
  readonly #progress: Progress;
  readonly #goesOn: boolean;
  #badLines = 0;

  constructor(
    readonly io: Io,
    readonly input: InputFile,
    readonly job: LinesJob,
    readonly rejects: Rejects | undefined,
  ) {
    this.#progress = new Progress(io, input.stats?.size);
    this.#goesOn = Boolean(job.keepGoing || rejects);
  }

  async print(): Promise<Exit> {
    const { reader } = this.job;
    // A Buffer finds a line feed much faster than a plain array does.
    const buffer = Buffer.alloc(CHUNK);
    try {
      for (let more = true; more; ) {
        const length = await this.input.read(buffer);
        more = (await this.#drain(length > 0 ? reader.push(buffer.subarray(0, length)) : reader.end())) && length > 0;
        await this.#progress.advance(length);
      }
    } finally {
      await this.#progress.clear();
    }
    if (this.#badLines === 0) return Exit.fine;
    const saved = this.rejects ? ` and saved in ${printable(this.rejects.name)}` : "";
    if (this.#goesOn) await this.io.stderr.write(`${count(this.#badLines, "bad line")} left out${saved}\n`);
    return Exit.badInput;
  }

  /** False once there is no reason to read on. */
  async #drain(events: Iterable<LineEvent>): Promise<boolean> {
    for (const event of events) {
      if (event.kind === "results") {
        if (this.io.stdout.isTerminal) await this.#progress.clear();
        await this.job.write(event.bytes);
      } else if (event.kind === "skipped") {
        this.rejects?.extend(event.bytes);
      } else {
        this.rejects?.add(event.bytes);
        await this.#report(event);
        if (!this.#goesOn) return false;
      }
      if (this.io.stdout.isClosed) return false;
    }
    return true;
  }

  async #report({ line, bytes, error }: LineEvent & { kind: "rejected" }): Promise<void> {
    this.#badLines++;
    const opensDocument = line === 1 && (bytes[0] === OPEN_BRACKET || (bytes.length === 1 && bytes[0] === OPEN_BRACE));
    const paint = painter(this.io, this.io.stderr);
    const place = paint("place", `${printable(this.input.name)}, line ${line}`);
    const causes = error.diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, paint)).join("\n");
    await this.#progress.clear();
    await this.io.stderr.write(`${place}: ${causes}\n`);
    if (opensDocument) await printNote(this.io, "warning", ...notNdjson());
  }
}
