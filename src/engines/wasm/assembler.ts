import { Op } from "../../../assembly/shared/opcodes.ts";
import type { Lookup } from "../../ir/lookups.ts";
import type { Site } from "../../ir/nodes.ts";
import { Address, Sections, WORD_SIZE, type Word } from "./sections.ts";

export const INSTRUCTION_WORDS = 5;

/**
 * The site and names for reporting a failure at an instruction. They stay in TypeScript, so the core pays nothing for
 * them.
 */
export interface Origin {
  readonly site: Site;
  /** The key of a read, when it was written in the source. */
  readonly key?: string;
  /** The function of a call. */
  readonly callee?: { readonly name: string };
}

export interface Operands {
  readonly a?: Word;
  readonly b?: Word;
  readonly c?: Word;
  readonly d?: Word;
}

/** Writes instructions. It joins neighbouring output, and remembers results for as long as they are sure to hold. */
export class Assembler {
  readonly sections = new Sections();
  /** By instruction. One that cannot fail on its own takes that of the last that can, for the limits. */
  readonly origins: (Origin | undefined)[] = [];
  readonly #constantRegisters = new Map<Word, Address>();
  #origin: Origin | undefined;
  #pending = "";
  readonly #known = new Map<Lookup, Address>();
  readonly #knownOrder: Lookup[] = [];

  register(): Address {
    return this.sections.addRegisters(1);
  }

  /** A register that always holds this cell, or with 0 no cell at all. */
  holding(cell: Word): Address {
    const register = this.#constantRegisters.get(cell) ?? this.sections.addData([cell]);
    this.#constantRegisters.set(cell, register);
    return register;
  }

  emit(op: Op, operands: Operands = {}, origin?: Origin): void {
    this.#flush();
    this.#push(op, operands, origin);
  }

  /**
   * Emits an operation into a new register. It must not jump or write output, since pending literal text is not flushed
   * first.
   */
  compute(op: Op, operands: Operands = {}, origin?: Origin): Address {
    const result = this.register();
    this.#push(op, { ...operands, a: result }, origin);
    return result;
  }

  /** Writes a value, with the text that waits before it in the same instruction. */
  writeValue(op: Op, value: Word, origin?: Origin): void {
    const [c, d] = this.sections.addText(this.#pending);
    this.#pending = "";
    this.#push(op, { b: value, c, d }, origin);
  }

  /** Text that is already JSON. */
  write(json: string): void {
    this.#pending += json;
  }

  label(): Address {
    return new Address("code");
  }

  place(label = this.label()): Address {
    this.#flush();
    label.offset = this.sections.code.length * WORD_SIZE;
    return label;
  }

  /** The register that holds a lookup's value on every path to here, or else the one that `compute` gives. */
  remembered(lookup: Lookup, compute: () => Address): Address {
    const known = this.#known.get(lookup);
    if (known) return known;
    const computed = compute();
    this.#known.set(lookup, computed);
    this.#knownOrder.push(lookup);
    return computed;
  }

  /** For code that may be skipped or repeated: what it computes is forgotten after it. */
  branch(emit: () => void): void {
    const before = this.#knownOrder.length;
    emit();
    for (const lookup of this.#knownOrder.splice(before)) this.#known.delete(lookup);
  }

  #flush(): void {
    if (this.#pending !== "") this.writeValue(Op.WriteText, 0);
  }

  #push(op: Op, { a = 0, b = 0, c = 0, d = 0 }: Operands, origin: Origin | undefined): void {
    this.#origin = origin ?? this.#origin;
    this.sections.code.push(op, a, b, c, d);
    this.origins.push(this.#origin);
  }
}
