// The JSON text of one call, and the scanning of its records. Memory is laid out anew for each call: input, output, then
// the arena. Scanning knows nothing of what will run on a record, and nothing that runs on it changes its values.

import { resetArena, SLACK } from "./base/arena.ts";
import { Byte, byteAt } from "./base/bytes.ts";
import { Cell, NONE } from "./base/cell.ts";
import { Evaluation, noteFailure, ProgramHead } from "./base/evaluation.ts";
import { openOutput } from "./base/output.ts";
import { objectAround } from "./json/members.ts";
import { refuseJson, Scanner, scan, skipSpace } from "./json/scanner.ts";
import { markStops, mostValues } from "./json/stops.ts";
import { firstBadUtf8 } from "./json/utf8.ts";
import { forgetVerdicts } from "./schema/memo.ts";
import { Spelling } from "./schema/spelling.ts";
import { FailureCode } from "./shared/failures.ts";
import { JsonFault } from "./shared/json-faults.ts";
import { Kind } from "./shared/layout.ts";

const OUTPUT_CAPACITY: usize = 512 * 1024;

export class JsonInput {
  static start: usize = 0;
  static end: usize = 0;
  /** Where the record that is being read starts. */
  static record: usize = 0;
  /** The line feed or `end` that follows that record. It is 0 until the record has been scanned. */
  static recordEnd: usize = 0;
  /** The lines before that record. */
  static lines: i32 = 0;
}

/** Has the limits, and the name of the record. */
let settings = changetype<ProgramHead>(0);
/** The first address from `JsonInput.record` on that is known not to be UTF-8. */
let badUtf8: usize = 0;
let stops: usize = 0;
let maxValues: u32 = 0;

export function openInput(program: ProgramHead, start: usize, end: usize, inLines: bool): void {
  Evaluation.program = settings = program;
  Evaluation.instruction = 0;
  JsonInput.start = JsonInput.record = start;
  JsonInput.end = end;
  JsonInput.lines = 0;
  // Zeros on both sides end the scan and the UTF-8 check, and hide whatever an earlier call left there.
  store<u32>(start - 4, 0);
  for (let at = end; at < end + 64; at += 16) v128.store(at, i32x4.splat(0));
  Scanner.inLines = inLines;
  badUtf8 = firstBadUtf8(start, end);
  resetArena((end + SLACK) & ~7);
  stops = markStops(start, end);
  maxValues = min(program.contextValues, mostValues(start, end));
  openOutput(OUTPUT_CAPACITY);
}

/** The context that the record at `JsonInput.record` makes. Nothing if it makes none, which is noted as the failure. */
export function scanRecord(): Cell {
  Evaluation.program = settings;
  Evaluation.instruction = 0;
  // Reading the record is bounded by its length, and costs no steps.
  Evaluation.steps = i64.MAX_VALUE;
  JsonInput.recordEnd = 0;
  Scanner.start = JsonInput.record;
  if (badUtf8 < JsonInput.record) {
    // The check looks back into the line before, which is done with and may end in half a character.
    store<u32>(JsonInput.record - 4, 0);
    badUtf8 = firstBadUtf8(JsonInput.record, JsonInput.end);
  }
  const record = scan(JsonInput.record, stops, settings.dataDepth, maxValues);
  const after = skipSpace(Scanner.end);
  if (after >= badUtf8) refuseJson(JsonFault.NotUtf8, badUtf8);
  if (after !== JsonInput.end && byteAt(after) !== Byte.LineFeed) refuseJson(JsonFault.TrailingText, after);
  if (!Scanner.isSound) return NONE;
  JsonInput.recordEnd = after;
  forgetVerdicts();
  Spelling.hasLooseInteger = false;
  if (settings.recordName !== 0) return objectAround(changetype<Cell>(settings.recordName), record);
  if (record.kind === Kind.Object) return record;
  noteFailure(FailureCode.ContextNotObject, record.header);
  return NONE;
}

/** For a record whose scan failed. */
export function findRecordEnd(): void {
  let at = JsonInput.record;
  let lineFeeds = 0;
  for (; lineFeeds === 0 && at < JsonInput.end; at += 16) {
    lineFeeds = i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(i8(Byte.LineFeed))));
  }
  JsonInput.recordEnd = lineFeeds === 0 || !Scanner.inLines ? JsonInput.end : at - 16 + ctz(lineFeeds);
}

/** The end of the record's text, before a carriage return. */
export function recordTextEnd(): usize {
  return JsonInput.recordEnd - usize(byteAt(JsonInput.recordEnd - 1) === Byte.Return);
}
