// From IR to the image of a program. Where it can, the result is written as it is computed and never built.

import { Op } from "../../../assembly/shared/opcodes.ts";
import type { Call, Ir, Lambda, Node } from "../../ir/nodes.ts";
import { pathsOf } from "../../ir/paths.ts";
import { type Limits, maxContextValues } from "../../source/limits.ts";
import type { Pattern } from "../../types/schema.ts";
import { writeJson } from "../../value/json-writer.ts";
import type { Origin } from "./assembler.ts";
import { doubleWords } from "./constants.ts";
import { beginLambda, lambdaTurns } from "./emit-call.ts";
import type { Requirement } from "./emit-schema.ts";
import { emitRoutine, emitStatements } from "./emit-statements.ts";
import { emitValue } from "./emit-value.ts";
import { Emitter } from "./emitter.ts";
import { Address, type Linked } from "./sections.ts";

/** An image, and the tables that turn the core's numbers back into positions and schemas. */
export interface Bytecode extends Linked {
  readonly origins: readonly (Origin | undefined)[];
  readonly requirements: ReadonlyMap<number, Requirement>;
  readonly patterns: readonly Pattern[];
}

const MAX_WORD = 2 ** 31 - 1;

export function emitProgram(ir: Ir, limits: Limits): Bytecode {
  const emitter = new Emitter(emitValue, pathsOf(ir));
  const { code, schemas } = emitter;
  emitHead(emitter, limits, ir.recordName);
  code.branch(() => emitResult(emitter, ir.root));
  if (ir.expected) code.emit(Op.CheckResult, { c: schemas.schema(ir.expected) });
  code.emit(Op.End);
  for (const [number, routine] of ir.routines.entries()) emitRoutine(emitter, routine, number);
  return finishImage(emitter);
}

/** The fields of `ProgramHead` in assembly/base/evaluation.ts. */
export function emitHead({ code, context, constants }: Emitter, limits: Limits, name: string | undefined): void {
  const counts = [limits.outputLength, limits.dataDepth, maxContextValues(limits)].map((count) =>
    Math.min(count, MAX_WORD),
  );
  const recordName = new Address("data");
  code.sections.addData([
    ...doubleWords(limits.steps),
    ...doubleWords(limits.cost),
    ...counts,
    context,
    new Address("code", 0),
    name === undefined ? 0 : recordName,
  ]);
  // The header must come first, so the cell that it points at is written after it.
  if (name !== undefined) recordName.offset = constants.literal(name).offset;
}

export function finishImage({ code, schemas }: Emitter): Bytecode {
  schemas.finish();
  return {
    ...code.sections.link(),
    origins: code.origins,
    requirements: schemas.requirements,
    patterns: schemas.patterns,
  };
}

function emitResult(emitter: Emitter, node: Node): void {
  const { code } = emitter;
  switch (node.op) {
    case "constant":
      code.write(writeJson(node.value));
      break;
    case "array":
      code.write("[");
      for (const [position, item] of node.items.entries()) {
        if (position > 0) code.write(",");
        emitResult(emitter, item);
      }
      code.write("]");
      break;
    case "object":
      code.write("{");
      for (const [position, [key, member]] of node.entries.entries()) {
        code.write(`${position > 0 ? "," : ""}${JSON.stringify(key)}:`);
        emitResult(emitter, member);
      }
      code.write("}");
      break;
    case "text":
      code.write('"');
      emitStatements(emitter, node.body);
      code.write('"');
      break;
    case "call":
      if (node.lambda && node.callee.operation === "map") emitMapped(emitter, node, node.lambda);
      else code.writeValue(Op.WriteJson, emitter.value(node));
      break;
    default:
      code.writeValue(Op.WriteJson, emitter.value(node));
  }
}

function emitMapped(emitter: Emitter, call: Call, lambda: Lambda): void {
  const { code } = emitter;
  const loop = beginLambda(emitter, call);
  code.write("[");
  lambdaTurns(emitter, call, lambda, loop, () => {
    code.emit(Op.WriteSeparator, { c: loop.state });
    emitResult(emitter, lambda.body);
  });
  code.write("]");
}
