// Keys that may be missing: with a schema they read as null, and without one the error shows the way.
import { describe, expect, test } from "vitest";
import { engines, failureOf } from "../support/cases.ts";
import { template } from "./template-support.ts";

const string = { type: "string" };
const user = { type: "object", properties: { name: string, nick: string }, required: ["name"] };
const schema = {
  type: "object",
  properties: {
    note: string,
    user,
    users: { type: "array", items: user },
    labels: { type: "object", additionalProperties: string },
    id: { type: "integer" },
  },
  required: ["id"],
};
const SPARSE = { id: 1 };
const FULL = {
  id: 1,
  note: "n",
  user: { name: "Ada", nick: "a" },
  users: [{ name: "Bo" }, { name: "Cy", nick: "c" }],
  labels: { k: "v" },
};

describe.each(engines)("%s engine", (engine) => {
  test.each([
    ["{{ if .note }}{{ .note }}{{ else }}-{{ end }}", "-", "n"],
    ["{{ with .user }}{{ .name }}{{ end }}", "", "Ada"],
    ["{{ range .users }}{{ .nick | default .name }}{{ end }}", "", "Boc"],
    ["{{ if .user.nick }}{{ .user.name }} {{ upper .user.nick }}{{ end }}", "", "Ada A"],
    ['{{ if and .user (hasPrefix "A" .user.name) }}{{ .user.name }}{{ end }}', "", "Ada"],
    ["{{ if or (not .note) (not .user) }}-{{ else }}{{ .note }}{{ .user.name }}{{ end }}", "-", "nAda"],
    ["{{ if eq .note nil }}-{{ else }}{{ .note }}{{ end }}", "-", "n"],
    ['{{ if eq .note "n" }}{{ .note }}{{ end }}', "", "n"],
    ['{{ if hasKey . "note" }}{{ .note }}{{ end }}', "", "n"],
    ['{{ or .user.nick .note "-" }}', "-", "a"],
    ["{{ $u := .user }}{{ if $u }}{{ .user.name }}{{ end }}", "", "Ada"],
    ["{{ range .users }}{{ if not .nick }}{{ continue }}{{ end }}{{ .nick }}{{ end }}", "", "c"],
    ['{{ $k := "k" }}{{ if index .labels $k }}{{ index .labels $k }}{{ end }}', "", "v"],
    ['{{ index .labels "k" | default "-" }}{{ index .labels "gone" | default "?" }}', "-?", "v?"],
    ['{{ define "n" }}{{ .note }}{{ end }}{{ if .note }}{{ template "n" . }}{{ end }}', "", "n"],
    ["{{ .user.nick }}", null, "a"],
  ])("%s is guarded", (source, sparse, full) => {
    const program = template(source, engine, { schema });
    expect(program.warnings).toEqual([]);
    for (const [context, result] of [
      [SPARSE, sparse],
      [FULL, full],
    ]) {
      expect(JSON.parse(program.evaluateJson(JSON.stringify(context)))).toBe(result);
      expect(program.evaluate(context)).toBe(result);
    }
  });

  test.each([
    ["a {{ .note }}", ".note"],
    ["a {{ .user.name }}", ".user.name"],
    ["{{ if .note }}{{ else }}{{ .note }}{{ end }}", ".note"],
    ["{{ if or .note .id }}{{ .note }}{{ end }}", ".note"],
    ["{{ if .note }}{{ end }}{{ .note | upper }}", ".note"],
    ['{{ index .labels "k" }}', 'index .labels "k"'],
    ["{{ .note | default .user.nick }}", ".note | default .user.nick"],
  ])("%s is null_unguarded, and fails on a record that lacks the key", (source, operand) => {
    const program = template(source, engine, { schema });
    expect(program.warnings).toMatchObject([
      { code: "null_unguarded", message: expect.stringContaining(`${operand} may be null`) },
    ]);
    expect(failureOf(() => program.evaluateJson(JSON.stringify(SPARSE))).code).toBe("type_mismatch");
  });

  describe("a test of a discriminator", () => {
    const branch = (kind, key) => ({
      type: "object",
      properties: { kind: { const: kind }, [key]: { type: "number" } },
      required: ["kind", key],
    });
    const pay = { oneOf: [branch("card", "fee"), branch("cash", "change"), branch("gift", "left")] };
    const options = { schema: { type: "object", properties: { pay }, required: ["pay"] } };

    test.each([
      ['{{ if eq .pay.kind "card" }}{{ mul .pay.fee 2 }}{{ end }}', "3"],
      ['{{ with .pay }}{{ if and (eq "card" .kind) (gt .fee 1) }}{{ $.pay.fee }}{{ end }}{{ end }}', "1.5"],
      ['{{ if eq .pay.kind "cash" "gift" }}{{ else }}{{ .pay.fee }}{{ end }}', "1.5"],
      [
        '{{ if eq .pay.kind "cash" }}{{ .pay.change }}{{ else if ne .pay.kind "card" }}{{ .pay.left }}{{ else }}{{ .pay.fee }}{{ end }}',
        "1.5",
      ],
    ])("selects a branch in %s", (source, text) => {
      const program = template(source, engine, options);
      expect([program.warnings, program.evaluateJson('{"pay":{"kind":"card","fee":1.5}}')]).toEqual([[], `"${text}"`]);
    });

    test("refuses a field of another branch", () => {
      const source = '{{ if eq .pay.kind "card" }}{{ .pay.change }}{{ end }}';
      expect(failureOf(() => template(source, engine, options)).code).toBe("unresolvable_path");
    });
  });

  test("a key that is required, or that only a map allows, is not null when it is missing", () => {
    expect(failureOf(() => template("{{ .id }}", engine, { schema }).evaluateJson("{}")).code).toBe("invalid_context");
    const program = template("{{ .labels.gone }}", engine, { schema });
    expect(failureOf(() => program.evaluateJson(JSON.stringify(FULL))).code).toBe("missing_key");
  });

  test.each([
    [
      "{{ if .note }}x{{ end }}",
      'neither if, with nor default guards a key that is missing; index does: {{ index . "note" | default',
    ],
    ['{{ .env.note | default "x" }}', '{{ index .env "note" | default'],
    ["{{ .xs.length }}", "write len .xs"],
    ["{{ range .xs }}{{ .env.name }}{{ end }}", "range has moved dot; a root is reached with $.env"],
  ])("without a schema, the error of %s leads to the cure", (source, help) => {
    const error = failureOf(() => template(source, engine).evaluateJson('{"xs":[{}],"env":{"name":"a"}}'));
    expect(error.diagnostics).toMatchObject([{ code: "missing_key", help: expect.stringContaining(help) }]);
  });
});
