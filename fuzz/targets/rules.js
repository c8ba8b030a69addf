// A rule set that is changed as it serves. By every method and on both engines, each rule must get the answer that it gets alone.

import { ENGINES, holdEqual, outcome, resultOf } from "../checks.js";
import { textOf } from "../reference.js";
import { RuleSamples } from "../samples/rules.js";

export function generate(random) {
  const samples = new RuleSamples(random);
  const ids = random.pick([4, 12, 40]);
  const change = () => ({ id: `rule ${random.below(ids)}`, ...(random.oneIn(6) ? {} : samples.rule()) });
  const round = (changes) => ({
    changes: random.several(changes, change),
    records: [samples.record(), samples.record()],
    isChurned: random.oneIn(8),
  });
  return { options: samples.options, rounds: [round(ids * 2), ...random.several(2, () => round(6))] };
}

export function check({ options, rounds }, library) {
  const sets = ENGINES.map((engine) => library.environment({ ...options, engine }).rules({}));
  const alone = new Map();
  for (const { changes, records, isChurned } of rounds) {
    for (const { id, rule, terms } of changes) {
      const programs = rule && outcome(library, () => compileAlone(rule, terms, options, library)).value;
      for (const set of sets) {
        const { phase } = outcome(library, () => (rule ? set.set(id, rule) : set.delete(id)));
        holdEqual(
          "a set refuses the rules that do not compile alone",
          phase,
          rule && !programs ? "compile" : undefined,
        );
      }
      if (programs) alone.set(id, programs);
      else if (!rule) alone.delete(id);
    }
    // A rule this heavy leaves so much behind that the plan is made anew.
    if (isChurned)
      for (const set of sets)
        set.set("heavy", { when: "true", constants: { text: "x".repeat(50_000) } }).delete("heavy");
    const expected = records.map((json) => answersAlone(alone, json, library));
    for (const [position, set] of sets.entries()) {
      holdEqual("a set runs on the engine that was asked for", [set.engine, set.size], [ENGINES[position], alone.size]);
      checkRecords(set, expected, library);
    }
  }
}

function compileAlone({ when, output, syntax = "expr", constants }, terms, options, library) {
  const environment = library.environment({
    ...options,
    engine: "ts",
    constants: { ...options.constants, ...constants },
  });
  const cel = (source) => environment.compile(source, { syntax: "cel" });
  environment.compile(when, { syntax: "cel", expect: { type: "boolean" } });
  return {
    when: cel(when),
    terms: () => terms.map(cel),
    output: output === undefined ? undefined : environment.compile(output, { syntax }),
  };
}

/** Nothing for a rule that is false. `evaluate` gives a program's result as JSON text. */
function answerAlone(id, { when, terms, output }, evaluate, library) {
  const run = (program) => outcome(library, () => evaluate(program));
  const { value, code, diagnostics } = run(when);
  if (value === "false" || (code && terms().some((term) => run(term).value === "false"))) return [];
  if (value !== "true") return { id, code: code ?? "type_mismatch", message: diagnostics?.[0].message };
  if (!output) return { id };
  const result = run(output);
  return result.code
    ? { id, code: result.code, message: result.diagnostics[0].message }
    : { id, output: resultOf(result.value) };
}

/** JS values do not keep the spelling of a number, so they have answers of their own. */
function answersAlone(alone, json, library) {
  const value = library.parseJson(json);
  const all = (evaluate) => Array.from(alone).flatMap(([id, programs]) => answerAlone(id, programs, evaluate, library));
  return {
    json,
    value,
    ofJson: all((program) => program.evaluateJson(json)),
    ofValue: all((program) => library.stringifyJson(program.evaluate(value))),
  };
}

function checkRecords(set, expected, library) {
  const records = expected.map(({ json }) => json);
  for (const { json, value, ofJson, ofValue } of expected) {
    const methods = [
      ["matchJson of a string", (options) => set.matchJson(json, options), resultOf, ofJson],
      ["matchJson of bytes", (options) => set.matchJson(Buffer.from(json), options), resultOf, ofJson],
      ["match", (options) => set.match(value, options), (output) => resultOf(library.stringifyJson(output)), ofValue],
    ];
    for (const [method, run, read, answers] of methods) {
      holdResult(`${method} on ${set.engine}`, run({}), read, answers, json);
      const upToFirst = answers.slice(0, answers.findIndex(({ code }) => !code) + 1 || Infinity);
      holdResult(`${method} on ${set.engine}, with first,`, run({ first: true }), read, upToFirst, json);
    }
  }
  const lines = textOf(set.matchLines(Buffer.from(records.join("\n"))))
    .split("\n")
    .slice(0, -1);
  const wanted = expected.flatMap(({ ofJson: answers }, position) =>
    answers.map((answer) => ({ line: position + 1, ...answer })),
  );
  for (let at = 0; at < Math.max(lines.length, wanted.length); at++) {
    const { line, rule, error } = JSON.parse(lines[at] ?? "{}");
    const [, output] = /^\{"line":\d+,"rule":"[^"]*","output":(.*)\}$/su.exec(lines[at] ?? "") ?? [];
    holdAnswer(
      `matchLines on ${set.engine}`,
      { line, id: rule, ...error, ...(output && { output: resultOf(output) }) },
      wanted[at],
      records,
    );
  }
}

function holdResult(method, { matches, errors }, read, expected, json) {
  const got = [
    ...matches.map(({ id, ...rest }) => ("output" in rest ? { id, output: read(rest.output) } : { id })),
    ...errors.map(({ id, error }) => ({ id, code: error.code, message: error.diagnostics[0].message })),
  ];
  const wanted = [...expected.filter(({ code }) => !code), ...expected.filter(({ code }) => code)];
  for (let at = 0; at < Math.max(got.length, wanted.length); at++) holdAnswer(method, got[at], wanted[at], json);
}

/** A condition that gives no bool is no failure of a program, so there are no words to compare. */
function holdAnswer(method, got, wanted, json) {
  const words = wanted?.code && wanted.message === undefined ? { message: got?.message } : {};
  holdEqual(`${method} gives each rule its own answer`, { ...got, json }, { ...wanted, ...words, json });
}
