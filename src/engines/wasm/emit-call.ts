// Calls of the function table's operations.

import { Kind } from "../../../assembly/shared/layout.ts";
import { Op } from "../../../assembly/shared/opcodes.ts";
import { parameterAt } from "../../ir/functions/row.ts";
import type { Call, Lambda } from "../../ir/nodes.ts";
import { turnSteps } from "../../ir/weight.ts";
import { literalPatternOf } from "../patterns.ts";
import type { Emitter, LoopLabels } from "./emitter.ts";
import { coreOperations } from "./operations.ts";
import type { Address } from "./sections.ts";

export function emitCall(emitter: Emitter, call: Call): Address {
  const { code } = emitter;
  const { callee, lambda } = call;
  const operation = coreOperations().get(callee.operation ?? "");
  if (!operation) throw new Error(`the core has no operation for ${callee.name}`);
  const { opcode, convention } = operation;
  if (lambda) return emitFold(emitter, call, lambda, opcode);
  if (callee.shortCircuits) return emitShortCircuit(emitter, call, opcode);
  const registers = call.args.map((argument, position) => {
    const pattern = parameterAt(callee, position).isPattern ? literalPatternOf(argument) : undefined;
    if (!pattern) return emitter.value(argument);
    return code.holding(code.sections.addData([Kind.Pattern, 0, ...emitter.schemas.pattern(pattern)]));
  });
  if (typeof convention !== "number") {
    return code.compute(opcode, { b: code.sections.addData([registers.length, ...registers]) }, call);
  }
  const [b, c, d] = Array.from({ length: convention }, (_, position) => registers[position] ?? code.holding(0));
  return code.compute(opcode, { b, c, d }, call);
}

/** The operation gives the result for an argument that decides, and `NONE` for any other. */
function emitShortCircuit(emitter: Emitter, call: Call, opcode: Op): Address {
  const { code } = emitter;
  const [end, result] = [code.label(), code.register()];
  code.branch(() => {
    for (const argument of call.args.slice(0, -1)) {
      code.emit(opcode, { a: result, b: emitter.value(argument) }, call);
      code.emit(Op.JumpIfDecided, { b: result, d: end });
    }
    code.emit(Op.Move, { a: result, b: emitter.value(call.args[call.args.length - 1]) });
  });
  code.place(end);
  return result;
}

/** The lambda is inlined in a loop, and the operation takes each of its results in turn. */
function emitFold(emitter: Emitter, call: Call, lambda: Lambda, opcode: Op): Address {
  const { code } = emitter;
  const result = code.compute(Op.Move, {
    b: emitter.value({ op: "constant", value: call.callee.ofEmptyList ?? null }),
  });
  const loop = beginLambda(emitter, call);
  lambdaTurns(emitter, call, lambda, loop, () => {
    const operands = { a: result, b: emitter.value(lambda.body), c: loop.state, d: emitter.variable(lambda.element) };
    code.emit(opcode, operands, { site: lambda.resultSite });
  });
  return result;
}

export function beginLambda(emitter: Emitter, call: Call): LoopLabels {
  const loop = emitter.newLoop();
  emitter.code.emit(Op.BeginElements, { b: emitter.value(call.args[0]), c: loop.state }, call);
  return loop;
}

export function lambdaTurns(emitter: Emitter, call: Call, lambda: Lambda, loop: LoopLabels, turn: () => void): void {
  const { element, index, body } = lambda;
  emitter.turns(loop, { ...call, element }, turnSteps([body]), () => {
    if (index !== undefined) emitter.code.emit(Op.LoopKey, { a: emitter.variable(index), c: loop.state });
    turn();
  });
  emitter.code.place(loop.end);
}
