import { expect, test } from "vitest";
import { coreTokenizer } from "../../bindings/core.ts";
import { Grammar, portableTokenizer } from "../../bindings/tokenizer.ts";
import { disassemble } from "../../src/engines/wasm/disassemble.ts";
import { emitProgram } from "../../src/engines/wasm/emit.ts";
import { IrBuilder } from "../../src/ir/builder.ts";
import { guardIr } from "../../src/ir/guard.ts";
import { celFrontEnd } from "../../src/languages/cel/front-end.ts";
import { exprFrontEnd } from "../../src/languages/expr/front-end.ts";
import { templateFrontEnd } from "../../src/languages/template/front-end.ts";
import { Budget } from "../../src/source/budget.ts";
import { DEFAULT_LIMITS as limits } from "../../src/source/limits.ts";
import { looseSlot } from "../../src/source/span.ts";
import { requireSchema } from "../../src/types/read-schema.ts";
import { readCases } from "../support/cases.ts";

function listing(frontEnd, source, schema) {
  const builder = new IrBuilder();
  const { node } = frontEnd(looseSlot(source), {
    tokenizer: coreTokenizer,
    limits,
    builder,
    budget: new Budget(limits),
  });
  const ir = builder.finish(node);
  const guarded = schema ? guardIr(ir, requireSchema(schema, new Budget(limits)), new Budget(limits)) : ir;
  return `\n${disassemble(emitProgram(guarded, limits))}\n`;
}

test("a path that is read twice is looked up once, and the result is written as it is computed", () => {
  expect(listing(exprFrontEnd, "$: {total: o.price * 1.5, label: o.id ?? 'none'}")).toMatchInlineSnapshot(`
    "
    0 FieldOrFail r1 r0 "o"
    1 FieldUnlessList r2 r1 "price"
    2 Multiply r3 r2 15e-1
    3 WriteJson r3 \`{"total":\`
    4 FieldUnlessList r4 r1 "id"
    5 Move r5 r4
    6 WriteText \`,"label":\`
    7 JumpUnlessKind r5 0 -> 9
    8 Move r5 "none"
    9 WriteJson r5 \`\`
    10 WriteText \`}\`
    11 End
    "
  `);
});

test("a range keeps its state in registers", () => {
  expect(listing(templateFrontEnd, "{{ range .xs }}<{{ . }}>{{ end }}")).toMatchInlineSnapshot(`
    "
    0 FieldOrFail r8 r0 "xs"
    1 WriteText \`"\`
    2 BeginRange r8 r1 0
    3 JumpIfDone r1 -> 8
    4 Next r9 10 r1
    5 PrintAny r9 \`<\`
    6 WriteText \`>\`
    7 Jump -> 3
    8 WriteText \`"\`
    9 End
    "
  `);
});

test("a condition is charged for each side that runs", () => {
  expect(listing(celFrontEnd, "a > 1 && b == 0.5")).toMatchInlineSnapshot(`
    "
    0 Charge 3
    1 FieldOrError r1 r0 "a"
    2 CelCompare r2 r1 1 4
    3 Move r3 r2
    4 JumpIfKind r3 1 -> 9
    5 Charge 2
    6 FieldOrError r4 r0 "b"
    7 CelEqual r5 r4 0.5
    8 CelAnd r3 r3 r5
    9 CelResult r6 r3
    10 WriteJson r6 \`\`
    11 End
    "
  `);
});

test("the core and TypeScript give the same tokens for every case", () => {
  for (const { source } of [...readCases("expr-eval"), ...readCases("template-eval")]) {
    for (const grammar of [Grammar.ExprSlot, Grammar.ExprBare, Grammar.Template]) {
      expect(coreTokenizer(grammar, source)).toEqual(portableTokenizer(grammar, source));
    }
  }
});

test("a path is looked up and guarded once under a schema too", () => {
  const schema = { properties: { o: { properties: { a: { type: "number" }, b: { type: "number" } } } } };
  expect(listing(exprFrontEnd, "$: [o.a, o.b, o.a]", schema).match(/"\w" guarded/g)).toEqual([
    '"o" guarded',
    '"a" guarded',
    '"b" guarded',
  ]);
});
