import { compareBytes } from "../base/bytes.ts";
import { Cell } from "../base/cell.ts";
import { decoded } from "../json/escapes.ts";
import { Accepts, SchemaRule } from "../shared/schema-rules.ts";

@unmanaged
export class Schema {
  accepts: Accepts;
  default: Cell;

  @inline get rules(): RuleEntry {
    return changetype<RuleEntry>(changetype<usize>(this) + offsetof<Schema>());
  }
}

@unmanaged
export class RuleEntry {
  rule: SchemaRule;
  first: u32;
  second: u32;

  @inline get next(): RuleEntry {
    return changetype<RuleEntry>(changetype<usize>(this) + offsetof<RuleEntry>());
  }

  @inline get previous(): RuleEntry {
    return changetype<RuleEntry>(changetype<usize>(this) - offsetof<RuleEntry>());
  }

  @inline get cell(): Cell {
    return changetype<Cell>(this.first);
  }

  @inline get list(): List {
    return changetype<List>(this.first);
  }

  @inline get secondList(): List {
    return changetype<List>(this.second);
  }

  /** Of a rule with one operand. */
  @inline get schema(): Schema {
    return changetype<Schema>(this.first);
  }

  /** Of a rule whose first operand says which members it is for. */
  @inline get memberSchema(): Schema {
    return changetype<Schema>(this.second);
  }
}

/** One branch of a union that a program reads through. */
@unmanaged
export class Case {
  test: Schema;
  schema: Schema;
  /** Equal for cases that have the same defaults. */
  defaults: i32;
}

@unmanaged
export class List {
  count: i32;

  @inline at<Item>(position: i32): Item {
    return load<Item>(changetype<usize>(this) + (usize(position) << 2), offsetof<List>());
  }

  @inline push<Item>(item: Item): void {
    store<Item>(changetype<usize>(this) + (usize(this.count++) << 2), item, offsetof<List>());
  }
}

export function listsKeyOf(sortedKeys: List, member: Cell): bool {
  let low = 0;
  let high = sortedKeys.count;
  while (low < high) {
    const middle = (low + high) >> 1;
    const key = decoded(sortedKeys.at<Cell>(middle));
    const order = compareBytes(member.key, member.keyLength, key.start, key.length);
    if (order === 0) return true;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return false;
}
