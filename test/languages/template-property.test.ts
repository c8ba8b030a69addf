import fc from "fast-check";
import { expect, test } from "vitest";
import { SlotwiseError } from "../../src/index.ts";
import { templateContext, templateSource } from "../support/templates.ts";
import { template } from "./template-support.ts";

const seed = 20_260_103;

function attempt(run) {
  try {
    return { text: JSON.parse(run()) };
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    return { phase: error.phase, diagnostics: error.diagnostics };
  }
}

test("the engines give the same text or the same error on random templates", () => {
  const seen = { texts: 0, errors: 0 };
  const contexts = fc.array(templateContext, { minLength: 3, maxLength: 3 });
  const agree = fc.property(templateSource, contexts, (source, records) => {
    const [wasm, ts] = [template(source, "wasm"), template(source, "ts")];
    for (const record of records) {
      const expected = attempt(() => ts.evaluateJson(record));
      expect(attempt(() => wasm.evaluateJson(record))).toEqual(expected);
      seen[expected.phase ? "errors" : "texts"]++;
    }
  });
  fc.assert(agree, { seed, numRuns: 600 });
  expect(seen.texts).toBeGreaterThan(600);
  expect(seen.errors).toBeGreaterThan(200);
});

test("the engines read any run of template pieces alike", () => {
  const piece = fc.constantFrom(
    ...[
      "{{",
      "{{ ",
      "{{- ",
      "}}",
      " }}",
      " -}}",
      "/*",
      "*/",
      " ",
      "\n",
      '"',
      "`",
      "'",
      "\\",
      "(",
      ")",
      "|",
      ",",
      ":=",
      "=",
    ],
    ...[".", ".a", "$", "$x", "-", "1", "e", "_", "é", "🌲", "\ud83c", "if ", "range ", "else", "end", "len ", "nil"],
  );
  const agree = fc.property(fc.array(piece, { maxLength: 10 }), (pieces) => {
    const source = `{{${pieces.join("")}}}`;
    const [wasm, ts] = ["wasm", "ts"].map((engine) =>
      attempt(() => template(source, engine).evaluateJson('{"a":[1]}')),
    );
    expect(wasm).toEqual(ts);
  });
  fc.assert(agree, { seed, numRuns: 1000 });
});
