// One JSON document through evaluateJson, as text and as bytes, and through parseJson.

import { ENGINES, hold, holdEqual, outcome, resultOf } from "../checks.js";
import { mutate, mutateBytes } from "../mutate.js";
import { exactValue, isRecord, textOf, valueAt } from "../reference.js";
import { JSON_PIECES, JsonSamples } from "../samples/json.js";
import { readerOf } from "../samples/readers.js";

/** The default `limits.dataDepth`, which `JSON.parse` does not have. */
const DEEPEST = 1000;

export function generate(random) {
  const valid = new JsonSamples(random).record();
  const reader = readerOf(random, JSON.parse(valid));
  const text = random.oneIn(2) ? valid : mutate(random, valid, JSON_PIECES);
  return { ...reader, json: random.oneIn(8) ? mutateBytes(random, Buffer.from(text)) : text };
}

export function check({ syntax, source, paths, json }, library) {
  const text = typeof json === "string" ? json : textOf(json);
  const bytes = typeof json === "string" && !json.isWellFormed() ? undefined : Buffer.from(json);
  const answers = ENGINES.flatMap((engine) =>
    [text, bytes]
      .filter((form) => form !== undefined)
      .map((form) => outcome(library, () => resultOf(library.compile(source, { syntax, engine }).evaluateJson(form)))),
  );
  const plain = text?.replace(/^\ufeff/, "");
  for (const answer of answers) if (answer.phase !== "compile") holdToReference(answer, plain, paths);
  for (const answer of answers) holdEqual("the engines agree, on text and on bytes", answer, answers[0]);
  if (text !== undefined) checkParseJson(text, plain, library);
}

/** `json` is undefined for bytes that are not UTF-8. */
export function holdToReference(answer, json, paths) {
  if (answer.code === "limit_exceeded" && (!paths || mayBeTooDeep(json))) return;
  const record = json === undefined ? undefined : exactValue(json);
  hold("what JSON.parse refuses is invalid_json", (answer.code === "invalid_json") === (record === undefined), answer);
  const expected = isRecord(record) && paths?.map((path) => valueAt(record, path));
  if (!expected || expected.includes(undefined)) return;
  holdEqual("a path gives what JSON.parse finds there", answer, { value: JSON.stringify(expected) });
}

function checkParseJson(text, plain, library) {
  const parsed = outcome(library, () => library.parseJson(text));
  if (parsed.code === "limit_exceeded" && (mayBeTooDeep(text) || /[eE][-+]?\d{15}/.test(text))) return;
  const isJson = exactValue(plain) !== undefined;
  holdEqual("parseJson refuses what JSON.parse does", parsed.code, isJson ? undefined : "invalid_json");
  if (!isJson) return;
  const rounded = (json) => JSON.stringify(JSON.parse(json));
  holdEqual("parseJson reads what JSON.parse does", rounded(library.stringifyJson(parsed.value)), rounded(plain));
}

function mayBeTooDeep(json = "") {
  return json.replace(/[^[{]/g, "").length > DEEPEST;
}
