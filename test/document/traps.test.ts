import { describe, expect, test } from "vitest";
import { read } from "./support.ts";

describe("a slot without quotes", () => {
  test.each([
    ["a template", "a: @\nb: 1", "{{ .inputs.a }}"],
    ["a template and more text", "a: @\nb: 1", "{{ .inputs.a }}'s turn: {{ .inputs.b }}"],
    ["a template with a string in it", "a: @ # why\nb: 1", '{{ default "a # b" .x }}'],
    ["a template in a list", "- @\n- b", "{{ .a }}"],
    ["a template in a flow list", "[@, b]", '{{ join ", " .a }}'],
    ["text and a template in a flow mapping", "{a: @, b: 1}", "Hello {{ .name }}"],
    ["a template after an anchor", "a: &x @\nb: *x", "{{ .a }}"],
    ["an expression", "n: @\nb: 1", "$: input.a"],
    ["an expression with colons", "n: @", '$: input.a ? "x: y" : {b: 1}'],
    ["an expression on the next line", "n:\n  @\nb: 1", "$: input.a"],
    ["an expression in a list", "- @", "$: input.a"],
    ["an expression in a flow list", "ids: [@, 2]", "$: input.a[0]"],
    ["an interpolation in a flow mapping", "{url: @}", "${config.base}/orders"],
    ["an interpolation with a colon", "x: @\nb: 1", "${a ? b : c}"],
    ["an interpolation with a colon, before a remark", "x: @ # why\nb: 1", "got ${a ? 'b: c' : {d: 1}} back"],
    ["an interpolation with a colon in a list", "- @\n- b", "${a ? b : c}"],
    ["an interpolation with a colon on the next line", "x:\n  @\nb: 1", "${a ? b : c}"],
    ["an interpolation with a colon in a flow mapping", "{x: @, b: 1}", "${a ? b : c}"],
    ["an interpolation with a hash", "x: @\nb: 1", '${a + " #" + b}'],
    ["a template with a colon", "- @", 'Hi {{ printf "a: %d" .n }}'],
    ["a template with a hash", "x: @ # why", 'Hi {{ printf "a #%d" .n }}'],
    ["a colon before an interpolation", "message: @\nb: 1", "failed: code ${error.code}"],
    ["a colon before a template", "prompt: @", "Fix this: {{ .a }}"],
    ["a colon before an interpolation in a flow mapping", "{message: @, b: 1}", "failed: ${error.code}"],
    ["a colon after an interpolation", "x: @", "${a}: done"],
    ["a colon that ends the line", "x: @\nb: 1", "Files of ${a}:"],
    ["a conditional with no marker", "case: @\nb: 1", "a > 1 ? b : c"],
    ["a conditional in a flow mapping", "{case: @, b: 1}", "a ? b : c"],
    ["a hash in a string of a condition", "condition: @\nb: 1", "inputs.ref == 'PR #4'"],
    ["a hash between spaces in a string, before a remark", "condition: @ # why", 'a == "b # c" && d'],
    ["a colon in a string of a condition", "condition: @\nb: 1", "inputs.ref == 'fix: it'"],
    ["a colon in a string, in a list", "- @", "size('a') > 0 && b in ['c: d']"],
    ["an interpolation after a hash", "label: @\nb: 1", "order #${input.id}"],
    ["a template after a hash and a space", "label: @", "order # {{ .id }}"],
    ["a template later in a comment", "- @", "fix #12 for {{ .who }}"],
    ["an interpolation that starts with a hash", "colour: @\nb: 1", "#${input.rgb}"],
    ["a negation", "condition: @", "!inputs.ok && inputs.b"],
    ["a negation alone", "condition: @\nb: 1", "!inputs.ok"],
    ["a negation in brackets", "condition: @", "!(a || b)"],
    ["a double negation", "condition: @", "!!inputs.ok"],
  ])("%s is reported once, and read as it was meant", (_what, frame, slot) => {
    const { faults, json } = read(frame.replace("@", () => slot));
    expect(faults).toMatchObject([{ code: "unquoted_slot", severity: "error", marks: slot }]);
    const mended = read(frame.replace("@", () => faults[0].help.replace("write ", "")));
    expect(mended.faults).toEqual([]);
    expect(mended.json).toEqual(json);
    expect(json[0]).toContain(JSON.stringify(slot));
  });

  test.each([
    ["x: ${a ? b : c}", 'the end of a key at ": "'],
    ["x: ${a + ' #'}", 'a comment at " #"'],
  ])("the message for %s names the cause", (yaml, cause) => {
    expect(read(yaml).faults).toMatchObject([{ message: `this value needs quotes: without them YAML sees ${cause}` }]);
  });

  test.each(["a: b: c", 'a: b: "${c}"', "a: b: c # ${d}"])("%s may be a mapping, so is only bad YAML", (yaml) => {
    expect(read(yaml).faults).toMatchObject([{ code: "invalid_definition" }]);
  });

  test("each of several is reported, in its own document", () => {
    expect(read("a: {{ .a }}\nb: $: b\n---\nc: !c").faults.map(({ line }) => line)).toEqual([1, 2, 4]);
  });

  test("a template as a key sets off no second fault", () => {
    expect(read("a:\n  {{ .k }}: 1\n  b: 2").faults).toMatchObject([{ code: "unquoted_slot", line: 2 }]);
  });
});

test.each([
  ["markers in quotes", `a: "{{ .a }}"\nb: '$: b #\${c}'\nc: "!c"`],
  ["markers in a block", "a: |\n  b: {{ .b }}\n  c: $: c\n  - !d #${e}\nf: >\n  {{ .f }}"],
  ["markers inside plain text", "a: Hello {{ .a }} and ${b}!"],
  ["a remark that mentions a marker", "a: 1 # was {{ .a }}\n#${b}\nc: 'x' #${d}"],
  ["a remark after a whole block", "a: ${b} # c }\nd: Hi {{ .e }} # f: g"],
  ["apostrophes around a remark", "a: it's late # it's so\nb: the '90s # it's old\nc: x == 'y' # not 'z'"],
  ["a block that nothing closes", "a: ${b # c\nd:\n  ${e: f"],
  ["keys before and with blocks", "a:\n  &k b: ${c}\nd:\n  - e: ${f}\n  - ${g}: h\n? i\n: j: ${k}"],
  ["a $ key among others", "a:\n  $: 1\n  b: 2\nc: {$: 3}"],
  ["a $ key among others in a list", "- $: 1\n  b: 2"],
  ["JSON that closes two objects", '{"a":{"b":{}}}'],
])("%s: no trap", (_what, yaml) => expect(read(yaml).faults).toEqual([]));

test("in data, $ is a key and a comment is a comment", () => {
  expect(read("- $: 1 #${a}", { holds: "data" })).toMatchObject({ json: ['[{"$":1}]'], faults: [] });
});

test("in data, a colon between braces ends a key", () => {
  expect(read("- ${a : b}", { holds: "data" })).toMatchObject({ json: ['[{"${a":"b}"}]'], faults: [] });
});
