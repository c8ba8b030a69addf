import { keepArena } from "../base/arena.ts";
import { Byte } from "../base/bytes.ts";
import { booleanCell, Cell, newCell } from "../base/cell.ts";
import { beginText, endText, writeByte, writeBytes } from "../base/output.ts";
import { charge, Run } from "../base/run.ts";
import { addMember, membersOf, newArray } from "../json/members.ts";
import { constantValue } from "../json/scanner.ts";
import { writeJson } from "../json/writer.ts";
import { conformWhole, Guard } from "../schema/guard.ts";
import { Schema } from "../schema/schema.ts";
import { Kind } from "../shared/layout.ts";
import { Op } from "../shared/opcodes.ts";
import { enterRoutine, leaveRoutine, Routine } from "./calls.ts";
import { celCompare, celEqual, celIn } from "./cel/compare.ts";
import { celAdd, celSize, fieldOrError, hasField, lookupOrError } from "./cel/containers.ts";
import { celDouble, celInt, celString } from "./cel/conversions.ts";
import { celNot, celResult, firstError, joinLogic, refuse } from "./cel/errors.ts";
import { arithmetic, asDouble, asInt, celNegate } from "./cel/numbers.ts";
import { celContains, celHasAffix, celMatches } from "./cel/strings.ts";
import * as exact from "./exact.ts";
import { settleHistory } from "./history.ts";
import { Instruction } from "./instruction.ts";
import { beginElements, beginMembers, beginRange, Loop, loopKey, newArrayFor, nextElement } from "./loops.ts";
import * as reads from "./reads.ts";
import * as text from "./text.ts";

/** Runs up to `End`. This loop holds what moves control or has an effect; `resultOf` holds the rest. */
export function execute(start: Instruction): void {
  let next = start;
  while (true) {
    const now = next;
    next = now.next;
    Run.instruction = changetype<usize>(now);
    switch (now.op) {
      case Op.End:
        return;
      case Op.Assign:
        now.result = now.left;
        keepArena();
        break;
      case Op.Charge:
        charge(i32(now.b));
        break;
      case Op.Jump:
        next = now.target;
        break;
      case Op.JumpIfKind:
        if (now.left.kind === now.c) next = now.target;
        break;
      case Op.JumpUnlessKind:
        if (now.left.kind !== now.c) next = now.target;
        break;
      case Op.JumpIfFalsy:
        if (text.isFalsy(now.left)) next = now.target;
        break;
      case Op.JumpIfFalse:
        if (!exact.truthOf(now.left)) next = now.target;
        break;
      case Op.JumpIfTrue:
        if (exact.truthOf(now.left)) next = now.target;
        break;
      case Op.CelBranch:
        if (now.left.isBoolean) break;
        now.result = refuse(now.left);
        next = now.target;
        break;
      case Op.Call:
        next = changetype<Instruction>(enterRoutine(changetype<Routine>(now.c), now.left, changetype<usize>(next)));
        break;
      case Op.Return:
        next = changetype<Instruction>(leaveRoutine());
        break;
      case Op.SettleHistory:
        settleHistory(now.left, now.right, now.d !== 0);
        break;
      case Op.ConformContext:
        conformWhole(now.left, changetype<Schema>(now.c));
        break;
      case Op.Append:
        membersOf(now.result).push(now.left);
        break;
      case Op.Collect:
        membersOf(now.result).push(now.left);
        keepArena();
        break;
      case Op.AddMember:
        addMember(now.result, now.left, now.right);
        break;
      case Op.BeginElements:
        beginElements(changetype<Loop>(now.c), now.left);
        break;
      case Op.BeginRange:
        beginRange(changetype<Loop>(now.c), now.left, now.d !== 0);
        break;
      case Op.BeginMacro:
        if (now.left.isContainer) {
          beginMembers(changetype<Loop>(now.c), now.left, true);
        } else {
          now.result = refuse(now.left);
          next = now.target;
        }
        break;
      case Op.JumpIfDone:
        if (changetype<Loop>(now.c).turns >= changetype<Loop>(now.c).count) next = now.target;
        break;
      case Op.JumpIfLooped:
        if (changetype<Loop>(now.c).turns > 0) next = now.target;
        break;
      case Op.WriteBytes:
        writeBytes(now.b, now.c);
        break;
      case Op.WriteJson:
        writeJson(now.left);
        break;
      case Op.WriteSeparator:
        if (changetype<Loop>(now.c).turns > 1) writeByte(Byte.Comma);
        break;
      case Op.PrintScalar:
        text.printScalar(now.left);
        break;
      case Op.PrintAny:
        text.printAny(now.left);
        break;
      case Op.BeginText:
        store<usize>(now.a, beginText());
        break;
      case Op.FieldOrNull:
        now.result = reads.orNull(reads.readField(now.left, now.right, now.guard));
        break;
      case Op.FieldOrFail:
        now.result = reads.fieldOrFail(now.left, now.right, now.guard);
        break;
      case Op.FieldOrError:
        now.result = fieldOrError(now.left, now.right, now.guard);
        break;
      default:
        now.result = resultOf(now);
    }
  }
}

// biome-ignore format: a table, one operation to a line
// @inline
function resultOf(now: Instruction): Cell {
  switch (now.op) {
    case Op.Move: return now.left;
    case Op.DeclaredOrNull: return reads.declaredOrNull(now.left, now.right, now.guard);
    case Op.GenerationOrFail: return reads.generationOrFail(now.left, now.right, now.guard);
    case Op.ElementOrNull: return reads.orNull(reads.readElement(now.left, now.c, now.guard));
    case Op.LookupOrNull: return reads.lookupOrNull(now.left, now.right, now.guard);

    case Op.Add: return exact.add(now.left, now.right);
    case Op.Subtract: return exact.subtract(now.left, now.right);
    case Op.Multiply: return exact.multiply(now.left, now.right);
    case Op.Divide: return exact.divide(now.left, now.right);
    case Op.Remainder: return exact.remainder(now.left, now.right);
    case Op.Compare: return booleanCell((exact.compare(now.left, now.right) & i32(now.d)) !== 0);
    case Op.Equal: return booleanCell(exact.equal(now.left, now.right));
    case Op.NotEqual: return booleanCell(!exact.equal(now.left, now.right));
    case Op.Round: return exact.round(now.left, now.right);
    case Op.Fixed: return exact.fixed(now.left, now.right);
    case Op.Not: return booleanCell(!exact.truthOf(now.left));
    case Op.Negate: return exact.negate(now.left);
    case Op.Plus: return exact.plus(now.left);

    case Op.Container: return constantValue(now.left);
    case Op.NewArray: return newArray(i32(now.b));
    case Op.NewArrayForLoop: return newArrayFor(changetype<Loop>(now.c));
    case Op.NewObject: return newCell(Kind.Object, 0);
    case Op.Next: return nextElement(changetype<Loop>(now.c), changetype<Guard>(now.d), i32(now.b));
    case Op.LoopKey: return loopKey(changetype<Loop>(now.c));

    case Op.EndText: return endText(load<usize>(now.b));
    case Op.SortedJson: return text.sortedJson(now.left);
    case Op.ByteLength: return text.byteLength(now.left);
    case Op.ShellQuote: return text.shellQuote(now.left);
    case Op.Join: return text.join(now.left, now.right);
    case Op.Default: return text.orDefault(now.left, now.right);

    case Op.HasField: return hasField(now.left, now.right, now.guard);
    case Op.LookupOrError: return lookupOrError(now.left, now.right, now.guard);
    case Op.FirstError: return firstError(now.left, now.right);
    case Op.CelAnd: return joinLogic(now.left, now.right, Kind.False);
    case Op.CelOr: return joinLogic(now.left, now.right, Kind.True);
    case Op.CelNot: return celNot(now.left);
    case Op.CelEqual: return celEqual(now.left, now.right, false);
    case Op.CelNotEqual: return celEqual(now.left, now.right, true);
    case Op.CelCompare: return celCompare(now.left, now.right, i32(now.d));
    case Op.CelIn: return celIn(now.left, now.right);
    case Op.CelAdd: return celAdd(now.left, now.right);
    case Op.CelSubtract:
    case Op.CelMultiply:
    case Op.CelDivide:
    case Op.CelRemainder: return arithmetic(now.op, now.left, now.right);
    case Op.CelNegate: return celNegate(now.left);
    case Op.CelSize: return celSize(now.left);
    case Op.CelContains: return celContains(now.left, now.right);
    case Op.CelStartsWith: return celHasAffix(now.left, now.right, false);
    case Op.CelEndsWith: return celHasAffix(now.left, now.right, true);
    case Op.CelMatches: return celMatches(now.left, i32(now.c), i32(now.d));
    case Op.CelInt: return celInt(now.left);
    case Op.CelDouble: return celDouble(now.left);
    case Op.CelString: return celString(now.left);
    case Op.AsInt: return asInt(now.left);
    case Op.AsDouble: return asDouble(now.left);
    case Op.HasOneElement: return booleanCell(membersOf(now.left).count === 1);
    case Op.CelResult: return celResult(now.left);
    default: return unreachable();
  }
}
