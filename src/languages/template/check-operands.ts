import { ruleOf } from "../../ir/functions/words.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";
import * as types from "../../types/type.ts";
import { FAILED, OPEN, type Type, UNKNOWN } from "../../types/type.ts";
import { isNumeric, isWhole } from "../../value/number.ts";
import type { Value } from "../../value/value.ts";
import { enumFaults } from "../enum-faults.ts";
import { replacing } from "../faults.ts";
import { kindsTaken, mayBe, outcomesOf, typeOfCall } from "./check-call.ts";
import type { Dot, PathChecker } from "./check-paths.ts";
import { Assumptions, current, type KnownOperand, knownOf, reported, whenTrue } from "./known.ts";
import * as messages from "./messages.ts";
import type { CallOperand, DeclaredVariable, MissingOperand, Operand, VariableName } from "./tree.ts";

/** Checks what stands inside the actions of one template. */
export class OperandChecker {
  readonly paths: PathChecker;
  readonly assumptions = new Assumptions();
  /** For each variable that `=` changes, the types that it is given. */
  readonly assigned = new Map<DeclaredVariable, Type[]>();
  /** How many paths have been read. */
  reads = 0;
  readonly #variables = new Map<DeclaredVariable, KnownOperand>();
  readonly #assignedBefore: ReadonlyMap<DeclaredVariable, Type[]>;

  /** `assignedBefore` is the `assigned` of an earlier pass. Without that, such a variable may hold anything. */
  constructor(paths: PathChecker, assignedBefore: ReadonlyMap<DeclaredVariable, Type[]>) {
    this.paths = paths;
    this.#assignedBefore = assignedBefore;
  }

  /** For an operand that is used whole. */
  value(operand: Operand, dot: Dot): KnownOperand {
    const found = this.#operand(operand, dot);
    // The `with` or `range` that moved dot has already checked the end of its path.
    if (!found.cursor || !this.paths.isLoop || (operand.kind === "dot" && dot.movedBy)) return found;
    this.reads++;
    const cursor = found.cursor.end(operand.kind === "path" ? (operand.fields.at(-1) ?? operand).span : operand.span);
    return cursor.place ? found : knownOf(FAILED, cursor);
  }

  /** Warns if an operand that is needed may be null. What `=` has put in a variable by now is not known. */
  needValue(operand: Operand, { type }: KnownOperand, rule: string): void {
    const isChanging = operand.kind === "variable" && operand.binding.isAssigned;
    if (!this.paths.readsNull || !types.isNullable(type) || isChanging) return;
    this.paths.faults.push(messages.nullUnguarded(operand.span, rule, this.paths.textOf(operand.span)));
  }

  /** Gives a variable a value: its first, or with `=` another. */
  store({ binding, span }: VariableName, value: KnownOperand): void {
    const held = this.hold(binding, value);
    const visibleIn = span.start === binding.span.start ? binding.visibleIn : undefined;
    this.paths.names?.push({
      kind: "variable",
      name: binding.name,
      span,
      type: held.type,
      declaredAt: binding.span,
      visibleIn,
    });
  }

  /** As `store`, where the variable is not written out. */
  hold(binding: DeclaredVariable, value: KnownOperand): KnownOperand {
    let held = this.paths.isLoop ? knownOf(binding.isAssigned ? UNKNOWN : value.type) : value;
    if (binding.isAssigned && !this.paths.isLoop) {
      const given = this.assigned.get(binding) ?? [];
      given.push(value.type);
      this.assigned.set(binding, given);
      held = knownOf(this.#typeOfAssigned(binding));
    }
    this.#variables.set(binding, held);
    return held;
  }

  #typeOfAssigned(binding: DeclaredVariable): Type {
    const given = this.#assignedBefore.get(binding);
    // The list is replaced by its union, so that a variable with many assignments is joined only once.
    if (given && given.length > 1) given.splice(0, given.length, types.unionOf(given));
    return given?.[0] ?? OPEN;
  }

  #operand(operand: Operand, dot: Dot): KnownOperand {
    switch (operand.kind) {
      case "dot":
        this.paths.names?.push({ kind: "operand", span: operand.span, type: current(dot.known).type });
        return current(dot.known);
      case "literal":
        return knownOf(typeOfLiteral(operand.value));
      case "variable": {
        const { binding, span } = operand;
        const known = current(this.#variables.get(binding) ?? reported());
        this.paths.names?.push({
          kind: "variable",
          name: binding.name,
          span,
          type: known.type,
          declaredAt: binding.span,
        });
        return known;
      }
      case "path":
        return this.paths.path(
          operand,
          operand.base.kind === "dot" ? dot.known : this.#operand(operand.base, dot),
          dot,
        );
      case "call":
        return this.#call(operand, dot);
      case "assignment": {
        const value = this.value(operand.value, dot);
        this.store(operand.target, value);
        return value;
      }
      case "missing":
        return this.#missing(operand, dot);
    }
  }

  #missing({ parts, call, span }: MissingOperand, dot: Dot): KnownOperand {
    const given = parts.map((part) => this.#operand(part, dot));
    const rest = { start: Math.max(span.start, ...parts.slice(-2).map((part) => part.span.end)), end: span.end };
    this.paths.names?.push({ kind: "operand", span: rest, type: current(dot.known).type });
    if (call) this.#note(call, given, rest);
    return reported();
  }

  #call(call: CallOperand, dot: Dot): KnownOperand {
    const { callee, args } = call;
    const given = this.assumptions.scoped(() =>
      args.map((argument) => {
        const known = this.value(argument, dot);
        // A later argument of `and` or `or` is evaluated only if this one does not decide.
        if (callee.shortCircuits) this.assumptions.assume(callee.name === "and" ? whenTrue(known) : known.whenFalse);
        return known;
      }),
    );
    this.#note(call, given);
    const kinds = kindsTaken(call);
    if ("code" in kinds) return this.#refuse(kinds);
    // Without a schema, CompozyOS's own functions refuse an argument as they do there: when they run.
    const isDeferred = !this.paths.hasScope && callee.allowed.includes("loop") && callee.flow !== "compares";
    for (const [position, taken] of isDeferred ? [] : kinds.entries()) {
      if (!taken) continue;
      const [argument, known] = [args[position], given[position]];
      // Arguments in the wrong order are one fault, not two, so this ends at the first.
      if (!mayBe(known.type, taken, argument)) {
        return this.#refuse(messages.wrongTypes(argument.span, ruleOf(callee), [known.type], callee.help));
      }
      this.needValue(argument, known, ruleOf(callee));
    }
    if (callee.name === "index") return this.paths.index(call, given);
    const type = typeOfCall(call, given);
    if ("code" in type) return this.#refuse(type);
    if (!this.paths.readsNull) return knownOf(type);
    if (callee.name === "eq" || callee.name === "ne") this.#checkChoices(args, given);
    return { ...knownOf(type), ...outcomesOf(call, given) };
  }

  #checkChoices(args: readonly Operand[], given: readonly KnownOperand[]): void {
    const subject = given[args[0].kind === "literal" ? 1 : 0];
    const literals = args.filter((argument) => argument.kind === "literal");
    for (const fault of enumFaults(subject.type, literals, this.paths.budget))
      this.paths.faults.push(replacing(fault, fault.meant && JSON.stringify(fault.meant)));
  }

  /** `rest` is where an unfinished call's next argument would go. */
  #note({ callee, args, nameSpan }: CallOperand, given: readonly KnownOperand[], rest?: Span): void {
    const { names } = this.paths;
    names?.push({ kind: "function", name: callee.name, span: nameSpan });
    if (!names || given.length === 0 || (callee.name !== "eq" && callee.name !== "ne")) return;
    for (const [position, { kind, span }] of args.entries()) {
      const other = given[position === 0 ? 1 : 0];
      if (kind === "literal" && other) names.push({ kind: "compared", span, type: other.type });
    }
    if (rest) names.push({ kind: "compared", span: rest, type: given[0].type });
  }

  #refuse(fault: Fault): KnownOperand {
    this.paths.faults.push(fault);
    return reported();
  }
}

function typeOfLiteral(value: Value): Type {
  if (isNumeric(value)) return isWhole(value) ? types.INTEGER : types.NUMBER;
  return value === null ? types.NULL : typeof value === "string" ? types.STRING : types.BOOLEAN;
}
