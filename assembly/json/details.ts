// What a failure's message needs from the context: keys and positions, never values. It is left as a JSON list.

import { Byte } from "../base/bytes.ts";
import { Cell, NONE } from "../base/cell.ts";
import { Evaluation, report } from "../base/evaluation.ts";
import { beginText, Output, outputLength, writeByte } from "../base/output.ts";
import { writeShort } from "../decimal/print.ts";
import { Kind, Status } from "../shared/layout.ts";
import { membersOf } from "./members.ts";
import { writeKey } from "./writer.ts";

const REPORTED_KEYS = 1000;

function beginList(): void {
  beginText();
  writeByte(Byte.OpenBracket);
}

function separate(): void {
  if (outputLength() - Output.floor > 1) writeByte(Byte.Comma);
}

function endList(): void {
  writeByte(Byte.CloseBracket);
  report(Status.DetailStart, Output.start + Output.floor);
  report(Status.DetailLength, outputLength() - Output.floor);
}

export function reportKeys(value: Cell): void {
  if (!Evaluation.explains) return;
  beginList();
  if (value.kind === Kind.Object) {
    const members = membersOf(value);
    for (let position = 0; position < min(members.count, REPORTED_KEYS); position++) {
      if (members.at(position).hasTypedKey) continue;
      separate();
      writeKey(members.at(position));
    }
  }
  endList();
}

/** The steps from the context to a value, last first. Searching now spares every read from keeping its path. */
export function reportPath(target: Cell): void {
  if (!Evaluation.explains) return;
  beginList();
  writePath(load<Cell>(Evaluation.program.contextRegister), target);
  endList();
}

function writePath(from: Cell, target: Cell): bool {
  if (from === target) return true;
  if (!from.isContainer) return false;
  let member = from.last;
  while (member !== NONE && !writePath(member, target)) member = member.previous;
  if (member === NONE) return false;
  separate();
  if (from.kind === Kind.Object) {
    writeKey(member);
  } else {
    let position = 0;
    for (let earlier = member.previous; earlier !== NONE; earlier = earlier.previous) position++;
    writeShort(position, 0);
  }
  return true;
}
