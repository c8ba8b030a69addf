import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { CHILD, LOOP, PARENT, withText } from "../editor/support.ts";
import { startEditor } from "./lsp-client.ts";

const TYPO = withText(CHILD, "input.amount", "input.amuont");
const typoIn = (name) => TYPO.replace("payment", name);
let editor: Awaited<ReturnType<typeof startEditor>>;

function withEditor(files) {
  beforeAll(async () => {
    editor = await startEditor(files);
  });
  afterAll(async () => {
    expect(editor.complaints).toEqual([]);
    expect(await editor.stop()).toBe(0);
  });
}

describe("requests", () => {
  withEditor({ "order.yaml": PARENT, "pay/payment.yaml": CHILD, "loop.yaml": LOOP });
  const typed = (old, text) => editor.type("order.yaml", withText(PARENT, old, text).replaceAll("\n", "\r\n"));

  it("publishes a diagnostic at its place, and offers its fix", async () => {
    const { textDocument } = typed("input.customer.email", "'😀' + input.customer.emial");
    await editor.sees("order.yaml", ["unresolvable_path"]);
    const [{ range, message, severity }] = editor.published("order.yaml");
    expect([editor.textAt("order.yaml", range), severity]).toEqual(["emial", 1]);
    expect(message).toContain('did you mean "email"');
    const [{ title, edit }] = await editor.ask("codeAction", { textDocument, range, context: { diagnostics: [] } });
    expect(title).toBe('Change to "email"');
    expect(editor.edited("order.yaml", edit.changes[textDocument.uri])).toContain("'😀' + input.customer.email\"");
  });

  it("completes", async () => {
    const items = await editor.ask("completion", typed("input.customer.email", "'😀' + input.customer.fu▮"));
    expect(items.map(({ filterText }) => filterText)).toEqual([".email", ".full name"]);
    expect(editor.edited("order.yaml", [items[1].textEdit])).toContain(String.raw`input.customer[\"full name\"]"`);
  });

  it("keeps a description as text in a hover", async () => {
    const { contents, range } = await editor.ask("hover", typed("input.customer.email", "input.ti▮er"));
    expect(contents).toEqual({ kind: "plaintext", value: expect.stringMatching(/\n\n<b>The<\/b> \*tier\*\.$/) });
    expect(editor.textAt("order.yaml", range)).toBe("tier");
  });

  it("goes to a child in another file", async () => {
    expect(await editor.ask("definition", typed("name: payment", "name: pay▮ment"))).toEqual([
      {
        uri: editor.uriOf("pay/payment.yaml"),
        range: { start: { line: 0, character: 6 }, end: { line: 0, character: 13 } },
      },
    ]);
  });

  it("finds references, with or without the declaration", async () => {
    const at = editor.type("loop.yaml", withText(LOOP, "id: draft", "id: dr▮aft"));
    const found = (includeDeclaration) => editor.ask("references", { ...at, context: { includeDeclaration } });
    expect((await found(true)).map(({ range }) => editor.textAt("loop.yaml", range))).toEqual(Array(6).fill("draft"));
    expect(await found(false)).toHaveLength(5);
  });

  it("renames across files, and refuses a name that is taken", async () => {
    const at = typed("{ amount", "{ amo▮unt");
    expect(await editor.ask("prepareRename", at)).toMatchObject({ placeholder: "amount" });
    const { changes } = await editor.ask("rename", { ...at, newName: "sum" });
    expect(editor.edited("pay/payment.yaml", changes[editor.uriOf("pay/payment.yaml")])).toBe(
      CHILD.replaceAll("amount", "sum"),
    );
    expect(editor.edited("order.yaml", changes[at.textDocument.uri])).toContain("{ sum:");
    await expect(editor.ask("rename", { ...typed("$pay", "$p▮ay"), newName: "tell" })).rejects.toThrow(/already named/);
  });

  it("gives symbols and semantic tokens", async () => {
    const at = editor.type("pay/payment.yaml", CHILD);
    const [{ name, children }] = await editor.ask("documentSymbol", at);
    expect([name, ...children.map((child) => child.name)]).toEqual(["payment", "amount", "charge"]);
    const type = (kind) => editor.capabilities.semanticTokensProvider.legend.tokenTypes.indexOf(kind);
    const { data } = await editor.ask("semanticTokens/full", at);
    expect(data.slice(0, 10)).toEqual([9, 14, 5, type("variable"), 0, 0, 6, 6, type("property"), 0]);
  });

  it("updates a parent while its child is edited, and again when that is closed unsaved", async () => {
    typed("name", "name");
    editor.type("pay/payment.yaml", CHILD.replace("code: declined", "code: refused"));
    await editor.sees("order.yaml", ["unraisable_code"]);
    editor.close("pay/payment.yaml");
    await editor.sees("order.yaml", []);
  });

  it("says nothing of other YAML until it becomes a definition", async () => {
    const at = editor.type("ci.yaml", "on: [push\nname: ▮");
    await editor.sees("ci.yaml", []);
    expect(await editor.ask("completion", at)).toBeNull();
    editor.type("ci.yaml", typoIn("ci"));
    await editor.sees("ci.yaml", ["unresolvable_path"]);
    editor.close("ci.yaml");
    await editor.sees("ci.yaml", []);
  });

  it("takes a definition up again after it was emptied", async () => {
    editor.type("pay/payment.yaml", CHILD);
    editor.type("pay/payment.yaml", "");
    editor.write("more.yaml", typoIn("more"));
    await editor.sees("more.yaml", ["unresolvable_path"]);
    editor.type("pay/payment.yaml", TYPO);
    await editor.sees("pay/payment.yaml", ["unresolvable_path"]);
  });

  it("answers every request on any text, at any position", async () => {
    const texts = [
      "",
      "\0",
      "\ud800: [",
      "[".repeat(5000),
      "a: &a [*a]",
      "tasks: 1\r\r- x",
      `${LOOP}---\n${CHILD}`,
      LOOP.slice(0, 600),
    ];
    const methods = [
      "completion",
      "hover",
      "definition",
      "references",
      "prepareRename",
      "codeAction",
      "documentSymbol",
      "semanticTokens/full",
    ];
    for (const text of texts) {
      const { textDocument } = editor.type("odd.genroc.yaml", text);
      for (const position of [
        { line: 0, character: 1 },
        { line: 999, character: 999 },
      ]) {
        const params = { textDocument, position, range: { start: position, end: position }, context: {} };
        for (const method of methods) await expect(editor.ask(method, params)).resolves.toBeDefined();
      }
    }
    const position = { line: 0, character: 0 };
    for (const uri of ["untitled:one", editor.uriOf("absent.yaml")]) {
      expect(await editor.ask("hover", { textDocument: { uri }, position })).toBeNull();
    }
    await expect(editor.ask("hover", {})).rejects.toThrow();
    expect(await editor.ask("hover", typed("on_error", "on_▮error"))).not.toBeNull();
  });
});

describe("the folder", () => {
  withEditor({
    "slotwise.config.yaml": "exclude: [drafts]\nallow: [unknown_process]\nlimits: { fileLength: 3000 }\n",
    ".gitignore": "build\n",
    "order.yaml": PARENT,
    "drafts/payment.yaml": TYPO,
    "build/payment.yaml": TYPO,
    "closed.yaml": typoIn("closed"),
    "long.genroc.yaml": `${CHILD.replace("payment", "long")}#${"x".repeat(3000)}`,
    "listed/.genroc": "definitions: 1\n",
    "listed/one.yaml": CHILD.replace("payment", "one"),
  });

  it("is checked as lint checks it", async () => {
    editor.type("order.yaml", PARENT);
    const at = editor.type("drafts/payment.yaml", TYPO.replace("amuont", "▮"));
    await editor.sees("closed.yaml", ["unresolvable_path"]);
    await editor.sees("long.genroc.yaml", ["limit_exceeded"]);
    await editor.sees("listed/.genroc", ["invalid_definition"]);
    await editor.sees("order.yaml", []);
    await editor.sees("drafts/payment.yaml", []);
    expect(editor.published("build/payment.yaml")).toBeUndefined();
    expect((await editor.ask("completion", at)).map(({ label }) => label)).toEqual(["amount"]);
    editor.close("drafts/payment.yaml");
  });

  it("is followed on disk", async () => {
    editor.write("new/deep/payment.yaml", CHILD.replace("code: declined", "code: refused"));
    await editor.sees("order.yaml", ["unraisable_code"]);
    editor.write("new/deep/payment.yaml", TYPO);
    await editor.sees("order.yaml", []);
    await editor.sees("new/deep/payment.yaml", ["unresolvable_path"]);
    editor.remove("new");
    await editor.sees("new/deep/payment.yaml", []);
    editor.write(".gitignore", "closed.yaml\n");
    await editor.sees("closed.yaml", []);
    await editor.sees("build/payment.yaml", ["unresolvable_path"]);
  });

  it("follows its settings, and marks their faults", async () => {
    editor.write("slotwise.config.yaml", "exclude: [drafts, build]\n");
    await editor.sees("order.yaml", ["unknown_process"]);
    await editor.sees("build/payment.yaml", []);
    editor.write("slotwise.config.yaml", "exclud: []\n");
    await editor.sees("slotwise.config.yaml", ["unknown_key"]);
  });
});
