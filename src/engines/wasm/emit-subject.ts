// The image of one subject of a rule set. It leaves its value in a register, and writes nothing.

import { Op } from "../../../assembly/shared/opcodes.ts";
import { Form } from "../../../assembly/shared/rule-sets.ts";
import type { Node, NodeOf } from "../../ir/nodes.ts";
import { pathsOf } from "../../ir/paths.ts";
import type { Subject } from "../../ir/rules/subjects.ts";
import { turnSteps } from "../../ir/weight.ts";
import type { Limits } from "../../source/limits.ts";
import { type Bytecode, emitHead, finishImage } from "./emit.ts";
import { emitValue } from "./emit-value.ts";
import { Emitter } from "./emitter.ts";
import type { Address } from "./sections.ts";

/** `addressOf` gives the place in the core of a path that has been loaded. `result` is the offset of the register. */
export function emitSubject(
  { form, ir, inputs }: Subject,
  limits: Limits,
  addressOf: (path: Subject) => number,
): { readonly bytecode: Bytecode; readonly result: number } {
  const sharing = (emitter: Emitter, node: Node): Address => {
    const path = inputs.get(node);
    return path ? emitter.code.compute(Op.SharedValue, { b: addressOf(path) }) : emitValue(emitter, node);
  };
  const emitter = new Emitter(sharing, pathsOf(ir));
  const { code } = emitter;
  emitHead(emitter, limits, undefined);
  const result = code.sections.addData([0]);
  if (form === Form.Each && (ir.root.op === "exists" || ir.root.op === "all")) emitEach(emitter, ir.root, result);
  else code.emit(Op.Move, { a: result, b: emitter.value(ir.root) });
  code.emit(Op.End);
  return { bytecode: finishImage(emitter), result: result.offset };
}

/** The list is the result from the start, so the turns before a failure count, as they would for `exists`. */
function emitEach(emitter: Emitter, each: NodeOf<"all" | "exists" | "existsOne">, result: Address): void {
  const { code } = emitter;
  const loop = emitter.newLoop();
  code.emit(Op.BeginMacro, { a: result, b: emitter.value(each.source), c: loop.state, d: loop.end });
  code.emit(Op.NewArrayForLoop, { a: result, c: loop.state });
  emitter.turns(loop, each, turnSteps([each.test]), () =>
    code.emit(Op.Collect, { a: result, b: emitter.value(each.test) }),
  );
  code.place(loop.end);
}
