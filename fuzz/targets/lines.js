// NDJSON through evaluateLines and stream, which must give what evaluateJson gives for each line alone.

import { ENGINES, failure, holdEqual, outcome, resultOf } from "../checks.js";
import { mutate, mutateBytes } from "../mutate.js";
import { textOf } from "../reference.js";
import { JSON_PIECES, JsonSamples } from "../samples/json.js";
import { readerOf } from "../samples/readers.js";
import { holdToReference } from "./json.js";

export function generate(random) {
  const samples = new JsonSamples(random, { oneLine: true });
  const records = [samples.record(), ...random.several(4, () => samples.record())];
  // Real records are much alike, which a scanner may count on, so most lines are one of a few, or nearly.
  const line = () => {
    const record = random.pick(records);
    const text = random.oneIn(4) ? mutate(random, record, JSON_PIECES) : record;
    const bytes = Buffer.from(text + random.pick(["\n", "\n", "\n", "\r\n", "\n\n", "\n \t\r\n"]));
    return random.oneIn(20) ? mutateBytes(random, bytes) : bytes;
  };
  const isLong = random.oneIn(30) && records.join("").length < 10_000;
  const lines = Buffer.concat(random.several(isLong ? 600 : 10, line));
  const ndjson = random.oneIn(2) ? lines : lines.subarray(0, -1);
  const chunk = 1 + random.below(ndjson.length / random.pick([1, 20]));
  return { ...readerOf(random, JSON.parse(records[0])), ndjson, chunk };
}

export async function check({ syntax, source, paths, ndjson, chunk }, library) {
  const programs = outcome(library, () => ENGINES.map((engine) => library.compile(source, { syntax, engine }))).value;
  if (!programs) return;
  const expected = lineByLine(programs.at(-1), ndjson, paths, library);
  for (const program of programs) {
    const whole = await answersOf((options) => program.evaluateLines(ndjson, options));
    holdAnswers(`evaluateLines on ${program.engine}`, whole, expected);
    const streamed = await answersOf((options) => through(program.stream(options), ndjson, chunk));
    holdAnswers(`stream on ${program.engine}`, streamed, expected);
  }
}

/** One answer at a time, so that a finding shows only the first that differs. */
function holdAnswers(method, got, expected) {
  for (const part of ["rejected", "results"]) {
    for (let index = 0; index < Math.max(got[part].length, expected[part].length); index++) {
      holdEqual(`${method} gives each line's own answer`, got[part][index], expected[part][index]);
    }
  }
}

function lineByLine(program, ndjson, paths, library) {
  const answers = { results: [], rejected: [] };
  for (const [index, line] of ndjson.toString("latin1").split("\n").entries()) {
    if (/^(?:\xef\xbb\xbf)?[ \t\r]*$/.test(line)) continue;
    const bytes = Buffer.from(line.replace(/\r$/, ""), "latin1");
    const answer = outcome(library, () => resultOf(program.evaluateJson(bytes)));
    holdToReference(answer, textOf(bytes)?.replace(/^\ufeff/, ""), paths);
    if (answer.code) answers.rejected.push(rejection(index + 1, bytes, answer));
    else answers.results.push(answer.value);
  }
  return answers;
}

async function answersOf(run) {
  const rejected = [];
  const output = await run({ onError: (error, { line, bytes }) => rejected.push(rejection(line, bytes, error)) });
  const lines = textOf(output)?.split("\n");
  holdEqual("results are whole lines of UTF-8", lines?.pop(), "");
  return { results: lines.map(resultOf), rejected };
}

function rejection(line, bytes, error) {
  return { line, text: textOf(bytes)?.replace(/^\ufeff+/, ""), ...failure(error) };
}

async function through(stream, bytes, size) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
  const output = [];
  for await (const piece of ReadableStream.from(chunks).pipeThrough(stream)) output.push(piece);
  return Buffer.concat(output);
}
