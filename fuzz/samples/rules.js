// Rules and records that are drawn from few keys and values, so that rules share terms and records often match them.

const STRINGS = ["", "a", "ab", "abc", "bug", "a bug", "abcabd", "é", "é😀", 'q"\\', "\n", "x".repeat(70)];
const NUMBERS = ["0", "1", "2", "-1", "1.0", "1.5", "0.1", "1e0", "10", "9007199254740993", "0.10000000000000000001"];
const MORE_NUMBERS = ["-0", "1.00000000000000000001", "0.99999999999999999999", "9007199254740992", "1e400", "2E1"];
const PATTERNS = ["^a", "g$", "^ab?c*", "a bug|^ab", "^(ab)c", "(?i)BUG", "b[u|)]g", "ab{0}c?", "é?a", "^*b"];
const KEYS = ["kind", "name", "n", "flag", "tags", "repo", "labels"];
const PATHS = [...KEYS, "repo.name", "repo.n", "repo.flag", "repo.tags", "repo['name']", "tags[0]", "repo.repo.name"];

/** It has defaults, required keys, kinds that records break, and a union that is resolved by a tag. */
const SCHEMA = {
  type: "object",
  properties: {
    kind: { type: "string", default: "a" },
    name: { type: ["string", "null"], maxLength: 3 },
    n: { type: "integer", default: 1 },
    flag: { type: "boolean" },
    tags: { type: "array", items: { type: "string" }, default: ["bug"] },
    labels: {
      type: "array",
      items: { type: "object", properties: { name: { type: "string" }, n: { default: 2 } }, required: ["name"] },
    },
    repo: {
      anyOf: [
        {
          type: "object",
          properties: {
            flag: { const: true },
            name: { type: "string", default: "ab" },
            n: { type: "number" },
            tags: {},
            repo: {},
          },
          required: ["flag"],
        },
        {
          type: "object",
          properties: { flag: { const: false }, name: { type: "null" }, n: { default: 0 }, tags: {}, repo: {} },
        },
        { type: "null" },
      ],
    },
  },
};

export class RuleSamples {
  #random;
  #prefix;
  #terms = [];

  constructor(random) {
    this.#random = random;
    const root = random.oneIn(2) ? "event" : undefined;
    this.#prefix = root ? "event." : "";
    this.options = {
      root,
      schema: random.oneIn(3) ? SCHEMA : undefined,
      constants: { known: ["a", "bug", 1, null], byName: { ab: 1, bug: 2 } },
    };
  }

  /** `terms` are those of its top-level `&&`. */
  rule() {
    const random = this.#random;
    const terms = [this.#sharedTerm(), ...random.several(2, () => this.#sharedTerm())];
    const rule = { when: terms.join(" && "), constants: { mine: { name: random.pick(STRINGS), n: random.below(3) } } };
    if (random.oneIn(2)) return { terms, rule };
    const path = this.#prefix + random.pick(KEYS);
    const [output, syntax] = random.pick([
      [`$: ${path}`],
      [{ got: `$: ${path}`, mine: "$: mine.name" }],
      [`$: 1 / ${this.#prefix}n`],
      [`Got {{ .${path} }}`, "template"],
      [`[${path}, uint(1)]`, "cel"],
      [null],
    ]);
    return { terms, rule: { ...rule, output, syntax } };
  }

  #sharedTerm() {
    if (this.#terms.length === 0 || this.#random.oneIn(2)) this.#terms.push(this.#term(2));
    return this.#random.pick(this.#terms.slice(-8));
  }

  #term(depth) {
    const random = this.#random;
    const inner = () => this.#term(depth - 1);
    if (depth === 0 || !random.oneIn(4)) return this.#test(this.#prefix + random.pick(PATHS));
    const path = this.#prefix + random.pick(PATHS);
    return random.pick([
      () => `!(${inner()})`,
      () => `(${inner()} || ${inner()})`,
      () => `!(${inner()} || ${inner()})`,
      () => `!(${inner()} && ${inner()})`,
      () => `(${inner()} && ${inner()} || ${inner()})`,
      () => `(${path} == ${this.#constant()} || ${path} == ${this.#constant()})`,
      () => `(${this.#test(path)} || ${this.#test(path)})`,
      () => `(${inner()} ? ${inner()} : ${inner()})`,
    ])();
  }

  #test(path, mayLoop = true) {
    const random = this.#random;
    const text = () => (random.oneIn(8) ? "mine.name" : JSON.stringify(random.pick(STRINGS)));
    const order = () => random.pick(["<", "<=", ">", ">="]);
    const list = this.#prefix + random.pick(["tags", "labels", "repo", "repo.tags"]);
    const element = random.pick(["x", "label"]);
    const loop = (macro) =>
      `${list}.${macro}(${element}, ${this.#test(element + random.pick(["", ".name", ".n"]), false)})`;
    const anyOfTwo = `${list}.exists(x, x == ${text()} || ${random.pick(["x", "x", "x.name"])} == ${this.#constant()})`;
    const tests = [
      () => `${path} == ${this.#constant()}`,
      () => `${path} == ${text()}`,
      () => `${this.#constant()} == ${path}`,
      () => `${path} != ${this.#constant()}`,
      () => `${path} in [${random.several(4, () => this.#constant()).join(", ")}]`,
      () => `${path} in ${random.pick(["known", "byName"])}`,
      () => `${this.#constant()} in ${random.oneIn(2) ? list : path}`,
      () => `${path}.${random.pick(["startsWith", "endsWith"])}(${text()})`,
      () => `${path}.contains(${text()})`,
      () => `${path} ${order()} ${random.pick(NUMBERS)}`,
      () => `${random.pick([...NUMBERS, "mine.n"])} ${order()} ${path}`,
      () => (/\.\w+$/.test(path) ? `has(${path})` : path),
      () => random.pick([path, `!${path}`, "true"]),
      () =>
        `${random.pick(["size", "double", "string", "int"])}(${path}) ${random.pick(["==", order()])} ${this.#constant()}`,
      () => `${path} ${random.pick(["+ 1", "/ 0.5", "% 0"])} ${order()} ${random.pick(NUMBERS)}`,
      () => `${path}.?name.orValue('a') == ${text()}`,
      () => `${path} == ${this.#prefix}${random.pick(PATHS)}`,
      () =>
        `${path}.matches(${random.pick([...PATTERNS.map((pattern) => JSON.stringify(pattern)), `${this.#prefix}kind`])})`,
      // The core lacks uint.
      () => `uint(${path}) ${random.pick(["==", order()])} ${random.pick(["1", "1u"])}`,
    ];
    return random.pick(
      mayLoop ? [...tests, () => loop("exists"), () => loop("exists"), () => loop("all"), () => anyOfTwo] : tests,
    )();
  }

  #constant() {
    const random = this.#random;
    const choices = [
      STRINGS.map((string) => JSON.stringify(string)),
      NUMBERS,
      ["true", "false", "null", "mine.name", "mine.n"],
    ];
    return random.pick(random.pick(choices));
  }

  /** JSON with missing and repeated keys, escapes, and values of the wrong kind. */
  record(depth = 2) {
    const random = this.#random;
    const keys = [...KEYS.filter(() => !random.oneIn(5)), ...random.several(1, () => random.pick(KEYS))];
    const members = keys.map(
      (key) => `${this.#string(key)}:${this.#value(random.oneIn(6) ? random.pick(KEYS) : key, depth)}`,
    );
    return `{${members.join()}}`;
  }

  #value(key, depth) {
    const random = this.#random;
    if (random.oneIn(12)) return "null";
    if (key === "n") return random.pick(random.oneIn(4) ? MORE_NUMBERS : NUMBERS);
    if (key === "flag") return random.pick(["true", "false"]);
    if (key === "tags") return `[${random.several(3, () => this.#value(random.oneIn(5) ? "n" : "name", 0))}]`;
    if (key === "repo" && depth > 0) return this.record(depth - 1);
    if (key === "labels" && depth > 0) return `[${random.several(3, () => this.record(0))}]`;
    return this.#string(random.pick(STRINGS));
  }

  #string(text) {
    const json = JSON.stringify(text);
    return this.#random.oneIn(5)
      ? json.replace(/(?<!\\)[a-m]/, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`)
      : json;
  }
}
