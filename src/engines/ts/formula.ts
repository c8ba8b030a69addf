// A tree of arithmetic runs as a flat list of steps over registers.

import { type OperatorTerm, termsOf } from "../../ir/formula.ts";
import type { Node } from "../../ir/nodes.ts";
import type { Value } from "../../value/value.ts";
import { calculate, withSign } from "./arithmetic.ts";
import { Registers } from "./registers.ts";
import type { Closure, Compiler, State } from "./state.ts";

/** Takes the value of an operand that is no arithmetic. */
interface OperandRead {
  readonly to: number;
  readonly value: Closure;
}

/** Its `reads` come first, which keeps the order in which operands are evaluated. */
interface FormulaStep extends OperatorTerm {
  readonly reads: readonly OperandRead[];
  readonly to: number;
}

interface FormulaPlan {
  readonly steps: readonly FormulaStep[];
  readonly constants: readonly (readonly [number, Value])[];
  /** The register that holds the result. One more is left spare after it. */
  readonly result: number;
  /** Only a formula that is a single operand has a read left after its steps. */
  readonly lastRead: OperandRead | undefined;
}

/** Takes the result out of its register, and may work on it there first. */
export type TakeResult = (state: State, registers: Registers, result: number) => Value;

export function compileFormula(root: Node, compiler: Compiler, finish?: TakeResult): Closure {
  const { steps, constants, result, lastRead } = planOf(root, compiler);
  let spare: Registers | undefined;
  return (state) => {
    // A getter in the context may run the same formula again, and then gets registers of its own.
    const registers = spare ?? new Registers(result + 2, constants);
    spare = undefined;
    run(state, steps, registers);
    if (lastRead !== undefined) registers.set(result, lastRead.value(state));
    const value = finish === undefined ? registers.value(result) : finish(state, registers, result);
    registers.forget();
    spare = registers;
    return value;
  };
}

function run(state: State, steps: readonly FormulaStep[], registers: Registers): void {
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at];
    const { reads } = step;
    for (let next = 0; next < reads.length; next++) registers.set(reads[next].to, reads[next].value(state));
    if (!runShort(step, registers)) runAny(state, step, registers);
  }
}

function runShort({ op, to, left, right }: FormulaStep, registers: Registers): boolean {
  if (op === "multiply") return registers.multiply(to, left, right);
  if (op === "add" || op === "subtract") return registers.add(to, left, right, op === "add" ? 1 : -1);
  if (op === "divide") return registers.divide(to, left, right);
  return op === "remainder" && registers.remainder(to, left, right);
}

function runAny(state: State, { op, to, left, right, site }: FormulaStep, registers: Registers): void {
  if (op === "negate" || op === "plus") {
    const sign = op === "plus" ? 1 : -1;
    if (registers.withSign(to, left, sign)) return;
    registers.setOther(to, withSign(state, registers.operand(left), sign, site));
  } else {
    registers.setOther(to, calculate(state, op, registers.operand(left), registers.operand(right), site));
  }
}

function planOf(root: Node, compiler: Compiler): FormulaPlan {
  const terms = termsOf(root);
  const steps: FormulaStep[] = [];
  const constants: [number, Value][] = [];
  const reads: OperandRead[] = [];
  for (const [to, term] of terms.entries()) {
    if (term.op !== "operand") {
      const { op, left, right, site } = term;
      steps.push({ reads: reads.splice(0), op, to, left, right, site });
    } else if (term.node.op === "constant") constants.push([to, term.node.value]);
    else reads.push({ to, value: compiler.node(term.node) });
  }
  // An array that grew by `push` has spare capacity. A program keeps these lists, so they are copied to their exact
  // size.
  return { steps: [...steps], constants: [...constants], result: terms.length - 1, lastRead: reads[0] };
}
