import { LanguageClient, TransportKind } from "vscode-languageclient/node";

/** @type {LanguageClient | undefined} */
let client;

/** @param {import("vscode").ExtensionContext} context */
export function activate(context) {
  const server = { module: context.asAbsolutePath("dist/server.cjs"), transport: TransportKind.stdio };
  // The server itself tells definitions from other files. A pattern also reaches YAML that another extension has claimed.
  const documentSelector = ["**/*.{yaml,yml}", "**/*.genroc.json"].map((pattern) => ({ scheme: "file", pattern }));
  client = new LanguageClient("slotwise", server, { documentSelector });
  return client.start();
}

export function deactivate() {
  return client?.stop();
}
