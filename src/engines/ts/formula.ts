// A tree of arithmetic runs as a flat list of steps over registers. A part that is written twice is computed once.

import type { Arithmetic, Node, Site } from "../../ir/nodes.ts";
import type { Numeric, Value } from "../../value/value.ts";
import { arePlaces, calculate, fixedText, round, withSign } from "./arithmetic.ts";
import type { PathCompiler } from "./paths.ts";
import { Registers } from "./registers.ts";
import type { Closure, State } from "./state.ts";

type Operator = Arithmetic | "round" | "fixed" | "negate" | "plus";

/** Takes the value of an operand that is no arithmetic. */
interface Read {
  readonly to: number;
  readonly value: Closure;
}

/** Its `reads` come first, which keeps the order in which operands are evaluated. */
interface Step {
  readonly reads: readonly Read[];
  readonly op: Operator;
  readonly to: number;
  readonly left: number;
  readonly right: number;
  readonly site: Site;
}

export function compileFormula(root: Node, compiler: PathCompiler): Closure {
  const plan = new Plan(compiler);
  const result = plan.add(root);
  // The copies have no room to spare, and the plan itself is not kept.
  const [steps, constants, size] = [[...plan.steps], [...plan.constants], plan.size];
  let spare: Registers | undefined;
  return (state) => {
    // A getter in the context may run the same formula again, and then gets registers of its own.
    const registers = spare ?? new Registers(size, constants);
    spare = undefined;
    run(state, steps, registers);
    const value = registers.value(result);
    registers.forget();
    spare = registers;
    return value;
  };
}

function run(state: State, steps: readonly Step[], registers: Registers): void {
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at];
    const { reads } = step;
    for (let next = 0; next < reads.length; next++) registers.set(reads[next].to, reads[next].value(state));
    if (!runShort(step, registers)) runAny(state, step, registers);
  }
}

function runShort({ op, to, left, right }: Step, registers: Registers): boolean {
  if (op === "multiply") return registers.multiply(to, left, right);
  if (op === "add" || op === "subtract") return registers.add(to, left, right, op === "add" ? 1 : -1);
  if (op === "divide") return registers.divide(to, left, right);
  return op === "remainder" && registers.remainder(to, left, right);
}

function runAny(state: State, { op, to, left, right, site }: Step, registers: Registers): void {
  if (op === "negate" || op === "plus") {
    const sign = op === "plus" ? 1 : -1;
    if (registers.withSign(to, left, sign)) return;
    registers.setOther(to, withSign(state, registers.operand(left), sign, site));
  } else if (op === "round" || op === "fixed") {
    const places = registers.value(right);
    const isShort = arePlaces(places) && registers.round(to, left, places);
    if (!isShort) registers.setOther(to, round(state, registers.operand(left), places, site));
    if (op === "fixed")
      registers.setOther(to, fixedText(state, registers.value(to) as Numeric, places as Numeric, site));
  } else {
    registers.setOther(to, calculate(state, op, registers.operand(left), registers.operand(right), site));
  }
}

class Plan {
  readonly steps: Step[] = [];
  private reads: Read[] = [];
  readonly constants = new Map<number, Value>();
  private readonly known = new Map<string | Node, number>();

  constructor(private readonly compiler: PathCompiler) {}

  get size(): number {
    return this.known.size;
  }

  /** Gives the register of the node's value. */
  add(node: Node): number {
    switch (node.op) {
      case "add":
      case "subtract":
      case "multiply":
      case "divide":
      case "remainder":
      case "round":
      case "fixed":
        return this.operation(node.op, this.add(node.left), this.add(node.right), node.site);
      case "negate":
      case "plus":
        return this.operation(node.op, this.add(node.operand), 0, node.site);
      case "constant":
        return this.once(typeof node.value === "number" ? `${node.value}` : node, (to) =>
          this.constants.set(to, node.value),
        );
      default: {
        const path = this.compiler.sharedPaths.get(node);
        const identity = path === undefined ? node : `path ${path}`;
        return this.once(identity, (to) => this.reads.push({ to, value: this.compiler.node(node) }));
      }
    }
  }

  private operation(op: Operator, left: number, right: number, site: Site): number {
    return this.once(`${op} ${left} ${right}`, (to) => {
      this.steps.push({ reads: [...this.reads], op, to, left, right, site });
      this.reads = [];
    });
  }

  private once(identity: string | Node, fill: (register: number) => void): number {
    const register = this.known.get(identity) ?? this.known.size;
    if (register === this.known.size) {
      this.known.set(identity, register);
      fill(register);
    }
    return register;
  }
}
