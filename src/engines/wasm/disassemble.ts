import { EXPONENT_SHIFT, FLAGS_SHIFT, Kind } from "../../../assembly/shared/layout.ts";
import { INSTRUCTION_WORDS } from "./assembler.ts";
import type { Bytecode } from "./emit.ts";
import { coreOperations } from "./operations.ts";
import { WORD_SIZE } from "./sections.ts";
import { SIGNATURES } from "./signatures.ts";

/** One line for each instruction, such as `3 FieldOrNull r2 r1 "id"`. For tests and for tuning. */
export function disassemble(bytecode: Bytecode): string {
  const { words, codeStart, origins } = bytecode;
  const lines = origins.map((_, number) => {
    const at = codeStart / WORD_SIZE + number * INSTRUCTION_WORDS;
    const [name, signature] = signatureOf(words[at]);
    const operands = Array.from(signature, (role, place) => operandText(bytecode, role, at + 1 + place));
    return [number, name, ...operands].filter((part) => part !== "").join(" ");
  });
  return lines.join("\n");
}

function signatureOf(opcode: number): readonly [name: string, operands: string] {
  const operation = [...coreOperations().values()].find((candidate) => candidate.opcode === opcode);
  if (!operation) return SIGNATURES[opcode as keyof typeof SIGNATURES];
  const { name, convention } = operation;
  return [name, typeof convention === "number" ? "r".repeat(1 + convention) : convention === "turn" ? "rrrr" : "r"];
}

function operandText(bytecode: Bytecode, role: string, at: number): string {
  const { words, codeStart, origins } = bytecode;
  const word = words[at];
  const instructionSize = INSTRUCTION_WORDS * WORD_SIZE;
  switch (role) {
    case "r":
      if (word < codeStart && words[word / WORD_SIZE] === 0) return "";
      if (word < codeStart) return constantText(words, words[word / WORD_SIZE] / WORD_SIZE);
      return `r${(word - codeStart - origins.length * instructionSize) / WORD_SIZE}`;
    case "j":
      return `-> ${(word - codeStart) / instructionSize}`;
    case "n":
      return String(word);
    case "t":
      return `\`${textAt(words, at)}\``;
    case "g":
      return word === 0 ? "" : "guarded";
    default:
      return "";
  }
}

function constantText(words: Int32Array, cell: number): string {
  const kind: Kind = words[cell] & ((1 << FLAGS_SHIFT) - 1);
  const payload = new DataView(words.buffer, (cell + 2) * WORD_SIZE);
  if (kind <= Kind.True) return ["null", "false", "true"][kind];
  if (kind === Kind.Pattern) return `pattern ${words[cell + 2]}`;
  if (kind === Kind.Double) return String(new DataView(words.buffer).getFloat64(words[cell + 2], true));
  if (kind === Kind.Int || kind === Kind.Duration || kind === Kind.Timestamp)
    return String(payload.getBigInt64(0, true));
  if (kind === Kind.ShortDecimal) return `${payload.getBigInt64(0, true)}e${words[cell] >> EXPONENT_SHIFT}`;
  return kind === Kind.String ? `"${textAt(words, cell + 2)}"` : textAt(words, cell + 2);
}

/** The text whose address and length are the two words from `at`. */
function textAt(words: Int32Array, at: number): string {
  return new TextDecoder().decode(new Uint8Array(words.buffer, words[at], words[at + 1]));
}
