// CEL's library on inputs that try to take too much. The rows are as in evaluation.js.

import { joined, list, MIB, text } from "./makers.js";

const cel = (source) => ({ syntax: "cel", source, limits: { cost: Infinity } });
const given = (a, b = "0") => `{"xs":${list(20_000, "1")},"a":${a},"b":${b}}`;
const eachTurn = (does, body, a, b) => [
  `each turn ${does} in CEL`,
  "steps",
  cel(`xs.all(x, xs.all(y, ${body}))`),
  () => given(a(), b?.()),
];
const long = (unit) => () => text(MIB, unit);

export const CEL_ROWS = [
  ["a CEL replace that explodes", "outputLength|steps", cel("a.replace('', a)"), () => given(text(MIB))],
  ["a CEL split that explodes", "outputLength|steps", cel("a.split('')"), () => given(text(30 * MIB))],
  ["a CEL join that explodes", "outputLength|steps", cel("xs.map(x, '').join(a)"), () => given(text(MIB))],
  [
    "CEL quotes that double",
    "outputLength|steps",
    cel(`${"strings.quote(".repeat(60)}a${")".repeat(60)}`),
    () => given('"\\""'),
  ],
  [
    "CEL bindings that double",
    "outputLength|steps",
    cel(`${"cel.bind(a, [a, optional.of(a)], ".repeat(60)}a${")".repeat(60)}`),
    () => given("1"),
  ],
  ["30 MB, reversed in CEL", "passes", cel("size(a.reverse())"), () => given(text(30 * MIB))],
  ["30 MB of mixed case in CEL", "passes", cel("size(a.lowerAscii())"), () => given(text(7 * MIB, "Aéb"))],
  [
    "a million prices in CEL",
    "passes",
    cel("[a.map(p, p * 3).sum(), a.min(), math.greatest(a)]"),
    () => given(list(1e6, "19.99")),
  ],
  [
    "a million moments in CEL",
    "passes",
    cel("a.map(t, timestamp(t)).max()"),
    () => given(list(1e6, '"2026-01-01T00:00:00Z"')),
  ],
  ["a CEL map of 40,000 computed keys", "passes", cel(`size({${joined(40_000, (n) => `${n}:a`)}})`), () => given("1")],
  eachTurn("looks for the last of many matches", "a.lastIndexOf(b) >= 0", long("x"), () => text(100)),
  eachTurn("looks from a far position", "a.indexOf('y', 900000) < 0", long("é")),
  eachTurn("cuts a long string", "a.substring(900000) != a.charAt(9)", long("📦")),
  eachTurn("changes case", "a.upperAscii() != ''", long("aé")),
  eachTurn("reverses", "a.reverse() != ''", long("📦")),
  eachTurn("reverses a short string", "a.reverse() != ''", () => '"ab"'),
  eachTurn("quotes", "strings.quote(a) != ''", long("\\n")),
  eachTurn("trims", "a.trim() == ''", long("\u3000")),
  eachTurn("joins empty strings", "a.join() == ''", () => list(1e5, '""')),
  eachTurn("adds up long numbers", "a.sum() > 0", () => list(1000, "7".repeat(900))),
  eachTurn("adds up mixed numbers", "(a + [1, 0.1 + 0.2]).sum() > 0", () => list(1000, "1.5e-30")),
  eachTurn("finds the least of long strings", "a.min() != ''", () => list(100, text(10_000, "é"))),
  eachTurn(
    "divides exactly",
    "a / b > 0",
    () => "1",
    () => "3.0000000000000000000007",
  ),
  eachTurn("rounds", "math.round(a) + math.floor(a) > 0", () => "1234567890123456789.55"),
  eachTurn(
    "reads and prints a moment",
    "string(timestamp(a) + duration('1h')) != ''",
    () => '"2026-01-01T00:00:00.5Z"',
  ),
  eachTurn("takes optional steps", "size({?'k': a.?b.c, ?1: a[?0]}) == 0", () => "{}"),
];
