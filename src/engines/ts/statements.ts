import { CALL_DEPTH, textSteps } from "../../../assembly/shared/steps.ts";
import { childrenOf, type Part } from "../../ir/children.ts";
import type { NodeOf, RangeStatement, Routine, Site, Statement, StatementOf, Variable } from "../../ir/nodes.ts";
import { rangeTurnSteps, turnSteps } from "../../ir/weight.ts";
import { isArray, isObject } from "../../value/kind.ts";
import { isNumeric } from "../../value/number.ts";
import { TextBuilder } from "../../value/text-builder.ts";
import type { Value } from "../../value/value.ts";
import { MemberReader } from "./members.ts";
import { wholeNumber } from "./navigation.ts";
import type { Closure, Compiler, State } from "./state.ts";
import { builtText, isTruthy, printAny, printScalar } from "./text.ts";

const enum Jump {
  Next,
  Break,
  Continue,
}

type StatementClosure = (state: State, out: TextBuilder) => Jump;
type Output = StatementOf<"literal" | "printScalar" | "printAny">;

/** A value, and the literal text before it. */
interface Print {
  readonly lead: string;
  readonly operand: Closure;
  readonly print: typeof printAny;
  readonly site: Site;
}

/** Output with no other statement between, which one loop writes. */
interface PrintSequence {
  readonly prints: readonly Print[];
  readonly tail: string;
}

interface CompiledRoutine {
  readonly parameter: Variable;
  /** Saved around a call, since a routine may call itself. */
  readonly locals: readonly Variable[];
  readonly steps: number;
  readonly body: StatementClosure;
}

/** Up to this many pieces are simply concatenated; more could pass the size limit many times over unchecked. */
const FEW_PIECES = 8;

function isOutput(statement: Statement): statement is Output {
  return statement.op === "literal" || statement.op === "printScalar" || statement.op === "printAny";
}

/** Compiles the statements of one program, which share its routines. */
export class StatementCompiler {
  readonly #compiled: CompiledRoutine[] = [];
  readonly #compiler: Compiler;
  readonly #routines: readonly Routine[];

  constructor(compiler: Compiler, routines: readonly Routine[]) {
    this.#compiler = compiler;
    this.#routines = routines;
  }

  text({ body, site }: NodeOf<"text">): Closure {
    if (body.length <= FEW_PIECES && body.every(isOutput)) {
      const { prints, tail } = this.#run(body);
      return (state) => {
        let text = "";
        for (let at = 0; at < prints.length; at++) text += printed(state, prints[at]);
        return builtText(state, text + tail, site);
      };
    }
    const block = this.#block(body);
    return (state) =>
      state.at(site, () => {
        const out = new TextBuilder(state.limits);
        block(state, out);
        return out.finish();
      });
  }

  #run(outputs: readonly Output[]): PrintSequence {
    const prints: Print[] = [];
    let text = "";
    for (const output of outputs) {
      if (output.op === "literal") {
        text += output.text;
        continue;
      }
      const print = output.op === "printAny" ? printAny : printScalar;
      prints.push({ lead: text, operand: this.#compiler.node(output.operand), print, site: output.site });
      text = "";
    }
    return { prints, tail: text };
  }

  #block(statements: readonly Statement[]): StatementClosure {
    const actions: StatementClosure[] = [];
    let outputs: Output[] = [];
    for (const statement of [...statements, undefined]) {
      if (statement !== undefined && isOutput(statement)) {
        outputs.push(statement);
        continue;
      }
      if (outputs.length > 0) actions.push(write(this.#run(outputs)));
      if (statement !== undefined) actions.push(this.#statement(statement));
      outputs = [];
    }
    if (actions.length === 1) return actions[0];
    return (state, out) => {
      for (let at = 0; at < actions.length; at++) {
        const flow = actions[at](state, out);
        if (flow !== Jump.Next) return flow;
      }
      return Jump.Next;
    };
  }

  #statement(statement: Exclude<Statement, Output>): StatementClosure {
    switch (statement.op) {
      case "bind":
      case "assign":
        return store(statement.variable, this.#compiler.node(statement.value));
      case "if":
        return this.#conditional(statement);
      case "range":
        return this.#range(statement);
      case "break":
        return () => Jump.Break;
      case "continue":
        return () => Jump.Continue;
      case "invoke":
        return this.#call(statement);
    }
  }

  #conditional(statement: StatementOf<"if">): StatementClosure {
    const arms = statement.arms.map((arm) => ({
      setup: arm.setup.length > 0 ? this.#block(arm.setup) : undefined,
      test: this.#compiler.node(arm.test),
      body: this.#block(arm.body),
    }));
    const otherwise = this.#block(statement.otherwise);
    return (state, out) => {
      for (let at = 0; at < arms.length; at++) {
        const { setup, test, body } = arms[at];
        setup?.(state, out);
        if (isTruthy(state, test(state))) return body(state, out);
      }
      return otherwise(state, out);
    };
  }

  #range(statement: RangeStatement): StatementClosure {
    const source = this.#compiler.node(statement.source);
    const body = this.#block(statement.body);
    const otherwise = this.#block(statement.otherwise);
    const reader = new MemberReader(statement);
    const steps = rangeTurnSteps(statement.body);
    const { element, key, site } = statement;
    return (state, out) => {
      const value = source(state);
      const keys = !isArray(value) && isObject(value) ? state.sortedKeys(value) : undefined;
      const turns = keys?.length ?? countTurns(state, value, statement);
      for (let at = 0; at < turns; at++) {
        state.spend(steps, site);
        if (key !== undefined) state.variables[key] = keys ? keys[at] : at;
        if (isArray(value)) state.variables[element] = reader.element(state, value, at);
        else state.variables[element] = keys && isObject(value) ? (reader.field(state, value, keys[at]) ?? null) : at;
        if (body(state, out) === Jump.Break) break;
      }
      return turns > 0 ? Jump.Next : otherwise(state, out);
    };
  }

  #call({ routine, argument, site }: StatementOf<"invoke">): StatementClosure {
    const given = this.#compiler.node(argument);
    return (state, out) => {
      const { parameter, locals, steps, body } = this.#routine(routine);
      const value = given(state);
      if (++state.callDepth > CALL_DEPTH) state.fail({ why: "callDepth" }, site);
      state.spend(steps, site);
      const { variables } = state;
      const saved = locals.map((local) => variables[local]);
      variables[parameter] = value;
      body(state, out);
      for (let at = 0; at < locals.length; at++) variables[locals[at]] = saved[at];
      state.callDepth--;
      return Jump.Next;
    };
  }

  /** Compiled on its first call, so that compiling never follows a chain of calls. */
  #routine(number: number): CompiledRoutine {
    const { parameter, body } = this.#routines[number];
    this.#compiled[number] ??= {
      parameter,
      locals: declaredIn(body, [parameter]),
      steps: turnSteps(body),
      body: this.#block(body),
    };
    return this.#compiled[number];
  }
}

function printed(state: State, { lead, operand, print, site }: Print): string {
  const value = operand(state);
  return lead + (typeof value === "string" ? value : print(state, value, site));
}

function write({ prints, tail }: PrintSequence): StatementClosure {
  return (state, out) => {
    for (let at = 0; at < prints.length; at++) {
      const text = printed(state, prints[at]);
      state.spend(textSteps(text.length - prints[at].lead.length), prints[at].site);
      out.add(text);
    }
    if (tail !== "") out.add(tail);
    return Jump.Next;
  };
}

function store(variable: Variable, value: Closure): StatementClosure {
  return (state) => {
    state.variables[variable] = value(state);
    return Jump.Next;
  };
}

function countTurns(state: State, value: Value, { key, site }: RangeStatement): number {
  if (isArray(value)) return value.length;
  if (value === null) return 0;
  return isNumeric(value) && key === undefined ? wholeNumber(state, value, site) : state.wrongKind(site, value);
}

function declaredIn(parts: readonly Part[], found: Variable[]): Variable[] {
  for (const part of parts) {
    if (part.op === "bind") found.push(part.variable);
    if (part.op === "range") found.push(part.element, part.key ?? part.element);
    declaredIn(childrenOf(part), found);
  }
  return found;
}
