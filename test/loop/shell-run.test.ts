// Holds the shell check to real shells: whatever it passes is run with values that would leave a marker file.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { compile, load } from "../../src/index.ts";
import { control, document } from "./support.ts";

const folder = mkdtempSync(join(tmpdir(), "slotwise-shell-"));
afterAll(() => rmSync(folder, { recursive: true }));

const VALUES = [
  ":>marker",
  "a[$(:>marker)]",
  "a[$(:>marker)]=1",
  "-va[$(:>marker)]",
  "`:>marker`",
  "`;:>marker;`",
  "\\'$(:>marker)\";#",
  '";:>marker;#',
  "\n:>marker\n",
];

const withAction = (command) => command.replaceAll("§", "{{ shellQuote .inputs.s }}");

function complaints(command) {
  const check = JSON.stringify(withAction(command));
  const gate = control("g", "gate", `criteria: [{ id: c, type: command, check: ${check} }]`);
  const { diagnostics } = load({
    "loop.yaml": document([gate], "", "inputs: { s: { type: string, required: true } }"),
  });
  for (const { code } of diagnostics) expect(code).toBe("unsafe_command_interpolation");
  return diagnostics.map(({ message }) => message);
}

function leavesMarker(command) {
  const template = compile(withAction(command), { syntax: "template" });
  const scripts = VALUES.map((s) => template.evaluate({ inputs: { s } }));
  rmSync(join(folder, "marker"), { force: true });
  for (const shell of ["bash", "dash"]) {
    const each = 'for script; do (set --; eval "$script"); done';
    const { error } = spawnSync(shell, ["-c", each, shell, ...scripts], { cwd: folder, stdio: "ignore" });
    expect(error).toBeUndefined();
  }
  return existsSync(join(folder, "marker"));
}

const UNSAFE = [
  ['echo "$(basename "§")"', "inside quotes"],
  ['echo "$(case a in a) echo "§";; esac)"', "cannot be told"],
  ["echo $(( § + 1 ))", "arithmetic"],
  ["echo $[ § ]", "arithmetic"],
  ["(( § ))", "arithmetic"],
  ["for ((i = §; 0;)); do :; done", "arithmetic"],
  ["[[ § -gt 1 ]]", "arithmetic"],
  ["[[ a && ( 1 -eq § ) ]]", "arithmetic"],
  ["[[ -v § ]]", "arithmetic"],
  ["let §", "arithmetic"],
  ["b[ § ]=1", "arithmetic"],
  ["b=([§]=1)", "arithmetic"],
  ["declare -i n=§", "arithmetic"],
  ["declare -i n; n=§", "arithmetic"],
  ["RANDOM=§", "arithmetic"],
  ["echo `echo §`", "backticks"],
  ["echo $§", "$ expansion"],
  ["x=abc; echo ${x:§}", "$ expansion"],
  ["echo $'\\' § '\\'", "cannot be told"],
  ["echo >&§", "twice"],
  ["eval §", "as code"],
  ["if ! X=1 command \\eval 2>&1 echo §; then :; fi", "as code"],
  ["true\n'ev'al §", "as code"],
  ["eval $(echo §)", "as code"],
  ["trap § EXIT", "as code"],
  ["sh -c §", "as code"],
  ['e=eval; "$e" §', "as code"],
  ["{eval,} §", "as code"],
  ["x=§; RANDOM=x", "through $x"],
  ["/bin/bash -o pipefail -ec 'echo '§", "as code"],
  ["timeout 5 sh -c §", "as code"],
  ["echo § | cat |\nsh", "as code"],
  ["{ echo §; } | bash", "as code"],
  ["(echo §) | (sh)", "as code"],
  ["source <(echo §)", "as code"],
  ["{{ if true }}eval{{ else }}echo{{ end }} §", "as code"],
  ['{{ define "t" }}§{{ end }}eval {{ template "t" . }}', "as code"],
  ["{{ $s := .inputs.s }}echo {{ range 2 }}{{ shellQuote $s }}; eval {{ end }}", "as code"],
  ["test -v §", "variable's name"],
  ["declare §", "variable's name"],
  ["echo | read §", "variable's name"],
  ["printf -v § a", "variable's name"],
  ["printf § a", "printf's option"],
  ['x=§; eval "$x"', "through $x"],
  ['x=$(echo §); y="${x}"; sh -c "$y"', "through $y"],
  ["n=§; echo $((n + 1))", "through $n"],
  ["n=§; [[ $n -gt 1 ]]", "through $n"],
  ['for x in §; do eval "$x"; done', "through $x"],
  ['echo § | while read -r x; do eval "$x"; done', "through $x"],
  ['f () { eval "$1"; }; f §', "through $@"],
  ['for i in 1 2; do eval "$x"; x=§; done', "through $x"],
  [`x=§ sh -c 'eval "$x"'`, "through $x"],
  [`export x=§; bash -c 'echo $((x))'`, "through $x"],
  [`x=§; trap 'eval "$x"' EXIT`, "through $x"],
  ["x=§; echo `eval $x`", "through $x"],
  ["x=§; eval `echo $x`", "through $x"],
  ['x=§; : "${y:=$x}"; eval "$y"', "through $y"],
  ["x=§; echo ${x@P}", "through $x"],
  ['_=:; : §; eval "$_"', "through $_"],
  ['[[ § =~ .* ]]; eval "$BASH_REMATCH"', "through $BASH_REMATCH"],
  ['set -- §; for x; do eval "$x"; done', "through $x"],
  ["$(command -v sh) -c §", "as code"],
  ['f() { echo §; }; eval "$(f)"', "as code"],
  ["f() { echo §; }; f | sh", "as code"],
  ["{fd}>/dev/null eval §", "as code"],
  ["echo § > >(sh); wait $!", "as code"],
  ["echo § | bash -s ./a", "as code"],
  ["echo § | bash /proc/self/fd/0", "as code"],
];

const SAFE = [
  "echo § a§b --name=§ >/dev/null 2>&1",
  "echo $(basename §)",
  'cd "$(dirname "$PWD")" && test -d out/§',
  "echo `echo a` ${x:-'}'} $((1 + (2))) $'a\\n' §",
  "[ § -gt 1 ] || [ § = § ]",
  "[[ -f § || § == a* ]] && [[ 2 -gt 1 ]]",
  'x=§; i=$((i + 1)); echo "$x" "${y:-$x}"; [ -e "$x" ]',
  "export X=§ Y=§; list=(§\n§)",
  `X=§ sh -c 'echo "$X"'`,
  'eval "$(echo :)"; echo §',
  "echo eval § | cat; sh -c :",
  "bash ./none.sh -c §",
  "./none/§ --version",
  "command -v §",
  'f() { echo §; }; f; echo "$(f)"',
  "timeout -s KILL § echo §; env -u § echo §",
  "grep -q bash § /dev/null; echo ssh §",
  "find . -maxdepth 0 -exec echo § {} +",
  "x=§; echo `echo $x`; for i in 1 2; do echo $((i)); done",
  "printf '%s\\n' §",
  "case § in a) echo §;; *) : ;; esac",
  'for x in § b; do echo "$x"; done',
  "echo{{ range 2 }} -a{{ end }}{{ if true }} -b{{ end }} §",
];

describe.skipIf(process.platform !== "linux")("in bash and dash", () => {
  test.each(UNSAFE)("%j runs its input, and is refused", (command, words) => {
    expect(complaints(command)).toEqual([expect.stringContaining(words)]);
    expect(leavesMarker(command)).toBe(true);
  });

  test.each(SAFE)("%j passes, and runs no input", (command) => {
    expect(complaints(command)).toEqual([]);
    expect(leavesMarker(command)).toBe(false);
  });

  test("no generated command that passes runs its input", () => {
    const forms = [...UNSAFE.map(([command]) => command), ...SAFE].filter((command) => !command.includes("{{"));
    const around = fc.constantFrom("§", "§", "echo $(§)", 'echo "$(§)"', "( § )", "{ §\n}", "x=$(§)", "§ | cat");
    const command = fc.tuple(around, fc.constantFrom(...forms)).map(([outer, inner]) => outer.split("§").join(inner));
    const first = command.map((text) => text.replaceAll("§", "1"));
    const script = fc.tuple(first, fc.constantFrom("; ", "\n", " | ", " || "), command).map((parts) => parts.join(""));
    const passed = fc.sample(script, { seed: 1, numRuns: 200 }).filter((text) => complaints(text).length === 0);
    expect(passed.length).toBeGreaterThan(20);
    expect(passed.filter(leavesMarker)).toEqual([]);
  });
});

test.each([
  ["§ --version", "as the command"],
  ["sudo env §", "as the command"],
  ["echo § | xargs env", "as code"],
  ["timeout -s KILL 5m § a", "as the command"],
  ["sudo -u bob § a", "as the command"],
  ["env -v § a", "as the command"],
  ["flock lock -c §", "as the command"],
  ["find . -exec § {} +", "as the command"],
  ["python3 -c §", "as code"],
  ["awk -F , '/'§'/' f", "as code"],
  ["node --eval=§", "as code"],
  ["echo § | perl", "as code"],
  [`x=§ sh -c '${": ;".repeat(700)} eval $x'`, "through $x"],
  ["ssh host ls §", "as code"],
  ["$SHELL -c §", "as code"],
  ['{{ define "t" }}{{ template "t" . }}{{ end }}echo §{{ template "t" . }}', "cannot be told"],
])("%j is refused", (command, words) => expect(complaints(command)).toEqual([expect.stringContaining(words)]));

test.each([
  "python3 -m pytest -c §",
  "node -e 'f()' §",
  "node --test §",
  "echo § | python3 a.py",
  "sudo -n ls §",
  "awk -v x=§ 1 §",
])("%j passes", (command) => expect(complaints(command)).toEqual([]));
