import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { agent, document, validLoop } from "../loop/support.ts";

const PROCESS = `name: p
config_schema: { type: object, properties: { key: { type: string, secret: true } } }
tasks: [{ id: t, action: { type: external }, switch: end }]`;
const process = load({ f: PROCESS }).process("p");

const effect = "on_retry: [{ tool: t, with: { v: '{{ .effect.failure.cause }}' } }]";
const loop = validLoop(document([agent("a", "Go.", effect)]));
const sent = (cause, { inputs = {}, secrets = [] } = {}) =>
  loop.renderEffects("nodes.a.on_retry", { inputs, effect: { failure: { cause } } }, { secrets })[0].with.v;

const MASKERS = [
  ["a process", (secret, text) => process.start(null, { env: { GENROC_P_KEY: secret } }).mask(text)],
  ["a Loop", (secret, text) => sent(text, { secrets: [secret] }).replaceAll("[REDACTED]", "***")],
];

describe.each(MASKERS)("%s hides a declared secret", (_dialect, mask) => {
  test.each([
    ["that overlaps itself", "abab", "ababab"],
    ["in upper case", "abab", "ABAB"],
    ["in mixed case", "straße", "StraßE"],
    ["whose length changes with its case", "straße", "STRASSE"],
    ["escaped in part", "p@ss word", "p@ss%20word"],
    ["escaped whole", "p@ss word", "%70%40%73%73%20%77%6F%72%64"],
    ["in lower-case hex", "a/b:é😀", "a%2fb%3a%c3%a9%f0%9f%98%80"],
    ["in a form", "a+b c", "a%2Bb+c"],
    ["escaped twice", "p@ss word", "p%2540ss%2520word"],
    ["that holds an escape of its own", "50%25 off", "50%25%20off"],
    ["as JSON with \\/", "a/b", "a\\/b"],
    ["as JSON in ASCII", 'é"😀', '\\u00E9\\"\\ud83d\\ude00'],
    ["as JSON in JSON", 'a"b\n', 'a\\\\\\"b\\\\n'],
    ["as Go quotes it", "a😀", "a\\U0001f600"],
    ["for a shell", "it's", `it'"'"'s`],
    ["for a shell, with a backslash", "it's", "it'\\''s"],
    ["for HTML", "a<b&c'", "a&lt;b&amp;c&#39;"],
  ])("%s", (_rule, secret, spelling) => expect(mask(secret, `x %41 ${spelling} \\n y`)).toBe("x %41 *** \\n y"));

  test("through any two escapes", () => {
    const escapes = fc.constantFrom(
      (text) => text,
      encodeURI,
      encodeURIComponent,
      (text) => new URLSearchParams({ "": text }).toString().slice(1),
      (text) => JSON.stringify(text).slice(1, -1).replaceAll("/", "\\/"),
      (text) => text.replaceAll("'", `'"'"'`),
    );
    const middles = fc.string({ unit: fc.constantFrom(..."a7 +/@&\\\"'é😀\n") });
    const property = fc.property(middles, escapes, escapes, (middle, inner, outer) => {
      const secret = `Zq${middle}qZ`;
      expect(mask(secret, `(${outer(inner(secret))})`)).toBe("(***)");
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("an effect hides", () => {
  test.each(["secret_key", "aws_secret_access_key", "passwd", "passphrase", "cookie", "Set-Cookie", "secrets"])(
    "the key %s",
    (key) => expect(sent({ [key]: "k" })).toEqual({ [key]: "[REDACTED]" }),
  );

  test.each([
    ["Authorization: Basic dTpw", "Authorization: Basic ***"],
    ["map[Authorization:[Basic dTpw]]", "map[Authorization:[Basic ***]]"],
    ["authorization: token ghp_1", "authorization: token ***"],
    ["Bearer 12|S16, then (Bearer a:b!c)", "Bearer ***, then (Bearer ***)"],
    ['"Bearer a\\/b\\n"', '"Bearer ***\\n"'],
    ["GET /a?access_token=a%26b&page=2", "GET /a?access_token=***&page=2"],
    ["?next=%2Fa%3Faccess_token%3Dk", "?next=%2Fa%3Faccess_token%3D***"],
    ["API_KEY=k run --password='a b'", "API_KEY=*** run --password='***'"],
    ['{"password":"a\\"b c","user":"u"}', '{"password":"***","user":"u"}'],
    ['"{\\"password\\": \\"a b\\"}"', '"{\\"password\\": \\"***\\"}"'],
    ["{'passwd': 'a b', 'password': 1234}", "{'passwd': '***', 'password': ***}"],
    ['{"credentials":{"a":["}"]},"b":1}', '{"credentials":***,"b":1}'],
    ['{"password":"cut sho', '{"password":"***'],
    ["X-Api-Key: k\nCookie: a=1; b=2\nHost: h", "X-Api-Key: ***\nCookie: ***\nHost: h"],
    ["clone https://ghp_1@github.com/a/b", "clone https://***@github.com/a/b"],
  ])("in %j", (text, shown) => expect(sent(text)).toBe(shown.replaceAll("***", "[REDACTED]")));

  test("a sensitive input wherever it recurs, if it has eight characters", () => {
    const inputs = { api_key: "k/2345678", db: { passwords: ["hunter2", "correct horse"] }, name: "long enough" };
    expect(sent("k%2F2345678 hunter2 correct horse long enough", { inputs })).toBe(
      "[REDACTED] hunter2 [REDACTED] long enough",
    );
  });

  test.each([
    "Basic plan",
    "Authorization failed: upgrade the Basic plan",
    "the authorization token expired",
    "the bearer of this note",
    "Reset your password: follow the link",
    "Unexpected token: '<'",
    "max_tokens=5&q=100%25 \\n",
    '{"token": null, "password_hash": "h"}',
    "https://example.com?to=ada@example.com and ssh://git@host",
  ])("nothing in %j", (text) => expect(sent(text)).toBe(text));

  test.each(["token=", '"token":[', "%25", "\\", "a_token: ", "Cookie: a", "authorization basic ", "http://a"])(
    "a long run of %j in one pass",
    (unit) => expect(sent(unit.repeat(50_000))).toBeTypeOf("string"),
  );
});
