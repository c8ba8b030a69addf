import { describe, expect, test } from "vitest";
import { Decimal, stringifyJson } from "../../src/index.ts";
import { failureOf } from "../support/cases.ts";
import { agent, control, document, validLoop } from "./support.ts";

const INPUTS = "inputs: { s: { type: string }, api_key: { type: string }, n: { type: number } }";
const bytes = (text) => new TextEncoder().encode(text).length;

function render(effects, context, options = {}, limits = {}) {
  const loop = validLoop(document([agent("a", "Go.", `on_retry: [${effects}]`)], "", INPUTS), { limits });
  return loop.renderEffects("nodes.a.on_retry", context, options);
}

const sending = (template) => `{ tool: t, with: { v: ${JSON.stringify(template)} } }`;
const sent = (template, context, options) => render(sending(template), context, options)[0].with.v;

describe("entries", () => {
  test("have the two forms, with types kept", () => {
    const effects = `{ emit: { kind: k, payload: { n: '{{ .effect.attempt.number }}' } } }, ${sending("{{ .inputs.n }}")}, { emit: { kind: bare } }, { tool: bare }`;
    expect(render(effects, { inputs: { n: 9007199254740993n }, effect: { attempt: { number: 2 } } })).toEqual([
      { kind: "emit", emit: { kind: "k", payload: { n: 2 } } },
      { kind: "tool", tool: "t", with: { v: Decimal.from("9007199254740993") } },
      { kind: "emit", emit: { kind: "bare", payload: {} } },
      { kind: "tool", tool: "bare", with: {} },
    ]);
  });

  test.each([
    ["reads what is missing", "{{ .effect.failure.code }}", "missing_key"],
    ["is too large", "{{ range 20000 }}x{{ end }}", "16384 bytes"],
    ["runs out of steps", "{{ range 1e9 }}{{ end }}", "limits.steps"],
  ])("one that %s leaves the others whole", (_rule, template, words) => {
    const good = sending("{{ range 3 }}{{ . }}{{ end }}");
    const whole = { kind: "tool", tool: "t", with: { v: "012" } };
    expect(render([good, sending(template), good], {}, {}, { steps: 500_000 })).toEqual([
      whole,
      { kind: "render_error", render_error: true, diagnostic: expect.stringContaining(words) },
      whole,
    ]);
  });

  test("may be 16,384 bytes and no more", () => {
    const room = 16_384 - bytes(stringifyJson({ kind: "tool", tool: "t", with: { v: "é" } }));
    const kindAt = (length) => render(sending("é{{ .inputs.s }}"), { inputs: { s: "x".repeat(length) } })[0].kind;
    expect([kindAt(room), kindAt(room + 1)]).toEqual(["tool", "render_error"]);
  });

  test("a diagnostic is redacted and cut", () => {
    const effect = `{ tool: t, with: { ? hunter2${"é".repeat(3000)} : '{{ .inputs.s }}' } }`;
    const [{ diagnostic }] = render(effect, {}, { secrets: ["hunter2"] });
    expect(diagnostic).toMatch(/^nodes\.a\.on_retry\.0\.with\.\[REDACTED\]é+…$/);
    expect(bytes(diagnostic)).toBeLessThanOrEqual(2048);
  });

  test("a context with a cycle gives errors, and throws none", () => {
    const effect = {};
    effect.quarantine = effect;
    expect(render(sending("x"), { effect })[0].diagnostic).toContain("invalid_context");
  });
});

describe("addresses", () => {
  const subLoop = control("s", "sub-loop", `body: { nodes: [${agent("i")}] }`);
  const gate = control("g", "gate", "expires: { escalate: [{ tool: t }] }, on_error: { effects: [{ tool: t }] }");
  const loop = validLoop(document([subLoop, gate]));
  test.each([
    ["nodes.g.expires.escalate", 1],
    ["nodes.g.on_error.effects", 1],
    ["contract.on_done", 0],
    ["nodes.g.on_retry", 0],
    ["nodes.g.review.expires.escalate", 0],
    ["nodes.s.contract.on_failed", 0],
    ["nodes.s.body.nodes.i.on_error.effects", 0],
  ])("%s has %i", (address, count) => expect(loop.renderEffects(address, {})).toHaveLength(count));

  test.each(["contract.on_retry", "nodes.g.on_done", "nodes.x.on_retry", "nodes.g", "nodes.g.contract.on_done"])(
    "%s is no list of effects",
    (address) => expect(failureOf(() => loop.renderEffects(address, {})).code).toBe("unknown_address"),
  );
});

describe("redaction", () => {
  const hidden = (key) =>
    sent("{{ .effect.quarantine }}", { effect: { quarantine: { [key]: { a: 1 } } } })[key] === "[REDACTED]";

  test.each(
    `token X-Auth.Token my_secret apiKeys auth_tokens access_token_2 refresh_tokens id_tokens claim_tokens lease_tokens bot_tokens
    oauth_code client_secrets webhook_secrets code_verifier PKCE bearer_x secret_binding secret_refs password1 credentials
    private_key Authorization`.split(/\s+/),
  )("the whole value of %s", (key) => expect(hidden(key)).toBe(true));

  test.each(["password_hash", "token_digest", "api_key_fingerprint", "token_present", "tokens", "secretary"])(
    "not the value of %s",
    (key) => expect(hidden(key)).toBe(false),
  );

  test.each([
    ["a bearer token", "bEaReR a.b_c~d+e/f=-g, on", [], "bEaReR [REDACTED], on"],
    ["one after a doubled word", "Bearer Bearer abc", [], "Bearer [REDACTED] [REDACTED]"],
    ["user and password", "pg://me:p@ss@db/x", [], "pg://[REDACTED]@db/x"],
    ["not a port or a user alone", "http://h:80/a@b ssh://git@h", [], "http://h:80/a@b ssh://git@h"],
    ["each use of a secret", "a.*b a.*b", [".*", ""], "a[REDACTED]b a[REDACTED]b"],
    ["secrets that overlap", "-abcde-", ["abc", "cde", "bc"], "-[REDACTED]-"],
    ["a secret inside the start of another", "-abcx", ["abcd", "bc"], "-a[REDACTED]x"],
    ["a secret that runs on from a token", "Bearer ab!cd", ["ab!cd"], "Bearer [REDACTED]"],
  ])("%s", (_rule, s, secrets, expected) =>
    expect(sent("{{ .inputs.s }}", { inputs: { s } }, { secrets })).toBe(expected),
  );

  test("comes before a template can disguise a value", () => {
    const inputs = { api_key: "k", s: "it's <secret>" };
    expect(
      sent(
        "{{ .inputs.api_key }} {{ shellQuote .inputs.s }} {{ json .inputs.s }}",
        { inputs },
        { secrets: [inputs.s] },
      ),
    ).toBe(`[REDACTED] '[REDACTED]' "[REDACTED]"`);
  });

  test.each([
    "password: §",
    "aws_secret_access_key = §",
    "{ password: '§' }",
    'token = "§"',
    '{"password":\n\t"§"}',
    '"password" => "§"',
    "login --password § now",
    "Authorization: §",
    "user[password]=§&a=1",
    "<password>§</password>",
    'Bearer "§"',
    '{"name":"Authorization","value":"Basic §"}',
    "-----BEGIN RSA PRIVATE KEY-----\n§-----END RSA PRIVATE KEY-----",
  ])("the credential in %j", (form) => {
    const s = form.replace("§", "c2VjcmV0IGtleSBoZXJl");
    expect(sent("{{ .inputs.s }}", { inputs: { s } })).toBe(form.replace("§", "[REDACTED]"));
  });

  test.each([
    "The bearer token has expired",
    'WWW-Authenticate: Bearer realm="api"',
    "Authorization: basic checks failed",
    "src/password_reset.ts:42:7 error",
    "test_password_reset: FAILED",
    "GITHUB_TOKEN: not set",
    "Invalid password: try again",
    "pass --password to log in",
    "give <token> first",
    "https://shop.example:8080?mail=a@b.example",
  ])("nothing in %j", (s) => expect(sent("{{ .inputs.s }}", { inputs: { s } })).toBe(s));

  test("a password with a slash, in a URL", () =>
    expect(sent("{{ .inputs.s }}", { inputs: { s: "pg://me:a/b+c@db/x" } })).toBe("pg://[REDACTED]@db/x"));

  test("a secret whose emoji is an HTML entity", () =>
    expect(sent("{{ .inputs.s }}", { inputs: { s: "a&#x1f600;b" } }, { secrets: ["a😀b"] })).toBe("[REDACTED]"));

  test("comes again after rendering, in keys and numbers too", () => {
    const effect =
      "{ tool: t, with: { a: 'Bearer {{ .inputs.s }}', b: 'hunter{{ .inputs.n }}', password: x, hunter2: 123456 } }";
    expect(render(effect, { inputs: { s: "abc", n: 2 } }, { secrets: ["hunter2", "123456"] })[0].with).toEqual({
      a: "Bearer [REDACTED]",
      b: "[REDACTED]",
      password: "[REDACTED]",
      "[REDACTED]": "[REDACTED]",
    });
  });

  test("strings of the effect are cut to 4,096 bytes afterwards, and those of inputs are not", () => {
    const cause = (text, secrets) =>
      sent("{{ .effect.failure.cause }}", { effect: { failure: { cause: text } } }, { secrets });
    expect(cause("x".repeat(4096))).toBe("x".repeat(4096));
    expect(cause("😀".repeat(2000))).toBe(`${"😀".repeat(1023)}…`);
    expect(cause(`${"x".repeat(4090)}hunter2`, ["hunter2"])).toBe(`${"x".repeat(4090)}[RE…`);
    expect(sent("{{ .inputs.s }}", { inputs: { s: "x".repeat(5000) } })).toHaveLength(5000);
  });

  test.each(["a", "://a:", "bearer ", "@:", "token:", "<token>", "--a", "token: '"])(
    "a long run of %j is read in one pass",
    (unit) => {
      const effect = { failure: { cause: unit.repeat(100_000) } };
      const secrets = [`${"a".repeat(20_000)}b`, "a".repeat(20_000)];
      expect(bytes(sent("{{ .effect.failure.cause }}", { effect }, { secrets }))).toBeLessThanOrEqual(4096);
    },
  );

  test.each([[{ secrets: "hunter2" }], [{ secret: ["hunter2"] }], [["hunter2"]]])(
    "the options %j are refused",
    (options) => {
      const error = failureOf(() => render(sending("x"), {}, options));
      expect([error.code, error.message]).toEqual(["invalid_option", expect.not.stringContaining("hunter2")]);
    },
  );
});

test.each([
  ["{{ json .effect.quarantine }}", '{"[REDACTED]":1}'],
  ["{{ range $k, $v := .effect.quarantine }}{{ shellQuote $k }}{{ end }}", "'[REDACTED]'"],
  ["{{ shellQuote .effect.quarantine }}", `'{"[REDACTED]":1}'`],
])("a secret that is a key stays hidden after %s has escaped it", (template, shown) => {
  const secret = `a&b'c"d`;
  expect(sent(template, { effect: { quarantine: { [secret]: 1 } } }, { secrets: [secret] })).toBe(shown);
});

test("a listed secret is hidden where a URL or a form has escaped it", () => {
  const context = { effect: { failure: { cause: "GET /?k=a%2Bb%20c, then k=a%2Bb+c" } } };
  expect(sent("{{ .effect.failure.cause }}", context, { secrets: ["a+b c"] })).toBe(
    "GET /?k=[REDACTED], then k=[REDACTED]",
  );
});
