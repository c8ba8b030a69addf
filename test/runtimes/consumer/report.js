// What every runtime is asked to do. It uses nothing but the package and web standards.
import { compile, load, SlotwiseError } from "slotwise";

const PROCESS = `
name: total
input_schema: { type: object, properties: { price: { type: number } }, required: [price] }
tasks:
  - { id: triple, output: "$: input.price * 3", switch: end }
output: "$: outputs.triple"
`;

function outcome(run) {
  try {
    return { value: run() };
  } catch (error) {
    if (!(error instanceof SlotwiseError)) throw error;
    return { phase: error.phase, code: error.code, message: error.message };
  }
}

// Not through Response, which Node 20 cannot load without WebAssembly.
async function streamed(program, text) {
  const results = new Blob([text]).stream().pipeThrough(program.stream()).pipeThrough(new TextDecoderStream());
  let whole = "";
  for await (const chunk of results) whole += chunk;
  return whole;
}

export async function report(cases) {
  const engines = new Set();
  const compiled = (source, syntax) => {
    const program = compile(source, { syntax });
    engines.add(program.engine);
    return program;
  };
  return {
    outcomes: cases.map(({ source, syntax, context }) => outcome(() => compiled(source, syntax).evaluateJson(context))),
    condition: compiled("id.matches('^A-[0-9]+$') && n > 2", "cel").evaluateJson('{"id":"A-17","n":3}'),
    stream: await streamed(compiled("$: n + 1", "expr"), '{"n":9007199254740993}\n{"n":0.1}\n'),
    definition: load({ "total.genroc.yaml": PROCESS }).process("total").start({ price: 19.99 }).output,
    engines: [...engines],
    wasmOnDemand: outcome(() => compile("$: 1", { engine: "wasm" }).engine),
  };
}
