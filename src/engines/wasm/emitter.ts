import { LOOP_REGISTERS } from "../../../assembly/shared/layout.ts";
import { Op } from "../../../assembly/shared/opcodes.ts";
import type { FieldRead } from "../../ir/lookups.ts";
import type { Guard, Node, NodeOf, Site, Variable } from "../../ir/nodes.ts";
import type { PathTable } from "../../ir/paths.ts";
import type { Value } from "../../value/value.ts";
import { Assembler } from "./assembler.ts";
import { Constants } from "./constants.ts";
import { SchemaWriter } from "./emit-schema.ts";
import { Address } from "./sections.ts";

export interface LoopHead {
  readonly element: Variable;
  readonly guard?: Guard;
  readonly site: Site;
}

/** Where `continue` and `break` go, and the registers of the loop's state. */
export interface LoopLabels {
  readonly state: Address;
  readonly next: Address;
  readonly end: Address;
}

/** The state that the `emit-*` files share. They call `value` to emit a child node of any kind. */
export class Emitter {
  readonly code = new Assembler();
  readonly constants = new Constants(this.code.sections);
  readonly schemas = new SchemaWriter(this.code.sections, this.constants);
  readonly context = this.code.register();
  readonly #variables = new Map<Variable, Address>();
  readonly #routines = new Map<number, Address>();
  readonly #emitValue: (emitter: Emitter, node: Node) => Address;
  readonly #paths: PathTable;

  constructor(emitValue: (emitter: Emitter, node: Node) => Address, paths: PathTable) {
    this.#emitValue = emitValue;
    this.#paths = paths;
  }

  /** Gives the register that holds the node's value. */
  value(node: Node): Address {
    return this.#emitValue(this, node);
  }

  literal(value: Value): Address {
    return this.code.holding(this.constants.literal(value));
  }

  variable(variable: Variable): Address {
    const register = this.#variables.get(variable) ?? this.code.register();
    this.#variables.set(variable, register);
    return register;
  }

  routine(routine: number): Address {
    const address = this.#routines.get(routine) ?? new Address("data");
    this.#routines.set(routine, address);
    return address;
  }

  /** Evaluates a node that may be skipped into a register that other paths write too. */
  branchInto(result: Address, node: Node): void {
    this.code.branch(() => this.code.emit(Op.Move, { a: result, b: this.value(node) }));
  }

  /** A field that has been read already is not looked up again. */
  readField(op: Op, read: FieldRead | NodeOf<"hasField">): Address {
    const { object, key, guard, site } = read;
    const compute = (): Address => {
      const operands = { b: this.value(object), c: this.literal(key), d: this.schemas.guard(guard, key) };
      return this.code.compute(op, operands, { site, key });
    };
    const lookup = this.#paths.lookups.get(read);
    return lookup ? this.code.remembered(lookup, compute) : compute();
  }

  array(items: readonly Address[], a = this.code.register()): Address {
    this.code.emit(Op.NewArray, { a, b: items.length });
    for (const b of items) this.code.emit(Op.Append, { a, b });
    return a;
  }

  object(entries: readonly (readonly [string, Address])[], a = this.code.register()): Address {
    this.code.emit(Op.NewObject, { a });
    for (const [key, c] of entries) this.code.emit(Op.AddMember, { a, b: this.literal(key), c });
    return a;
  }

  newLoop(): LoopLabels {
    return { state: this.code.sections.addRegisters(LOOP_REGISTERS), next: this.code.label(), end: this.code.label() };
  }

  /** The turns of a loop that has begun. The caller places `loop.end`. */
  turns(loop: LoopLabels, { element, guard, site }: LoopHead, steps: number, body: () => void): void {
    const { code } = this;
    code.place(loop.next);
    code.emit(Op.JumpIfDone, { c: loop.state, d: loop.end });
    code.emit(Op.Next, { a: this.variable(element), b: steps, c: loop.state, d: this.schemas.guard(guard) }, { site });
    code.branch(body);
    code.emit(Op.Jump, { d: loop.next });
  }
}
