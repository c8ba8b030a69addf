import { Cell } from "../base/cell.ts";
import { writeBytes } from "../base/output.ts";
import { Guard } from "../schema/guard.ts";
import { Schema } from "../schema/schema.ts";
import { Op } from "../shared/opcodes.ts";
import { Arguments } from "./arguments.ts";
import { Loop } from "./loops.ts";

/**
 * Five words: an operation and up to four operands. A register operand is the register's address, and a constant is a
 * register that is never written. A result goes to the register in `a`, and a jump to the instruction in `d`.
 */
@unmanaged
export class Instruction {
  op: Op;
  a: usize;
  b: usize;
  c: usize;
  d: usize;

  @inline get next(): Instruction {
    return changetype<Instruction>(changetype<usize>(this) + offsetof<Instruction>());
  }

  @inline get target(): Instruction {
    return changetype<Instruction>(this.d);
  }

  @inline get result(): Cell {
    return load<Cell>(this.a);
  }

  @inline set result(value: Cell) {
    store<Cell>(this.a, value);
  }

  @inline get left(): Cell {
    return load<Cell>(this.b);
  }

  @inline get right(): Cell {
    return load<Cell>(this.c);
  }

  @inline get third(): Cell {
    return load<Cell>(this.d);
  }

  @inline get arguments(): Arguments {
    return changetype<Arguments>(this.b);
  }

  @inline get guard(): Guard {
    return changetype<Guard>(this.d);
  }

  @inline get loop(): Loop {
    return changetype<Loop>(this.c);
  }

  @inline get schema(): Schema {
    return changetype<Schema>(this.c);
  }

  @inline writeText(): void {
    writeBytes(this.c, this.d);
  }
}
