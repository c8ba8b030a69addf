// slotwise with one fault put in, which the query of this module's URL names.

import * as sound from "../../dist/src/index.js";

const fault = new URL(import.meta.url).search.slice(1);

const FAULTY_RESULTS = {
  errs: (json) => (json.startsWith("[") ? JSON.stringify(JSON.parse(json)) : new Array(-1)),
  hangs() {
    for (;;);
  },
};

export const { SlotwiseError, parseJson, stringifyJson } = sound;

export function compile(source, options) {
  const program = sound.compile(source, options);
  const evaluateJson = (json) => {
    const result = program.evaluateJson(json);
    return options.engine === "ts" ? FAULTY_RESULTS[fault](Buffer.from(result).toString()) : result;
  };
  return { ...program, evaluateJson };
}
