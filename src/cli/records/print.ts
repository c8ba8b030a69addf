import { availableParallelism } from "node:os";
import type { Diagnostic } from "../../source/diagnostic.ts";
import { SlotwiseError } from "../../source/error.ts";
import { formatDiagnostic, printable } from "../../source/format.ts";
import { quote } from "../../source/names.ts";
import { decodeUtf8 } from "../../source/utf8.ts";
import { readJson } from "../../value/json-reader.ts";
import { Exit } from "../exit.ts";
import { type InputFile, isArchiveName } from "../files.ts";
import { isSameFile, type ReadBytes } from "../io.ts";
import { count } from "../messages.ts";
import type { Session } from "../session.ts";
import { painter, printNote, printResult } from "../terminal.ts";
import { type BadRecord, type Chunk, eventsOf, type PrintEvent, printEvents, type RecordWork } from "./batch.ts";
import { Byte } from "./bytes.ts";
import { FailedRules } from "./failed-rules.ts";
import { inputIsOutput, needsRejects, notNdjson } from "./messages.ts";
import { type RecordCall, type RecordFlags, type RecordProgram, recordWork } from "./options.ts";
import { Progress } from "./progress.ts";
import { Rejects } from "./rejects.ts";
import { Splitter, withLineBreaks } from "./splitter.ts";
import type { Threads } from "./threads.ts";

/** Small enough to stay in the processor's cache between the read and the scan. */
const CHUNK = 128 * 1024;
/** About what one thread evaluates in the time that another takes to start. */
const BYTES_PER_THREAD = 32e6;
/** One thread reads and prints for all, and cannot keep more than this many busy. */
const MOST_THREADS = 8;
/** About how much JSON grows when it is unpacked. */
const PACKING = 8;

/** Streams the records of some files, or else of standard input, through a program in constant memory. */
export async function printRecords(
  session: Session,
  program: RecordProgram,
  named: readonly string[],
  call: RecordCall,
): Promise<Exit> {
  const { io, files } = session;
  const { flags } = call;
  if (flags.overwrite && flags.rejects === undefined) throw needsRejects();
  const paths = named.length > 0 ? named : ["-"];
  const inputs = paths.map((path) => ({ path, stats: files.statsOf(path) }));
  const looped = inputs.find(({ stats }) => stats?.isFile() && isSameFile(stats, io.stdout.stats));
  if (looped) throw inputIsOutput(files.nameOf(looped.path));
  const sizes = inputs.map(({ path, stats }) => (stats?.size ?? 0) * (isArchiveName(path) ? PACKING : 1));
  const size = sizes.reduce((total, one) => total + one, 0);
  const jobs = flags.jobs ?? Math.min(availableParallelism(), MOST_THREADS, 1 + Math.floor(size / BYTES_PER_THREAD));

  const work = recordWork(program, flags);
  const rejects = flags.rejects === undefined ? undefined : new Rejects(files, flags.rejects, paths, flags.overwrite);
  const threads = jobs > 1 ? new (await import("./threads.ts")).Threads(jobs, session, call, work) : undefined;
  const progress = new Progress(io, paths.some(isArchiveName) || flags.each ? undefined : size);
  const printer = new RecordPrinter(session, flags, { work, rejects, threads, progress });
  try {
    for (const path of paths) if (!(await files.reading(path, (input) => printer.print(input)))) break;
  } finally {
    await threads?.close();
    await printer.finish();
  }
  return printer.hasFailures ? Exit.badInput : Exit.fine;
}

interface PrinterParts {
  readonly work: RecordWork;
  readonly rejects: Rejects | undefined;
  readonly threads: Threads | undefined;
  readonly progress: Progress;
}

class RecordPrinter {
  #badRecords = 0;
  readonly #failedRules = new FailedRules();
  readonly #session: Session;
  readonly #parts: PrinterParts;
  readonly #isEach: boolean;
  readonly #goesOn: boolean;

  constructor(session: Session, flags: RecordFlags, parts: PrinterParts) {
    this.#session = session;
    this.#parts = parts;
    this.#isEach = flags.each ?? false;
    this.#goesOn = Boolean(flags.keepGoing || parts.rejects);
  }

  get hasFailures(): boolean {
    return this.#badRecords > 0 || this.#failedRules.size > 0;
  }

  /** False once there is no reason to read on. */
  async print(input: InputFile): Promise<boolean> {
    const { work, threads, progress } = this.#parts;
    const reader = work.newReader();
    const splitter = this.#isEach ? new Splitter(input) : undefined;
    const { read } = splitter ?? input;
    const isReported = (rule: string): boolean => this.#failedRules.has(rule);
    for await (const chunk of threads ? threads.chunks(read) : chunksOf(read)) {
      if (!(await this.#drain(eventsOf(chunk, reader, work.style, isReported), input, splitter))) return false;
      splitter?.forgetBefore(reader.line);
      await progress.advance(chunk.length);
    }
    return this.#drain(printEvents(reader.end(), work.style, isReported), input, splitter);
  }

  async finish(): Promise<void> {
    const { rejects, progress } = this.#parts;
    await progress.clear();
    rejects?.close();
    if (this.#failedRules.size > 0) await this.#session.io.stderr.write(this.#failedRules.summary());
    if (this.#badRecords === 0 || !this.#goesOn) return;
    const saved = rejects ? ` and saved in ${printable(rejects.name)}` : "";
    await this.#session.io.stderr.write(
      `${count(this.#badRecords, this.#isEach ? "bad record" : "bad line")} left out${saved}\n`,
    );
  }

  async #drain(events: Iterable<PrintEvent>, input: InputFile, splitter: Splitter | undefined): Promise<boolean> {
    const { stdout } = this.#session.io;
    const { rejects, progress } = this.#parts;
    for (const event of events) {
      if (event.kind === "results") {
        if (stdout.isTerminal) await progress.clear();
        await printResult(stdout, event.bytes);
      } else if (event.kind === "ruleFailure") {
        const { rule, line, times, diagnostics } = event;
        if (!this.#failedRules.has(rule))
          await this.#report(`${placeOf(input, line, splitter)}, rule ${quote(rule)}`, diagnostics);
        this.#failedRules.add(rule, times);
      } else {
        const asWritten = (): Uint8Array => (splitter ? withLineBreaks(event.bytes) : event.bytes);
        if (event.kind === "skipped") rejects?.extend(asWritten());
        else {
          rejects?.add(asWritten());
          await this.#reportRecord(event, input, splitter);
          if (!this.#goesOn) return false;
        }
      }
      if (stdout.isClosed) return false;
    }
    return true;
  }

  async #reportRecord(record: BadRecord, input: InputFile, splitter: Splitter | undefined): Promise<void> {
    const { line, bytes } = record;
    this.#badRecords++;
    await this.#report(placeOf(input, line, splitter), splitter ? this.#placedInRecord(record) : record.diagnostics);
    const opensDocument = bytes[0] === Byte.OpenBracket || (bytes.length === 1 && bytes[0] === Byte.OpenBrace);
    if (opensDocument && line === 1 && !splitter) await printNote(this.#session.io, "warning", ...notNdjson());
  }

  async #report(place: string, diagnostics: readonly Diagnostic[]): Promise<void> {
    const { io } = this.#session;
    const paint = painter(io, io.stderr);
    const causes = diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, paint)).join("\n");
    await this.#parts.progress.clear();
    await io.stderr.write(`${paint("place", printable(place))}: ${causes}\n`);
  }

  /** The engine saw the record on one line, so a fault in its JSON is found again in the text as it was laid out. */
  #placedInRecord({ bytes, diagnostics }: BadRecord): readonly Diagnostic[] {
    try {
      if (diagnostics[0].code === "invalid_json") readJson(decodeUtf8(withLineBreaks(bytes)), this.#session.limits);
      return diagnostics;
    } catch (error) {
      if (!(error instanceof SlotwiseError)) throw error;
      return error.diagnostics.map((found) => ({
        ...found,
        message: found.message.replace(/column \d+/, "$& of the record"),
      }));
    }
  }
}

function placeOf({ name }: InputFile, line: number, splitter: Splitter | undefined): string {
  return splitter ? `${name}, line ${splitter.lineOf(line)}, record ${line}` : `${name}, line ${line}`;
}

async function* chunksOf(read: ReadBytes): AsyncGenerator<Chunk> {
  const buffer = new Uint8Array(CHUNK);
  for (let length = await read(buffer); length > 0; length = await read(buffer))
    yield { memory: buffer.buffer, length };
}
