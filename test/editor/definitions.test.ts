import { describe, expect, it } from "vitest";
import { languageService, readable } from "../../src/editor/index.ts";
import { environment, load } from "../../src/index.ts";
import { accepted, applied, CHILD, LOOP, open, PARENT, renamed, withText } from "./support.ts";

const inProcess = (old, text) => ({ "order.yaml": withText(PARENT, old, text), "payment.yaml": CHILD });
const inLoop = (old, text) => ({ "loop.yaml": withText(LOOP, old, text) });
const WHO = '{ total: 5, who: "$: input.customer.email" }';
const PROMPT = "{{ .inputs.topic }}.";
const SAVED_AS = {
  plain: (text) => text,
  "CRLF and a byte-order mark": (text) => `\ufeff# 😀\n${text}`.replaceAll("\n", "\r\n"),
};

it("has samples without a fault", () => {
  expect(load({ PARENT, CHILD, LOOP }).diagnostics).toEqual([]);
});

describe.each(Object.entries(SAVED_AS))("a file saved as %s", (_name, save) => {
  const opened = (files) => open(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, save(text)])));
  const shown = (texts, { file, from, to }) => {
    const text = texts[file];
    const line = `${text.slice(text.lastIndexOf("\n", from) + 1, from)}«${text.slice(from, to)}»${text.slice(to).split(/\r?\n/)[0]}`;
    return line.trim();
  };

  it.each([
    [inProcess(WHO, '"$: input.▮"'), "tier", '"$: input.tier"'],
    [inProcess(WHO, '"$: input.customer.▮"'), "full name", String.raw`"$: input.customer[\"full name\"]"`],
    [inProcess(WHO, "'$: input.tier == ▮'"), "gold", "'$: input.tier == ''gold'''"],
    [inProcess(WHO, '"😀\\t\\u00e9 ${input.ti▮'), "tier", "${input.tier"],
    [inProcess(WHO, "$: input.▮"), "tier", "output: $: input.tier"],
    [inProcess(WHO, "to ${ inp▮ } now"), "input", "to ${ input } now"],
    [inProcess(WHO, ">-\n      one\n      ${input.cu▮stomer.email}"), "customer", "${input.customer.email}"],
    [inProcess(WHO, "|\n      $: 1 +\n      ▮"), "input", "      input"],
    [inProcess(WHO, '{ a: "$: input.▮'), "tier", '"$: input.tier'],
    [
      inProcess("switch: $pay", "switch: [{ case: input.customer.▮ == 1, goto: end }]"),
      "full name",
      String.raw`case: "input.customer[\"full name\"] == 1",`,
    ],
    [inProcess("switch: $pay", "switch:\n      - case: ▮"), "input", "- case: input"],
    [inProcess('output: "$: outputs.price.total"', 'output: "$: outputs.price.▮"'), "who", "outputs.price.who"],
    [inProcess("switch: $pay", "switch: ▮"), "$tell", "switch: $tell"],
    [inProcess("switch: $pay", 'switch: "$p▮x"'), "end", 'switch: "end"'],
    [inProcess("switch: $pay", "switch:\n      - ▮"), "goto", "- goto: "],
    [inProcess("    switch: $pay", "    ▮\n    switch: $pay"), "on_error", "    on_error: "],
    [inProcess("    switch: $pay", "    switch: $pay\n    onl▮"), "only_once", "    only_once: "],
    [inProcess("    switch: $pay", "    swi▮: $pay"), "switch", "    switch: $pay"],
    [inProcess("    switch: $pay", "    switch: $pay\n    action:\n      ▮"), "type", "      type: "],
    [inProcess("    switch: $pay", "    switch: $pay\n    only_once: ▮"), "true", "only_once: true"],
    [inProcess("type: child", "type: ▮"), "fetch", "type: fetch"],
    [inProcess("name: payment", "name: ▮"), "payment", "name: payment"],
    [inProcess("name: payment", "name: payment\n      raises: { ▮ }"), "declined", "{ declined:  }"],
    [inProcess("[declined]", "[▮]"), "declined", "[declined]"],
    [inProcess("[declined]", "[declined, ▮"), "result.invalid", "[declined, result.invalid"],
    [{ "new.yaml": "▮" }, "tasks", "tasks: "],
    [inLoop(PROMPT, "{{ .inputs.▮"), "topic", "about {{ .inputs.topic"],
    [inLoop(PROMPT, "{{ with .inputs.topic }}{{ . | ▮ }}{{ end }}"), "json", "| json }}"],
    [inLoop("agent: writer", "agent: {{ .inputs.▮ }}"), "topic", "agent: {{ .inputs.topic }}"],
    [inLoop("nodes.draft.status", "nodes.▮"), "shape", "nodes.shape. =="],
    [inLoop("from: nodes.draft.output.text", "from: nodes.draft.output.▮"), "text", "from: nodes.draft.output.text }"],
    [inLoop("from: nodes.draft.output.text", "from: ▮"), "inputs", "from: inputs. }"],
    [inLoop("to: shape", "to: ▮"), "shape", "to: shape }"],
    [inLoop("input_ref: topic", "input_ref: t▮"), "topic", "input_ref: topic }"],
    [inLoop("{ topic: bees }", "{ ▮: bees }"), "topic", "{ topic: bees }"],
    [inLoop("kind: transform", "kind: ▮"), "run-agent", "action\n      kind: run-agent\n      params:\n        map"],
    [inLoop("agent: writer", "agent: writer\n        ▮"), "runtime", "        runtime: "],
    [inLoop("kind: run-agent", "kind: run-agent\n      on_error: { route: ▮ }"), "shape", "{ route: shape }"],
  ])("completes %#", (files, label, written) => {
    const { service, texts, file, offset } = opened(files);
    const completion = service.complete(file, offset);
    const item = completion.items.find((one) => one.label === label);
    expect(completion.items.map((one) => one.label)).toContain(label);
    expect([completion.from <= offset, offset <= completion.to]).toEqual([true, true]);
    expect(accepted(texts[file], completion, item).replaceAll("\r", "")).toContain(written);
  });

  it.each([
    [inProcess(WHO, '"$: outputs.▮"'), []],
    [inProcess("outputs.price.total", "self.▮"), ["previous"]],
    [inProcess("goto: $tell", "goto: $tell\n        ▮"), ["retry", "not_reached", "case"]],
    [inProcess("goto: $tell", "goto: ▮"), ["end", "$price", "$pay", "$tell"]],
    [inProcess(WHO, "plain ▮ text"), []],
    [inProcess("id: price", "id: price # ▮"), []],
    [inLoop(PROMPT, "{{ .nodes.shape.▮ }}"), ["status"]],
    [inLoop("Write about {{ .inputs.topic }}", "{{ .▮ }}"), ["inputs"]],
    [inLoop("kind: run-agent", "kind: run-agent\n      on_error: { route: ▮ }"), ["shape"]],
    [inLoop("kind: transform", "kind: ▮"), ["run-agent", "goal", "run-loop", "transform"]],
  ])("offers only what lint allows: %#", (files, labels) => {
    const { service, file, offset } = opened(files);
    expect(
      service
        .complete(file, offset)
        .items.map(({ label }) => label)
        .sort(),
    ).toEqual(labels.toSorted());
  });

  it.each([
    [inProcess(WHO, '"😀 ${input.ti▮er}"'), "tier", /string.* \| null/, "<b>The</b> *tier*."],
    [inProcess(WHO, "'$: ma▮p([1], x => x)'"), "map", /^map\(/, /./],
    [inProcess(WHO, '"$: outputs.te▮ll"'), "tell", /./, /tell/],
    [inProcess("on_error", "on_er▮ror"), "on_error", /^list$/, /action fails/],
    [inProcess("type: child", "type: chi▮ld"), "child", /child action/, /another process/],
    [inLoop(PROMPT, "{{ .inputs.top▮ic }}"), "topic", /^string$/, "What to write about."],
    [inLoop(PROMPT, "{{ .it▮em }}"), "item", /./, /fan-out/],
  ])("explains %#", (files, word, type, description) => {
    const { service, texts, file, offset } = opened(files);
    const hover = service.hover(file, offset);
    expect(texts[file].slice(hover.from, hover.to)).toBe(word);
    expect(hover.type).toMatch(type);
    expect(hover.description).toMatch(description);
  });

  it.each([
    [inProcess("$pay", "$p▮ay"), "- id: «pay»"],
    [inProcess("outputs.price", "outputs.pr▮ice"), "- id: «price»"],
    [inProcess("price.total", "price.to▮tal"), 'output: { «total»: 5, who: "$: input.customer.email" }'],
    [inProcess("customer.email", "customer.em▮ail"), "«email»: { type: string }"],
    [inProcess("$defs/Customer", "$defs/Cu▮stomer"), "«Customer»:"],
    [inProcess("name: payment", "name: pay▮ment"), "name: «payment»"],
    [inProcess("name: payment", '<<: "$process: ./pay▮ment.yaml"'), "name: «payment»"],
    [inProcess("{ amount", "{ amo▮unt"), "«amount»: { type: number }"],
    [inLoop("to: shape", "to: sh▮ape"), "- id: «shape»"],
    [inLoop("previous.nodes.draft", "previous.nodes.dr▮aft"), "- id: «draft»"],
    [
      inLoop("from: nodes.draft.output.text", "from: nodes.draft.output.te▮xt"),
      "properties: { «text»: { type: string } }",
    ],
    [
      inLoop(PROMPT, "{{ .inputs.top▮ic }}"),
      "«topic»: { type: string, required: true, description: What to write about. }",
    ],
  ])("goes to the definition %#", (files, line) => {
    const { service, texts, file, offset } = opened(files);
    expect(service.definition(file, offset).map((range) => shown(texts, range))).toEqual([line]);
  });

  it("finds references in the files that call a child", () => {
    const { service, texts, file, offset } = opened({ a: PARENT, b: withText(CHILD, "amount: {", "amo▮unt: {") });
    expect(service.references(file, offset).map((range) => shown(texts, range))).toEqual([
      "required: [«amount»]",
      "«amount»: { type: number }",
      "- case: input.«amount» > 100",
      'input: { «amount»: "$: outputs.price.total" }',
    ]);
  });

  it.each([
    [inProcess("id: pay", "id: p▮ay"), /\bpay\b/g, "settle"],
    [inProcess("outputs.price", "outputs.pri▮ce"), /price/g, "cost"],
    [inProcess("input.customer", "input.cust▮omer"), /customer/g, "buyer"],
    [inProcess("{ amount", "{ amo▮unt"), /amount/g, "sum"],
    [
      inProcess('{ amount: "$: outputs.price.total" }', "\"$: true ? {amo▮unt: 1} : {'amount': (2)}\""),
      /amount/g,
      "sum",
    ],
    [inLoop("to: draft", "to: dr▮aft"), /draft/g, "write"],
    [inLoop("input_ref: topic", "input_ref: ▮topic"), /topic/g, "theme"],
  ])("renames %#", (files, old, name) => {
    const { service, texts, file, offset } = opened(files);
    const { changes, refusal } = service.rename(file, offset, name);
    expect(refusal).toBeUndefined();
    expect(Object.values(renamed(texts, changes))).toEqual(
      Object.values<string>(texts).map((text) => text.replace(old, name)),
    );
  });

  it("gives diagnostics and fixes their offsets", () => {
    const { service, texts, file } = opened(inProcess("input.customer.email", "'😀' + input.customer.emial"));
    const [{ from, to, fix }] = service.diagnostics(file);
    expect(texts[file].slice(from, to)).toBe("emial");
    expect(applied(texts[file], [fix])).toBe(texts[file].replace("emial", "email"));
  });

  it("colours the inside of slots", () => {
    const tokens = (files) => {
      const { service, texts, file } = opened(files);
      return service
        .semanticTokens(file)
        .map(({ from, to, kind }) => `${kind}:${texts[file].slice(from, to)}`)
        .join(" ");
    };
    expect(tokens(inProcess(WHO, '"😀 $${x} ${a.b + len({c: \\"}\\"})} d"'))).toMatch(
      /^macro:\$\{ variable:a property:b operator:\+ function:len operator:\{ variable:c operator:: string:\\"\}\\" operator:\} macro:\} macro:\$:/,
    );
    expect(tokens({ loop: LOOP })).toContain("macro:{{ keyword:if property:previous property:generation macro:}}");
  });
});

describe("rename", () => {
  it("puts an id that is no name in brackets, and a plain scalar in quotes", () => {
    const { service, texts, file, offset } = open(
      inProcess(
        "    switch: end\n  - id: tell",
        "    switch: [{ case: outputs.pr▮ice.total > outputs.price.total, goto: end }, { goto: end }]\n  - id: tell",
      ),
    );
    const after = renamed(texts, service.rename(file, offset, "the price").changes);
    expect(after[file]).toContain(`case: "outputs['the price'].total > outputs['the price'].total"`);
    expect(load(after).diagnostics).toEqual([]);
  });

  it.each([
    [inProcess("id: pay", "id: p▮ay"), "tell", /another task/],
    [inProcess("id: pay", "id: p▮ay"), "", /not a valid name/],
    [inProcess("id: pay", "id: p▮ay"), "a\nb", /not a valid name/],
    [inProcess("on_error", "on_▮error"), "x", /only a task/],
    [inLoop("id: draft", "id: dr▮aft"), "First-Draft", /would have a fault/],
    [inLoop("id: draft", "id: dr▮aft"), "contract", /would have a fault/],
  ])("refuses %#", (files, name, reason) => {
    const { service, file, offset } = open(files);
    expect(service.rename(file, offset, name).refusal).toMatch(reason);
  });

  it("keeps the nodes of a sub-loop apart from those of its Loop", () => {
    const inner = `    - id: inner
      class: control
      kind: sub-loop
      contract: { stop_when: "nodes.draft.status == 'x'" }
      body: { nodes: [{ id: dr▮aft, class: action, kind: transform, params: { map: { a: { value: 1 } } } }] }
  edges:`;
    const { service, file, offset } = open(inLoop("  edges:", inner));
    expect(service.rename(file, offset, "again").changes).toHaveLength(2);
  });
});

describe("a set of files", () => {
  it("checks a parent again when its child changes, and no other file", () => {
    const { service } = open({ parent: PARENT, child: CHILD, loop: LOOP });
    const recheck = () =>
      service
        .changedFiles()
        .sort()
        .map((file) => [file, service.diagnostics(file).map(({ code }) => code)]);
    expect(recheck()).toHaveLength(3);
    service.setFile("child", CHILD.replace("type: number", "type: string"));
    expect(recheck()).toEqual([
      ["child", [expect.any(String)]],
      ["parent", [expect.any(String)]],
    ]);
    service.setFile("child", CHILD.replace("payment", "payments"));
    expect(recheck()).toEqual([
      ["child", []],
      ["parent", ["unknown_process"]],
    ]);
    expect(service.diagnostics("parent")[0].help).toContain("payments");
    service.setFile("other", CHILD);
    expect(recheck()).toEqual([
      ["other", []],
      ["parent", []],
    ]);
    service.removeFile("other");
    expect(service.changedFiles().sort()).toEqual(["other", "parent"]);
  });

  it("gives each file the diagnostics of load", () => {
    const files = {
      "a/parent.yaml": PARENT.replace("name: payment", '<<: "$process: ../b/child.yaml"').replace("amount", "amuont"),
      "b/child.yaml": CHILD,
      "b/twin.yaml": CHILD,
      "loop.yaml": LOOP.replace("kind: transform", "kind: run-loop").replace("map:", "loop: lost\n        inputs:"),
      "second.yaml": LOOP.replace("review", "last"),
      "empty.yaml": "",
      "long.yaml": "#".repeat(5000),
    };
    const options = { limits: { fileLength: 4000 } };
    const { service } = open(files, options);
    const all = Object.keys(files).flatMap((file) => service.diagnostics(file));
    expect(all).toMatchObject(load(files, options).diagnostics.map((found) => ({ ...found })));
    expect(new Set(all.map(({ file }) => file)).size).toBe(5);
  });

  it("refuses a file that it lacks, an offset outside the text and an unknown option", () => {
    const { service } = open({ child: CHILD });
    expect(() => service.hover("other", 0)).toThrow(/no file named "other"/);
    expect(() => service.complete("child", -1)).toThrow(/offset/);
    expect(() => languageService({ limit: {} } as never)).toThrow(/limit/);
  });
});

it("lists symbols", () => {
  const names = ({ kind, name, children }) => [`${kind} ${name}`, ...children.flatMap(names)];
  const { service } = open({ PARENT, LOOP });
  expect(service.symbols("PARENT").flatMap(names).join()).toBe(
    "process order,input customer,input tier,task price,task pay,task tell",
  );
  expect(service.symbols("LOOP").flatMap(names).join()).toBe(
    "loop review,input topic,node subject,node draft,node shape",
  );
});

it("says what a slot may read", () => {
  const { service, file, offset } = open(inProcess("outputs.price.total", "▮1"));
  const { roots, ...slot } = service.slotAt(file, offset);
  expect(slot).toMatchObject({ address: "tasks.pay.action.input.amount", syntax: "expr", definition: "order" });
  const [customer] = roots.find(({ name }) => name === "input").fields();
  expect(customer.fields()).toMatchObject([
    { path: "input.customer.email", type: "string" },
    { path: 'input.customer["full name"]', type: "string | null" },
  ]);
  expect(service.slotAt(file, 0)).toBeUndefined();
  const lines = { type: "array", items: { type: "object", properties: { sku: { type: "string" } } } };
  const [root] = readable(environment({ schema: { type: "object", properties: { lines } } }), { syntax: "cel" });
  expect(root.fields()).toMatchObject([{ path: "lines[0].sku" }]);
});
