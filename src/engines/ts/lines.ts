import { deferredError } from "../../source/deferred-error.ts";
import { SlotwiseError } from "../../source/error.ts";
import { decodeUtf8 } from "../../source/utf8.ts";
import { BatchBuilder } from "../batch.ts";
import type { LineRunner } from "../engine.ts";
import { firstLine, withoutBreak, withoutMark } from "../line-breaks.ts";

/** A record that is not blank, and where it lies in the batch. */
export interface RecordLine {
  readonly text: string;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

const BLANK = /^[ \t\r]*$/;

/** `runRecord` adds what comes of a record to the batch, or throws to reject it. */
export function eachLine(runRecord: (record: RecordLine, batch: BatchBuilder) => void): LineRunner {
  return (input, first) => {
    const batch = new BatchBuilder(input);
    let consumed = 0;
    let line = first;
    for (let goesOn = true; goesOn && consumed < input.length && !batch.isFull; line++) {
      const whole = firstLine(input.subarray(consumed));
      const unmarked = withoutMark(whole);
      const record = withoutBreak(unmarked);
      const start = consumed + whole.length - unmarked.length;
      const end = start + record.length;
      consumed += whole.length;
      try {
        const text = decodeUtf8(record);
        if (!BLANK.test(text)) runRecord({ text, line, start, end }, batch);
      } catch (error) {
        if (!(error instanceof SlotwiseError)) throw error;
        batch.reject(
          batch.copy(start, end),
          line,
          deferredError(
            () => error.diagnostics,
            line,
            () => error.code,
          ),
        );
        // The caller may want to stop at this record, and the next ones may each take as long as it did.
        goesOn = error.code !== "limit_exceeded";
      }
    }
    return batch.finish(consumed, line - first);
  };
}
