import { expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { control, document } from "./support.ts";

const SAFE = "{{ .inputs.s | shellQuote }}";

function complaints(check, type = "command") {
  const gate = control("g", "gate", `criteria: [{ id: c, type: ${type}, check: ${JSON.stringify(check)} }]`);
  const { diagnostics } = load({
    "loop.yaml": document([gate], "", "inputs: { s: { type: string, required: true } }"),
  });
  for (const { code } of diagnostics) expect(code).toBe("unsafe_command_interpolation");
  return diagnostics.map(({ message }) => message);
}

test.each([
  ["the call form", "echo {{ shellQuote .inputs.s }}"],
  ["after closed quotes", `echo 'a"b' "c'\\"d" ${SAFE}`],
  ["after an escaped backslash", `echo \\\\${SAFE}`],
  ["after a line continuation", `echo \\\n${SAFE}`],
  ["# inside a word", `echo a#${SAFE} $#${SAFE} ${SAFE}#${SAFE}`],
  ["on the line after a comment", `# it's\necho ${SAFE} # done`],
  ["inside $( )", `echo $(cat ${SAFE})`],
  ["a single <", `cat < ${SAFE}`],
  ["a quoted <<", `echo '<<' ${SAFE}`],
  ["a here-document where nothing prints", "cat <<END\n{{ if .inputs.s }}a{{ end }}\nEND"],
  ["control actions inside quotes", "echo '{{ if .inputs.s }}a{{ else }}b{{ end }}{{ $x := 1 }}'"],
  ["balanced arms", `{{ range 3 }}echo 'a' {{ . | shellQuote }}; {{ end }}`],
  ["a safe sub-template", `{{ define "t" }}${SAFE}{{ end }}echo {{ template "t" . }}`],
  ["deep ranges", `${"{{ range 2 }}a ".repeat(60)}${"b{{ end }}".repeat(60)}`],
])("safe: %s", (_rule, check) => expect(complaints(check)).toEqual([]));

test.each([
  ["a literal prints too", 'echo {{ "a" }}', "would run"],
  ["in single quotes", `echo '${SAFE}'`, "inside '…'"],
  ["in double quotes", `echo "$(cat ${SAFE})"`, 'inside "…"'],
  ["unquoted and in quotes is one fault", "echo '{{ .inputs.s }}'", "inside '…'"],
  ["in a comment", `true;# ${SAFE}`, "comment"],
  ["in a comment after a line continuation", `true \\\n# ${SAFE}`, "comment"],
  ["in a comment that only one arm opens", `echo a{{ if .inputs.s }} {{ end }}#${SAFE}`, "comment"],
  ["in a comment that only a break opens", `echo a{{ range 2 }} {{ break }}b{{ end }}#${SAFE}`, "comment"],
  ["after a backslash", `echo \\${SAFE}`, "backslash"],
  ["ending in a quote", "echo 'a", "ends inside"],
  ["ending in an escape", "echo \\", "ends inside"],
  ["an arm that opens a quote", `echo {{ if .inputs.s }}'{{ end }}${SAFE}'`, "does not end"],
  ["an else that opens one", `{{ with .inputs.s }}{{ else }}"{{ end }}`, "does not end"],
  ["a break inside a quote", "{{ range 2 }}'{{ break }}'{{ end }}", "does not end"],
  ["a here-document", `cat <<END\nit's ${SAFE}\nEND`, "<<"],
  ["a here-document made of two turns", `cat {{ range 2 }}<{{ end }} ${SAFE}`, "<<"],
  ["a sub-template that prints bare", '{{ define "t" }}{{ .inputs.s }}{{ end }}{{ template "t" . }}', "would run"],
  ["a sub-template called in quotes", `{{ define "t" }}${SAFE}{{ end }}'{{ template "t" . }}'`, "inside '…'"],
])("unsafe: %s", (_rule, check, words) => expect(complaints(check)).toEqual([expect.stringContaining(words)]));

test("only a command is a shell check", () => expect(complaints("echo '{{ .inputs.s }}", "human")).toEqual([]));
