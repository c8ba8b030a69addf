import type { Site } from "../../ir/nodes.ts";
import type { Numeric, Value } from "../../value/value.ts";
import { calculate } from "./arithmetic.ts";
import { Registers } from "./registers.ts";
import type { State } from "./state.ts";

const [SUM, TERM] = [0, 1];

/** Registers take longer to make than a short list takes to add up, so one set is kept between totals. */
let spare: Registers | undefined;

/** An exact running total. */
export class Total {
  readonly #registers = spare ?? new Registers(2, []);

  constructor() {
    spare = undefined;
    this.#registers.set(SUM, 0);
  }

  add(state: State, site: Site, term: Numeric): void {
    const registers = this.#registers;
    registers.set(TERM, term);
    if (registers.add(SUM, SUM, TERM, 1)) return;
    registers.setOther(SUM, calculate(state, "add", registers.operand(SUM), registers.operand(TERM), site));
  }

  finish(): Value {
    const total = this.#registers.value(SUM);
    this.#registers.forget();
    spare = this.#registers;
    return total;
  }
}
