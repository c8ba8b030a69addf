// Programs that read a record. Which parts a program reads decides which parts a scanner may skip.

const ABSENT = ["a", "b", "id", "gone", "__proto__", 0, 1];

const step = (key) => `[${JSON.stringify(key)}]`;
const isName = (key) => /^[a-z_]\w*$/.test(key);

/** Each takes two paths, spelt in its syntax. */
const COMPUTING = {
  expr: [
    (a, b) => `$: [${a} == ${b}, ${a} ?? ${b}]`,
    (a, b) => `$: ${a} * ${b} + 1`,
    (a, b) => `<\${${a}}|\${${b} ?? ""}>`,
    (a, b) => `$: map(${a}, x => [x.a, ${b}])`,
    (a) => `$: map(${a}, x => x)`,
    (a, b) => `$: [${a}[${b}], ${a}]`,
    (a) => `$: ${a} != null`,
  ],
  template: [
    () => "{{ json . }}",
    () => "{{ range $key, $value := . }}{{ $key }}={{ json $value }};{{ end }}",
    (a, b) => `{{ ${a} }} {{ len ${b} }}`,
    (a, b) => `{{ if ${a} }}{{ json ${b} }}{{ end }}`,
    (a, b) => `{{ with or ${a} ${b} }}{{ json (index . "a") }}{{ end }}{{ not ${b} }}`,
    (a, b) => `{{ hasKey ${a} "id" }} {{ eq ${b} nil }}`,
    (a, b) => `{{ json (index ${a} ${b}) }}`,
  ],
  cel: [
    (a, b) => `${a} == ${b}`,
    (a, b) => `[size(${a}), ${b}]`,
    (a) => `${a}.map(x, x)`,
    (a, b) => `${a} < ${b} || ${a} in ${b}`,
  ],
};

/** A program over `record`, which is a JS value. One with `paths` gives just the list of the values at them. */
export function readerOf(random, record) {
  const path = () => pathIn(random, record);
  if (random.oneIn(2)) {
    const everyRoot = Object.keys(record ?? {}).filter(isName);
    const paths = random.oneIn(3) ? everyRoot.map((root) => [root]) : random.several(4, path);
    return { syntax: "expr", source: paths.map((steps) => `$: ${spelt("expr", steps)}`), paths };
  }
  const syntax = random.pick(["expr", "expr", "template", "cel"]);
  return { syntax, source: random.pick(COMPUTING[syntax])(spelt(syntax, path()), spelt(syntax, path())) };
}

function pathIn(random, record) {
  const roots = Object.keys(record ?? {}).filter(isName);
  const path = [random.pick(roots.length > 0 && !random.oneIn(8) ? roots : ["a", "gone"])];
  for (let value = record?.[path[0]]; typeof value === "object" && !random.oneIn(4); value = value?.[path.at(-1)]) {
    const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(value ?? {});
    path.push(random.pick(keys.length > 0 && !random.oneIn(8) ? keys : ABSENT));
  }
  return path;
}

function spelt(syntax, [root, ...steps]) {
  if (syntax === "template") return `.${[root, ...steps.filter(isName)].join(".")}`;
  return root + steps.map((key) => (isName(key) ? `.${key}` : step(key))).join("");
}
