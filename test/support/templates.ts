// Random templates that compile, and contexts in which most of their paths exist.

import fc from "fast-check";

const oneOf = fc.constantFrom;
const spelt = (write, ...parts) => fc.tuple(...parts).map((values) => write(...values));

const scalar = oneOf(
  ...["null", "true", "false", "0", "-0.0", "2", "3.0", "-1", "1.50", "1e0", "12345678901234567891.5"],
  ...['""', '"a"', '"it\'s"', '"<é&🌲>"', String.raw`"\u00e9\/\n\"\u2028\u0001\u007f"`, String.raw`"\ud83c"`],
);
const key = oneOf('"a"', '"b"', '"Z"', '"10"', '"9"', '"～"', '"🌲"', String.raw`"\u0061"`, '"__proto__"', '"<"');

const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 2 }, scalar, tie("list"), tie("object")),
  list: fc.array(tie("value"), { maxLength: 3 }).map((items) => `[${items.join(", ")}]`),
  object: fc
    .array(
      spelt((name, member) => `${name}: ${member}`, key, tie("value")),
      { maxLength: 3 },
    )
    .map((members) => `{${members}}`),
}));
const history = oneOf("null", "{}", '{"generation":0,"a":1}', '{"generation":2,"a":"x"}', '{"a":1}');

export const templateContext = spelt(
  (a, b, inner, first, second, previous) =>
    `{"a":${a},"b":${b},"o":{"a":${inner},"b":"x"},"xs":[{"a":${first}},{"a":${second}}],"previous":${previous}}`,
  ...[value, value, value, value, value, history],
);

const path = oneOf(
  ".",
  ".",
  ".a",
  "$.a",
  "$.b",
  "$.o",
  "$.o.a",
  "$.xs",
  "$.xs",
  "$.previous",
  "$.previous.generation",
  "$x",
  "$y",
);
const literal = oneOf('""', '", "', '"é\\n\'"', "0", "2", "1.50", "true", "false");

const { pipeline } = fc.letrec((tie) => ({
  operand: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: path, weight: 4 },
    literal,
    tie("pipeline").map((inner) => `(${inner})`),
  ),
  pipeline: fc.oneof(
    { arbitrary: tie("operand"), weight: 4 },
    {
      arbitrary: spelt(
        (name, operand) => `${name} ${operand}`,
        oneOf("json", "json", "len", "shellQuote"),
        tie("operand"),
      ),
      weight: 3,
    },
    spelt((operand, fallback) => `${operand} | default ${fallback}`, tie("operand"), tie("operand")),
    spelt((operand) => `join "+" ${operand}`, tie("operand")),
    spelt((name, first, second) => `${name} ${first} ${second}`, oneOf("and", "or", "print"), tie("operand"), path),
    spelt((operand) => `not ${operand}`, tie("operand")),
    spelt((key) => `index $ ${key}`, oneOf('"a"', '"gone"', '"o" "a"', '"xs" 1 "a"')),
    spelt((name, operand) => `${name} = ${operand}`, oneOf("$x", "$y"), tie("operand")),
  ),
}));

const text = oneOf("a", " \n", 'é"\\', "<🌲>", "}}", "{{/* c */}}", " {{- 1 -}} ");
const rangeHead = spelt(
  (variables, source) => `${variables}${source}`,
  oneOf("", "$x := ", "$x, $y := ", "$y = "),
  oneOf("$.xs", "$.o", "$.a", ".", "3", "0", "$.previous"),
);
const jump = spelt((test, word) => `{{ if ${test} }}{{ ${word} }}{{ end }}`, path, oneOf("break", "continue"));

const { body } = fc.letrec((tie) => ({
  body: fc.array(tie("piece"), { maxLength: 3 }).map((pieces) => pieces.join("")),
  piece: fc.oneof(
    { maxDepth: 3 },
    text,
    { arbitrary: pipeline.map((inner) => `{{ ${inner} }}`), weight: 3 },
    tie("choice"),
    tie("range"),
    spelt((operand) => `{{ $x := ${operand} }}`, path),
    spelt((operand) => `{{ template "t" ${operand} }}`, path),
  ),
  choice: spelt(
    (word, first, yes, second, other, no) =>
      `{{ ${word} ${first} }}${yes}{{ else ${word} ${second} }}${other}{{ else }}${no}{{ end }}`,
    ...[oneOf("if", "with"), pipeline, tie("body"), path, text, tie("body")],
  ),
  range: spelt(
    (head, before, leave, after, empty) => `{{ range ${head} }}${before}${leave}${after}{{ else }}${empty}{{ end }}`,
    ...[rangeHead, tie("body"), fc.option(jump, { nil: "", freq: 2 }), text, text],
  ),
}));

const VARIABLES = '{{ $x := "x" }}{{ $y := 1 }}';

export const templateSource = spelt(
  (first, second) => `{{ define "t" }}{{ $v := json . }}[{{ $v }}]{{ end }}${VARIABLES}${first}${second}`,
  body,
  body,
);
