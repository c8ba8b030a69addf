import { Cell } from "../base/cell.ts";

/** The arguments of a call that has more than an instruction holds. The addresses of their registers follow it. */
@unmanaged
export class Arguments {
  count: i32;

  @inline at(position: i32): Cell {
    return load<Cell>(load<usize>(changetype<usize>(this) + (usize(position) << 2), offsetof<Arguments>()));
  }
}
