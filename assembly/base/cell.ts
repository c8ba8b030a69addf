import { EXPONENT_SHIFT, FLAGS_SHIFT, Flag, Kind } from "../shared/layout.ts";
import { allocate } from "./arena.ts";

/**
 * A value: on the tape, in the arena or among a program's constants. Only a member of an object has the last two
 * fields. The members of a container are linked from last to first, so a search finds the last of two equal keys.
 */
@unmanaged
export class Cell {
  kind: u8;
  flags: u8;
  /** Of a short decimal. An object counts its slow searches here. */
  exponent: i16;
  previous: Cell;
  /** Of the text; or the address of a container's last member, or of a long decimal's limbs. */
  start: usize;
  /** Of the text; or the address of a container's `Members`, once they are listed. */
  length: i32;
  key: usize;
  keyLength: i32;

  @inline get header(): i32 {
    return load<i32>(changetype<usize>(this));
  }

  @inline set header(header: i32) {
    store<i32>(changetype<usize>(this), header);
  }

  @inline get last(): Cell {
    return changetype<Cell>(this.start);
  }

  @inline get integer(): i64 {
    return load<i64>(changetype<usize>(this), offsetof<Cell>("start"));
  }

  @inline set integer(value: i64) {
    store<i64>(changetype<usize>(this), value, offsetof<Cell>("start"));
  }

  @inline get double(): f64 {
    return this.has(Flag.Literal) ? load<f64>(this.start) : reinterpret<f64>(this.integer);
  }

  @inline get written(): Cell {
    return load<Cell>(this.start, sizeof<f64>());
  }

  @inline has(flags: Flag): bool {
    return (this.flags & flags) !== 0;
  }

  @inline mark(flag: Flag): void {
    this.flags |= u8(flag);
  }

  @inline get isBoolean(): bool {
    return u32(this.kind - Kind.False) <= 1;
  }

  /** In any form, CEL's included. */
  @inline get isNumber(): bool {
    return u32(this.kind - Kind.NumberText) <= u32(Kind.Double - Kind.NumberText);
  }

  @inline get isExact(): bool {
    return u32(this.kind - Kind.NumberText) <= u32(Kind.LongDecimal - Kind.NumberText);
  }

  /** A time or an optional. */
  @inline get isCelOnly(): bool {
    return i32(this.kind) >= Kind.Timestamp;
  }

  /** The value of an optional, or `NONE`. */
  @inline get wrapped(): Cell {
    return changetype<Cell>(this.start);
  }

  /** For a member of a CEL map, whose key is then held as bytes that no UTF-8 starts with. */
  @inline get hasTypedKey(): bool {
    return this.keyLength > 0 && load<u8>(this.key) >= BOOL_KEY;
  }

  @inline get isSpeltWhole(): bool {
    return this.kind === Kind.NumberText && !this.has(Flag.HasFraction | Flag.HasExponent);
  }

  @inline get isContainer(): bool {
    return u32(this.kind - Kind.Array) <= 1;
  }
}

/** The first byte of a key that is no string. One byte follows for a bool, and eight for an int, in the order that sorts. */
export const BOOL_KEY: u8 = 0xfe;
export const INT_KEY: u8 = 0xff;

const VALUE_SIZE: usize = 16;
export const MEMBER_SIZE: usize = 24;

export const NONE = changetype<Cell>(0);
export const NULL = changetype<Cell>(memory.data<u32>([Kind.Null, 0, 0, 0], 8));
export const FALSE = changetype<Cell>(memory.data<u32>([Kind.False, 0, 0, 0], 8));
export const TRUE = changetype<Cell>(memory.data<u32>([Kind.True, 0, 0, 0], 8));

// @inline
export function booleanCell(value: bool): Cell {
  return value ? TRUE : FALSE;
}

// @inline
export function newCell(header: i32, payload: i64): Cell {
  const cell = changetype<Cell>(allocate(VALUE_SIZE));
  cell.header = header;
  cell.integer = payload;
  return cell;
}

export function newText(kind: Kind, flags: i32, start: usize, length: i32): Cell {
  return newCell(kind | (flags << FLAGS_SHIFT), i64(start) | (i64(length) << 32));
}

// @inline
export function newShort(coefficient: i64, exponent: i32): Cell {
  return newCell(Kind.ShortDecimal | (exponent << EXPONENT_SHIFT), coefficient);
}

export function newInt(value: i64): Cell {
  return newCell(Kind.Int, value);
}

export function newDouble(value: f64): Cell {
  return newCell(Kind.Double, reinterpret<i64>(value));
}
