// Slots of each syntax: the tokenizer in WASM and in JavaScript, the parser, the checker, and then both engines.

import { ENGINES, holdEqual, holdWithin, outcome, resultOf } from "../checks.js";
import { mutate } from "../mutate.js";
import { readCases } from "../samples/cases.js";
import { CEL_CASES } from "../samples/cel.js";
import { JSON_PIECES } from "../samples/json.js";

const words = (text) => text.split(" ");

const COMMON = [
  ..."()[]{}.,:\"'`\\ \t\n\r\0-+01e_é😀\xa0\ufeff",
  "\ud83d",
  ...words("\\u \\x \\n 0x 1e 1.50 1e400 true"),
];
const OPERATORS = words("* / % ! < <= == != && || ? null 9223372036854775807");
/** A test holds these cases to calling every function. Swapped for a name, each meets another's arguments. */
const EXPR_FUNCTIONS = [
  ...new Set(readCases("expr-functions").flatMap(({ source }) => source.match(/\w+(?=\()/g) ?? [])),
];
const TEMPLATE_FUNCTIONS =
  "len json toJson default join shellQuote eq ne lt le gt ge and or not index hasKey slice print println printf html " +
  "urlquery quote upper lower trim trunc replace contains hasPrefix hasSuffix indent nindent add sub mul div";
const PIECES = {
  expr: [...COMMON, ...OPERATORS, ...words("$ $$ ${ $: ?? => input .a [0]"), ...EXPR_FUNCTIONS],
  template: [
    ...COMMON,
    ...words("{{ }} {{- -}} /* */ | $ $x := = nil {{end}} {{else}} {{break}} {{.}} .inputs % %d %.2f %q %-5s %x"),
  ].concat(words(`if else range with define template block ${TEMPLATE_FUNCTIONS}`).map((word) => `${word} `)),
  cel: [
    ...COMMON,
    ...OPERATORS,
    " in ",
    ...words(`// r' b" ''' 1u has( size( int( dyn( .all(x, .map(x, .a [0] .?a [? .orValue( math. cel.bind(x,`),
  ],
};

const CASES = {
  expr: [...readCases("expr-eval"), ...readCases("expr-types"), ...readCases("expr-functions")],
  template: [...readCases("template-eval"), ...readCases("template-functions")],
  cel: CEL_CASES,
};

/** Low, so that a loop of a billion turns is no hang. The engines count steps differently, and may part there. */
const LIMITS = { steps: 200_000 };

export function generate(random) {
  const syntax = random.pick(Object.keys(CASES));
  const { source, schema, context = "{}" } = random.pick(CASES[syntax]);
  const pieces = random.oneIn(4) ? tokensOf(random.pick(CASES[syntax]).source) : PIECES[syntax];
  const mutated = (text) => (random.oneIn(3) ? swapToken(random, text, pieces) : mutate(random, text, pieces));
  return {
    syntax,
    schema,
    source: mutated(typeof source === "string" ? source : JSON.stringify(source)),
    context: random.oneIn(8) ? mutate(random, context, JSON_PIECES).toWellFormed() : context,
  };
}

function tokensOf(source) {
  return String(source).match(/\w+|\s+|[^\w\s]{1,2}/g) ?? [""];
}

/** Leaves far more slots valid than an edit at any offset does. */
function swapToken(random, source, pieces) {
  const tokens = tokensOf(source);
  return tokens.with(random.below(tokens.length), random.pick(random.oneIn(2) ? tokens : pieces)).join("");
}

const ranOut = ({ diagnostics }) => diagnostics?.[0].message.includes("limits.steps");

/** Parsed values lose the spelling of their numbers, so the text that is compared is written from them again. */
function holdMethodsAgree(library, program, context) {
  const { parseJson, stringifyJson } = library;
  const values = parseJson(context);
  const [fromValues, fromText] = [
    () => program.evaluate(values),
    () => parseJson(program.evaluateJson(stringifyJson(values))),
  ].map((run) => outcome(library, () => ({ value: resultOf(stringifyJson(run())) })));
  if (ranOut(fromValues) || ranOut(fromText)) return;
  const gist = ({ value, diagnostics }) => value ?? diagnostics[0].code;
  holdEqual("evaluate agrees with evaluateJson", gist(fromValues), gist(fromText));
}

export function check({ syntax, schema, source, context }, library) {
  const [core, portable] = ENGINES.map((engine) =>
    outcome(library, () => {
      const program = library.compile(source, { syntax, schema, engine, limits: LIMITS });
      holdMethodsAgree(library, program, context);
      const { type, references, warnings } = program;
      return { type, references, warnings, result: resultOf(program.evaluateJson(context)) };
    }),
  );
  if (core.phase === "compile") holdWithin(source, core.diagnostics);
  if (!ranOut(core) && !ranOut(portable)) holdEqual(`the engines agree on ${syntax}`, core, portable);
}
