// A sub-template has fixed registers, so a call saves them in a frame: the caller may be the same sub-template.

import { allocate, releaseArena } from "../base/arena.ts";
import { Cell } from "../base/cell.ts";
import { fail, spend } from "../base/evaluation.ts";
import { FailureCode } from "../shared/failures.ts";
import { CALL_DEPTH } from "../shared/steps.ts";
import { Instruction } from "./instruction.ts";

/** Its first register is its parameter. */
@unmanaged
class Routine {
  code: Instruction;
  registers: usize;
  registersSize: usize;
  steps: i32;
}

/** The saved registers follow it. */
@unmanaged
class Frame {
  caller: Frame;
  routine: Routine;
  resumeAt: Instruction;
}

let frame = changetype<Frame>(0);
let depth = 0;

export function resetCalls(): void {
  depth = 0;
}

/** Gives the instruction to go on with, as `leaveRoutine` does. */
export function enterRoutine(call: Instruction): Instruction {
  const routine = changetype<Routine>(call.c);
  if (++depth > CALL_DEPTH) fail(FailureCode.CallDepth);
  spend(routine.steps);
  const entered = changetype<Frame>(allocate(offsetof<Frame>() + routine.registersSize));
  entered.caller = frame;
  entered.routine = routine;
  entered.resumeAt = call.next;
  memory.copy(changetype<usize>(entered) + offsetof<Frame>(), routine.registers, routine.registersSize);
  frame = entered;
  store<Cell>(routine.registers, call.left);
  return routine.code;
}

export function leaveRoutine(): Instruction {
  const left = frame;
  memory.copy(left.routine.registers, changetype<usize>(left) + offsetof<Frame>(), left.routine.registersSize);
  frame = left.caller;
  depth--;
  releaseArena(changetype<usize>(left));
  return left.resumeAt;
}
