// GitHub's example webhooks, and rules over them: each as CEL and as JsonLogic, with the same meaning.

import { createRequire } from "node:module";

const kinds = createRequire(import.meta.url)("@octokit/webhooks-examples");

/** @typedef {{ cel: string, logic: object }} BenchRule */

export const EVENTS = kinds.flatMap(({ name, examples }) => examples.map((payload) => ({ name, payload })));
const PULL_REQUESTS = EVENTS.filter(
  ({ payload }) => typeof payload.pull_request?.body === "string" && payload.pull_request.labels,
);

/** The kinds of which every example has a value there. A peer throws for a missing one, which would only time its errors. */
function kindsWith(path) {
  const has = (payload) => (path.split(".").reduce((value, key) => value?.[key], payload) ?? null) !== null;
  return kinds.filter(({ examples }) => examples.every(has)).map(({ name }) => name);
}

const read = (path) => ({ var: `payload.${path}` });
/** One in so many is the value that the examples have, so that some rules match. */
const sometimes = (n, oneIn, real, made) => ((n * 7919) % oneIn === 0 ? real : made);

const TESTS = {
  equals: (path, value) => ({ cel: `payload.${path} == '${value}'`, logic: { "===": [read(path), value] } }),
  starts: (path, prefix) => ({
    cel: `payload.${path}.startsWith('${prefix}')`,
    logic: { "===": [{ substr: [read(path), 0, prefix.length] }, prefix] },
  }),
  above: (path, number) => ({ cel: `payload.${path} > ${number}`, logic: { ">": [read(path), number] } }),
  contains: (path, part) => ({ cel: `payload.${path}.contains('${part}')`, logic: { in: [part, read(path)] } }),
  label: (path, name) => ({
    cel: `payload.${path}.exists(l, l.name == '${name}')`,
    logic: { some: [read(path), { "===": [{ var: "name" }, name] }] },
  }),
  colouredLabel: (path, part, colour) => ({
    cel: `payload.${path}.exists(l, l.name.contains('${part}') && l.color != '${colour}')`,
    logic: { some: [read(path), { and: [{ in: [part, { var: "name" }] }, { "!==": [{ var: "color" }, colour] }] }] },
  }),
  pattern: (path, pattern) => ({
    cel: `payload.${path}.matches('${pattern}')`,
    logic: { matches: [read(path), pattern] },
  }),
  sumAbove: (one, other, times) => ({
    cel: `payload.${one} > payload.${other} + ${times}`,
    logic: { ">": [read(one), { "+": [read(other), times] }] },
  }),
};

const either = (one, other) => ({ cel: `${one.cel} || ${other.cel}`, logic: { or: [one.logic, other.logic] } });

/** @param {string} path @param {(path: string, n: number) => BenchRule} test */
function afterKind(path, test) {
  const names = kindsWith(path);
  return (n) => {
    const kind = names[Math.floor(n / 10) % names.length];
    const { cel, logic } = test(path, n);
    return { cel: `name == '${kind}' && ${cel}`, logic: { and: [{ "===": [{ var: "name" }, kind] }, logic] } };
  };
}

const byRepository = afterKind("repository.full_name", (path, n) =>
  TESTS.equals(path, sometimes(n, 53, "Codertocat/Hello-World", `org${n}/repo${n}`)),
);
const byLabel = afterKind("pull_request.labels", (path, n) => TESTS.label(path, sometimes(n, 53, "bug", `label-${n}`)));
const byBranch = afterKind("ref", (path, n) =>
  TESTS.starts(path, sometimes(n, 53, "refs/tags/", `refs/heads/team-${n}/`)),
);
const byStars = afterKind("repository.stargazers_count", (path, n) => TESTS.above(path, sometimes(n, 53, -1, n)));
const ROUTER = [...Array(6).fill(byRepository), byLabel, byLabel, byBranch, byStars];

const word = (n, real) => sometimes(n, 101, real, `${n.toString(36)}word${n}`);
const SEARCHES = [
  (n) => TESTS.contains("pull_request.title", word(n, "README")),
  (n) => TESTS.contains("pull_request.body", word(n, "simple")),
  (n) => TESTS.label("pull_request.labels", word(n, "bug")),
  (n) =>
    either(
      TESTS.contains("pull_request.title", word(n, "Update")),
      TESTS.contains("pull_request.body", word(n, "change")),
    ),
];
const COMPUTED = [
  (n) => TESTS.colouredLabel("pull_request.labels", word(n, "bu"), n.toString(16)),
  (n) => TESTS.sumAbove("pull_request.number", "repository.stargazers_count", sometimes(n, 101, 0, n + 100)),
];

const PATTERNS = [
  (n) => TESTS.pattern("pull_request.title", `${word(n, "README")} [a-z]+`),
  (n) => TESTS.pattern("pull_request.head.ref", `^${word(n, "change")}(s|-[0-9]+)$`),
];

const inTurn = (makers, count) => Array.from({ length: count }, (_, n) => makers[n % makers.length](n));

/** `least` is the lead that the default engine must have over the faster peer. */
export const MIXES = {
  router: {
    title: "10,000 rules on a kind, and a name, label, prefix or number",
    rules: () => inTurn(ROUTER, 10_000),
    events: EVENTS,
    least: 75,
  },
  searches: {
    title: "1,000 rules with only `contains` or `exists`",
    rules: () => inTurn(SEARCHES, 1000),
    events: PULL_REQUESTS,
    least: 3,
  },
  patterns: {
    title: "1,000 rules with only a pattern",
    rules: () => inTurn(PATTERNS, 1000),
    events: PULL_REQUESTS,
    least: 3,
  },
  computed: {
    title: "1,000 rules that share nothing but their paths",
    rules: () => inTurn(COMPUTED, 1000),
    events: PULL_REQUESTS,
    least: 3,
  },
};

/** However many there are, the same few match. */
export function equalityRules(count) {
  const names = kindsWith("repository.full_name");
  const repository = (n) => (n < names.length ? "Codertocat/Hello-World" : `org${n}/repo${n}`);
  return Array.from(
    { length: count },
    (_, n) => `name == '${names[n % names.length]}' && payload.repository.full_name == '${repository(n)}'`,
  );
}
