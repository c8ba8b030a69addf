import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { vi } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const MAIN = fileURLToPath(new URL("../../dist/src/cli/main.js", import.meta.url));

/** Starts the built command in a new folder of files, and talks to it as an editor does. */
export async function startEditor(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "slotwise lsp ")));
  const write = (name, text) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const server = spawn(process.execPath, [MAIN, "lsp", "--stdio"], { cwd: root });
  const exited = new Promise((resolve) => server.on("exit", resolve));
  const connection = createMessageConnection(server.stdout, server.stdin);
  const [published, open, complaints] = [new Map(), new Map(), []];
  connection.onNotification(
    "textDocument/publishDiagnostics",
    ({ uri, diagnostics }) => void published.set(uri, diagnostics),
  );
  connection.onNotification("window/logMessage", ({ message }) => void complaints.push(message));
  connection.onError(([error]) => complaints.push(error.message));
  server.stderr.on("data", (text) => complaints.push(String(text)));
  connection.listen();
  const uriOf = (name) => pathToFileURL(join(root, name)).href;
  const { capabilities } = await connection.sendRequest("initialize", {
    processId: null,
    rootUri: pathToFileURL(root).href,
    capabilities: {},
  });
  await connection.sendNotification("initialized", {});
  let version = 0;

  return {
    capabilities,
    complaints,
    connection,
    uriOf,
    write,
    remove: (name) => rmSync(join(root, name), { recursive: true }),
    /** Opens a file or replaces its text, and gives the parameters for the place of its ▮. */
    type(name, marked) {
      const [uri, text] = [uriOf(name), marked.replace("▮", "")];
      const textDocument = { uri, version: ++version };
      if (open.has(uri))
        connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
      else
        connection.sendNotification("textDocument/didOpen", {
          textDocument: { ...textDocument, languageId: "yaml", text },
        });
      open.set(uri, TextDocument.create(uri, "yaml", version, text));
      return { textDocument: { uri }, position: open.get(uri).positionAt(marked.indexOf("▮")) };
    },
    close(name) {
      open.delete(uriOf(name));
      connection.sendNotification("textDocument/didClose", { textDocument: { uri: uriOf(name) } });
    },
    ask: (method, params) => connection.sendRequest(`textDocument/${method}`, params),
    textAt: (name, range) => open.get(uriOf(name)).getText(range),
    edited: (name, edits) =>
      TextDocument.applyEdits(open.get(uriOf(name)) ?? TextDocument.create("", "", 0, files[name]), edits),
    published: (name) => published.get(uriOf(name)),
    /** Waits until a file's diagnostics have these codes. */
    sees: (name, codes) =>
      vi.waitFor(
        () => {
          const found = JSON.stringify(published.get(uriOf(name))?.map(({ code }) => code));
          if (found !== JSON.stringify(codes)) throw new Error(`${name} has ${found}, not [${codes}]. ${complaints}`);
        },
        { timeout: 20_000, interval: 20 },
      ),
    async stop() {
      await connection.sendRequest("shutdown");
      await connection.sendNotification("exit");
      const status = await exited;
      connection.dispose();
      rmSync(root, { recursive: true });
      return status;
    },
  };
}
