// Statements print into the text that is open: the result itself, or a string that is being built.

import { Op } from "../../../assembly/shared/opcodes.ts";
import type { RangeStatement, Routine, Statement, StatementOf } from "../../ir/nodes.ts";
import { rangeTurnSteps, turnSteps } from "../../ir/weight.ts";
import type { Emitter, LoopLabels } from "./emitter.ts";

export function emitStatements(emitter: Emitter, statements: readonly Statement[], loop?: LoopLabels): void {
  for (const statement of statements) emitStatement(emitter, statement, loop);
}

function emitStatement(emitter: Emitter, statement: Statement, loop: LoopLabels | undefined): void {
  const { code } = emitter;
  switch (statement.op) {
    case "literal":
      code.write(JSON.stringify(statement.text).slice(1, -1));
      break;
    case "printScalar":
    case "printAny":
      code.writeValue(
        statement.op === "printAny" ? Op.PrintAny : Op.PrintScalar,
        emitter.value(statement.operand),
        statement,
      );
      break;
    case "bind":
    case "assign": {
      const b = emitter.value(statement.value);
      code.emit(statement.op === "bind" ? Op.Move : Op.Assign, { a: emitter.variable(statement.variable), b });
      break;
    }
    case "if":
      emitIf(emitter, statement, loop);
      break;
    case "range":
      emitRange(emitter, statement, loop);
      break;
    case "break":
    case "continue":
      code.emit(Op.Jump, { d: statement.op === "break" ? loop?.end : loop?.next });
      break;
    case "invoke":
      code.emit(Op.Call, { b: emitter.value(statement.argument), c: emitter.routine(statement.routine) }, statement);
  }
}

function emitIf(emitter: Emitter, { arms, otherwise }: StatementOf<"if">, loop: LoopLabels | undefined): void {
  const { code } = emitter;
  const end = code.label();
  code.branch(() => {
    for (const arm of arms) {
      const next = code.label();
      emitStatements(emitter, arm.setup, loop);
      code.emit(Op.JumpIfFalsy, { b: emitter.value(arm.test), d: next });
      code.branch(() => emitStatements(emitter, arm.body, loop));
      if (arm !== arms.at(-1) || otherwise.length > 0) code.emit(Op.Jump, { d: end });
      code.place(next);
    }
    emitStatements(emitter, otherwise, loop);
  });
  code.place(end);
}

function emitRange(emitter: Emitter, range: RangeStatement, outer: LoopLabels | undefined): void {
  const { code } = emitter;
  const { key, site } = range;
  const loop = emitter.newLoop();
  code.emit(Op.BeginRange, { b: emitter.value(range.source), c: loop.state, d: Number(key !== undefined) }, { site });
  emitter.turns(loop, range, rangeTurnSteps(range.body), () => {
    if (key !== undefined) code.emit(Op.LoopKey, { a: emitter.variable(key), c: loop.state });
    emitStatements(emitter, range.body, loop);
  });
  code.place(loop.end);
  if (range.otherwise.length === 0) return;
  const end = code.label();
  code.emit(Op.JumpIfLooped, { c: loop.state, d: end });
  code.branch(() => emitStatements(emitter, range.otherwise, outer));
  code.place(end);
}

export function emitRoutine(emitter: Emitter, { parameter, body }: Routine, number: number): void {
  const { code } = emitter;
  const start = code.place();
  const registers = emitter.variable(parameter);
  code.branch(() => emitStatements(emitter, body));
  code.emit(Op.Return);
  const size = code.sections.addRegisters(0).offset - registers.offset;
  code.sections.addData([start, registers, size, turnSteps(body)], emitter.routine(number));
}
