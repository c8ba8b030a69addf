import { keepArena } from "../base/arena.ts";
import { Byte } from "../base/bytes.ts";
import { booleanCell, NONE, newCell } from "../base/cell.ts";
import { charge, Evaluation } from "../base/evaluation.ts";
import { beginText, endText, writeByte } from "../base/output.ts";
import { addMember, membersOf, newArray } from "../json/members.ts";
import { constantValue } from "../json/scanner.ts";
import { writeJson } from "../json/writer.ts";
import { Subject } from "../rules/parts.ts";
import { sharedValue } from "../rules/subjects.ts";
import { guardContainer } from "../schema/guard.ts";
import { checkResult } from "../schema/result.ts";
import { FailureCode } from "../shared/failures.ts";
import { Kind } from "../shared/layout.ts";
import { Op } from "../shared/opcodes.ts";
import { enterRoutine, leaveRoutine } from "./calls.ts";
import { celCompare, celEqual, celIn } from "./cel/compare.ts";
import { buildMap, celAdd } from "./cel/containers.ts";
import { celNot, celResult, firstError, joinLogic, newError, refuse } from "./cel/errors.ts";
import { arithmetic, asInt, celNegate } from "./cel/numbers.ts";
import { asOptional, fieldOrError, hasField, lookupOrError } from "./cel/reads.ts";
import { applyOperation } from "./dispatch.generated.ts";
import * as exact from "./exact.ts";
import { Instruction } from "./instruction.ts";
import * as loops from "./loops.ts";
import * as reads from "./reads.ts";
import * as text from "./text.ts";

/** Runs up to `End`. False if an instruction failed without unwinding the core. */
export function execute(start: Instruction): bool {
  let next = start;
  Evaluation.isSound = true;
  while (Evaluation.isSound) {
    const now = next;
    next = now.next;
    Evaluation.instruction = changetype<usize>(now);
    // biome-ignore format: a table, one operation to a line; splitting it would cost a second dispatch
    switch (now.op) {
      case Op.End: return true;
      case Op.Move: now.result = now.left; break;
      case Op.Assign: now.result = now.left; keepArena(); break;
      case Op.Charge: charge(i32(now.b)); break;

      case Op.Jump: next = now.target; break;
      case Op.JumpIfKind: if (now.left.kind === now.c) next = now.target; break;
      case Op.JumpUnlessKind: if (now.left.kind !== now.c) next = now.target; break;
      case Op.JumpIfFalsy: if (text.isFalsy(now.left)) next = now.target; break;
      case Op.JumpIfDecided: if (now.left !== NONE) next = now.target; break;
      case Op.JumpIfFalse: if (!exact.truthOf(now.left)) next = now.target; break;
      case Op.JumpIfTrue: if (exact.truthOf(now.left)) next = now.target; break;
      case Op.Call: next = enterRoutine(now); break;
      case Op.Return: next = leaveRoutine(); break;

      case Op.Conform: now.result = guardContainer(now.left, now.guard); break;
      case Op.SharedValue: now.result = sharedValue(changetype<Subject>(now.b)); break;
      case Op.CheckResult: checkResult(now.schema); break;
      case Op.FieldOrNull: now.result = reads.orNull(reads.readField(now.left, now.right, now.guard)); break;
      case Op.DeclaredOrNull: now.result = reads.declaredOrNull(now.left, now.right, now.guard); break;
      case Op.FieldUnlessList: now.result = reads.fieldUnlessList(now.left, now.right, now.guard); break;
      case Op.FieldOrFail: now.result = reads.fieldOrFail(now.left, now.right, now.guard); break;
      case Op.ElementOrNull: now.result = reads.orNull(reads.readElement(now.left, now.c, now.guard)); break;
      case Op.LookupOrNull: now.result = reads.lookupOrNull(now.left, now.right, now.guard); break;
      case Op.StrictLookup: now.result = reads.strictLookup(now.left, now.right, now.guard); break;

      case Op.Add: now.result = exact.add(now.left, now.right); break;
      case Op.Subtract: now.result = exact.subtract(now.left, now.right); break;
      case Op.Multiply: now.result = exact.multiply(now.left, now.right); break;
      case Op.Divide: now.result = exact.divide(now.left, now.right); break;
      case Op.Remainder: now.result = exact.remainder(now.left, now.right); break;
      case Op.Compare: now.result = booleanCell((exact.compare(now.left, now.right) & i32(now.d)) !== 0); break;
      case Op.Equal: now.result = booleanCell(exact.equal(now.left, now.right)); break;
      case Op.NotEqual: now.result = booleanCell(!exact.equal(now.left, now.right)); break;
      case Op.Not: now.result = booleanCell(!exact.truthOf(now.left)); break;
      case Op.Negate: now.result = exact.negate(now.left); break;
      case Op.Plus: now.result = exact.plus(now.left); break;

      case Op.Container: now.result = constantValue(now.left); break;
      case Op.NewArray: now.result = newArray(i32(now.b)); break;
      case Op.NewArrayForLoop: now.result = loops.newArrayFor(now.loop); break;
      case Op.Append: membersOf(now.result).push(now.left); break;
      case Op.Collect: membersOf(now.result).push(now.left); keepArena(); break;
      case Op.NewObject: now.result = newCell(Kind.Object, 0); break;
      case Op.AddMember: addMember(now.result, now.left, now.right); break;

      case Op.BeginElements: loops.beginElements(now.loop, now.left); break;
      case Op.BeginRange: loops.beginRange(now.loop, now.left, now.d !== 0); break;
      case Op.JumpIfDone: if (now.loop.turns >= now.loop.count) next = now.target; break;
      case Op.Next: now.result = loops.nextElement(now.loop, now.guard, i32(now.b)); break;
      case Op.LoopKey: now.result = loops.loopKey(now.loop); break;
      case Op.JumpIfLooped: if (now.loop.turns > 0) next = now.target; break;

      case Op.WriteText: now.writeText(); break;
      case Op.WriteJson: now.writeText(); writeJson(now.left); break;
      case Op.PrintScalar: now.writeText(); text.printScalar(now.left); break;
      case Op.PrintAny: now.writeText(); text.printAny(now.left); break;
      case Op.WriteSeparator: if (now.loop.turns > 1) writeByte(Byte.Comma); break;
      case Op.BeginText: store<usize>(now.a, beginText()); break;
      case Op.EndText: now.result = endText(load<usize>(now.b)); break;

      case Op.FieldOrError: now.result = fieldOrError(now.left, now.right, now.guard); break;
      case Op.HasField: now.result = hasField(now.left, now.right, now.guard); break;
      case Op.LookupOrError: now.result = lookupOrError(now.left, now.right, now.guard); break;
      case Op.CelUnknown: now.result = newError(FailureCode.Unknown); break;
      case Op.FirstError: now.result = firstError(now.left, now.right); break;
      case Op.CelAnd: now.result = joinLogic(now.left, now.right, Kind.False); break;
      case Op.CelOr: now.result = joinLogic(now.left, now.right, Kind.True); break;
      case Op.CelBranch: if (!now.left.isBoolean) next = leaveWithError(now); break;
      case Op.CelNot: now.result = celNot(now.left); break;
      case Op.CelEqual: now.result = celEqual(now.left, now.right, false); break;
      case Op.CelNotEqual: now.result = celEqual(now.left, now.right, true); break;
      case Op.CelCompare: now.result = celCompare(now.left, now.right, i32(now.d)); break;
      case Op.CelIn: now.result = celIn(now.left, now.right); break;
      case Op.CelAdd: now.result = celAdd(now.left, now.right); break;
      case Op.CelSubtract:
      case Op.CelMultiply:
      case Op.CelDivide:
      case Op.CelRemainder: now.result = arithmetic(now.op, now.left, now.right); break;
      case Op.CelNegate: now.result = celNegate(now.left); break;
      case Op.CelMap: now.result = buildMap(now.arguments); break;
      case Op.AsOptional: now.result = asOptional(now.left); break;
      case Op.AsInt: now.result = asInt(now.left); break;
      case Op.BeginMacro: next = beginMacro(now); break;
      case Op.HasOneElement: now.result = booleanCell(membersOf(now.left).count === 1); break;
      case Op.CelResult: now.result = celResult(now.left); break;

      // Traps on an opcode that is no operation of the function table either.
      default: now.result = applyOperation(now);
    }
  }
  return false;
}

function leaveWithError(now: Instruction): Instruction {
  now.result = refuse(now.left);
  return now.target;
}

function beginMacro(now: Instruction): Instruction {
  if (!now.left.isContainer) return leaveWithError(now);
  loops.beginMembers(now.loop, now.left, true);
  return now.next;
}
