// The core reports a code and an instruction. This turns them into the error that the TS engine would throw.

import { FailureCode } from "../../../assembly/shared/failures.ts";
import type { JsonFault } from "../../../assembly/shared/json-faults.ts";
import { FLAGS_SHIFT, Kind } from "../../../assembly/shared/layout.ts";
import { Op } from "../../../assembly/shared/opcodes.ts";
import type { CoreFailure } from "../../../bindings/image.ts";
import { type EvaluationFailure, evaluationError, problemOf } from "../../ir/failures.ts";
import type { Code } from "../../source/codes.ts";
import { problemError, type SlotwiseError } from "../../source/error.ts";
import { jsonError, NOT_UTF8 } from "../../source/json-error.ts";
import type { Limits } from "../../source/limits.ts";
import { decodeUtf8 } from "../../source/utf8.ts";
import type { JsonKind } from "../../value/value.ts";
import { INSTRUCTION_WORDS, type Origin } from "./assembler.ts";
import type { Bytecode } from "./emit.ts";
import { WORD_SIZE } from "./sections.ts";

const OUT_OF_MEMORY: EvaluationFailure = {
  why: "other",
  problem: {
    code: "limit_exceeded",
    message: "the WebAssembly core ran out of memory",
    help: "lower limits.steps and limits.contextLength, so that such an input is refused sooner",
  },
};

/** The codes whose failure is built from the details that the core left, and one that never stops it. */
type SpecialCode =
  | FailureCode.InvalidJson
  | FailureCode.MissingKey
  | FailureCode.WrongKind
  | FailureCode.ContextNotObject
  | FailureCode.ResultNotBoolean
  | FailureCode.BadConversion
  | FailureCode.InvalidContext
  | FailureCode.Unknown;

/** A new code does not compile until it has a row here or a case in `failureOf`. */
const PLAIN: Record<Exclude<FailureCode, SpecialCode>, EvaluationFailure> = {
  [FailureCode.IndexOutOfRange]: { why: "indexOutOfRange" },
  [FailureCode.NotWhole]: { why: "notWhole" },
  [FailureCode.BadPlaces]: { why: "badPlaces" },
  [FailureCode.BadBounds]: { why: "badBounds" },
  [FailureCode.NegativeCount]: { why: "negativeCount" },
  [FailureCode.BadFormat]: { why: "badFormat" },
  [FailureCode.NotDecimalText]: { why: "notDecimalText" },
  [FailureCode.NothingToReplace]: { why: "nothingToReplace" },
  [FailureCode.BadPattern]: { why: "badPattern" },
  [FailureCode.DivisionByZero]: { why: "divisionByZero" },
  [FailureCode.NumberTooLong]: { why: "numberTooLong" },
  [FailureCode.IntOverflow]: { why: "intOverflow" },
  [FailureCode.NotFinite]: { why: "notFinite" },
  [FailureCode.TimeOutOfRange]: { why: "timeOutOfRange" },
  [FailureCode.NoValue]: { why: "noValue" },
  [FailureCode.EmptyList]: { why: "emptyList" },
  [FailureCode.OutsideString]: { why: "outsideString" },
  [FailureCode.DuplicateKey]: { why: "duplicateKey" },
  [FailureCode.KeyNotString]: { why: "keyNotString" },
  [FailureCode.CallDepth]: { why: "callDepth" },
  [FailureCode.Steps]: { why: "limit", limit: "steps" },
  [FailureCode.Cost]: { why: "limit", limit: "cost" },
  [FailureCode.OutputLength]: { why: "limit", limit: "outputLength" },
  [FailureCode.ContextValues]: { why: "limit", limit: "contextLength" },
  [FailureCode.DataDepth]: { why: "limit", limit: "dataDepth" },
  [FailureCode.OutOfMemory]: OUT_OF_MEMORY,
};

/** What a failure's numbers are looked up in. */
type Tables = Pick<Bytecode, "words" | "codeStart" | "origins" | "requirements">;

/** For a failure of the record itself, before any program ran on it. */
export const NO_BYTECODE: Tables = /* @__PURE__ */ (() => ({
  words: new Int32Array(0),
  codeStart: 0,
  origins: [],
  requirements: new Map(),
}))();

const KIND_BY_FIRST_BYTE: Record<string, JsonKind> = { n: "null", '"': "string", "[": "array", "{": "object" };

/** `record` gives the bytes from the start of the record that failed. */
export function errorOfFailure(
  failed: CoreFailure,
  bytecode: Tables,
  limits: Limits,
  record: () => Uint8Array,
): SlotwiseError {
  if (failed.why === FailureCode.InvalidJson) return invalidJson(failed.first, failed.second, record());
  const origin = bytecode.origins[(failed.instruction - bytecode.codeStart) / WORD_SIZE / INSTRUCTION_WORDS];
  const failure = failureOf(failed, bytecode, origin);
  return evaluationError(failure, failure.why === "invalidResult" ? undefined : origin?.site, limits);
}

export function codeOfFailure(failed: CoreFailure, bytecode: Tables): Code {
  return failed.why === FailureCode.InvalidJson ? "invalid_json" : problemOf(failureOf(failed, bytecode)).code;
}

/** Bytes that are not UTF-8 break the grammar too, as a UTF-16 file does, and are the cause to name. */
function invalidJson(fault: JsonFault, offset: number, record: Uint8Array): SlotwiseError {
  try {
    return jsonError(fault, decodeUtf8(record), decodeUtf8(record.subarray(0, offset)).length);
  } catch {
    return problemError("evaluate", NOT_UTF8);
  }
}

function failureOf(
  { why, instruction, first, second, detail }: CoreFailure,
  bytecode: Tables,
  origin?: Origin,
): EvaluationFailure {
  switch (why) {
    case FailureCode.MissingKey:
      return {
        why: "missingKey",
        found: CEL_ONLY[kindOfHeader(first)] ?? kindName(first),
        key: origin?.key,
        keys: detail.map(String),
      };
    case FailureCode.WrongKind: {
      const headers = second === -1 ? [first] : [first, second];
      return { why: "wrongKind", found: headers.map(origin?.site.isCel ? celTypeName : kindName) };
    }
    case FailureCode.ContextNotObject:
      return { why: "contextNotObject", found: kindName(first) };
    case FailureCode.ResultNotBoolean:
      return { why: "resultNotBoolean", found: KIND_BY_FIRST_BYTE[String.fromCharCode(first)] ?? "number" };
    case FailureCode.BadConversion:
      return {
        why: "unreadable",
        target: origin?.callee?.name as (EvaluationFailure & { why: "unreadable" })["target"],
      };
    case FailureCode.InvalidContext: {
      const { schema = {}, keyword = "types", key: missing } = bytecode.requirements.get(first) ?? {};
      const path = detail.toReversed().concat(missing ?? []);
      return {
        why: bytecode.words[instruction / WORD_SIZE] === Op.CheckResult ? "invalidResult" : "invalidContext",
        violation: { path, keyword, schema, found: kindName(second) },
      };
    }
    case FailureCode.InvalidJson:
    case FailureCode.Unknown:
      throw new Error(`the failure code ${why} is not that of an instruction`);
    default:
      return PLAIN[why];
  }
}

function kindOfHeader(header: number): Kind {
  return header & ((1 << FLAGS_SHIFT) - 1);
}

function kindName(header: number): JsonKind {
  switch (kindOfHeader(header)) {
    case Kind.Null:
      return "null";
    case Kind.False:
    case Kind.True:
      return "boolean";
    case Kind.String:
      return "string";
    case Kind.Array:
      return "array";
    case Kind.Object:
      return "object";
    default:
      return "number";
  }
}

const CEL_ONLY: Partial<Record<Kind, string>> = {
  [Kind.Timestamp]: "timestamp",
  [Kind.Duration]: "duration",
  [Kind.Optional]: "optional",
};

function celTypeName(header: number): string {
  if (kindOfHeader(header) === Kind.Int) return "int";
  if (kindOfHeader(header) === Kind.Double) return "double";
  const names = { null: "null", boolean: "bool", number: "number", string: "string", array: "list", object: "map" };
  return CEL_ONLY[kindOfHeader(header)] ?? names[kindName(header)];
}
