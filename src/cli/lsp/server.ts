import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { cached } from "../../dialects/cached.ts";
import type { LanguageService } from "../../editor/definitions/service.ts";
import type { FileRange } from "../../editor/types.ts";
import { diagnosticOf, editOf, hoverOf, itemsOf, rangeOf, symbolOf, TOKEN_TYPES, tokensOf } from "./convert.ts";
import { ServedFolders } from "./folders.ts";

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [".", "$", "[", '"', "'"] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] },
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: { tokenTypes: TOKEN_TYPES, tokenModifiers: [] }, full: true },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** A request about one definition file. */
interface Asked {
  readonly service: LanguageService;
  readonly file: string;
  readonly document: TextDocument;
  /** That of the request's position, if it has one. */
  readonly offset: number;
  documentOf(file: string): TextDocument;
}

interface AboutDocument {
  readonly textDocument: lsp.TextDocumentIdentifier;
  readonly position?: lsp.Position;
}

/** Speaks the protocol on standard input and output. The library ends the process when the editor leaves. */
export function serve(): void {
  const connection = lsp.createConnection(process.stdin, process.stdout);
  const folders = new ServedFolders(connection);
  followFiles(connection, folders);

  /** YAML that is no definition gets no answer. */
  const answering =
    <Params extends AboutDocument, Answer>(answer: (asked: Asked, params: Params) => Answer) =>
    async (params: Params): Promise<Answer | null> => {
      const [path] = pathsOf([params.textDocument]);
      const folder = path === undefined ? undefined : await folders.folderOf(path);
      const file = folder?.nameOf(path);
      if (!folder || file === undefined || !folder.answersFor(file)) return null;
      const documents = new Map<string, TextDocument>();
      const documentOf = (name: string): TextDocument =>
        cached(documents, name, () => folders.documentOf(folder, name));
      const document = documentOf(file);
      const offset = params.position ? document.offsetAt(params.position) : 0;
      return answer({ service: folder.service, file, document, offset, documentOf }, params);
    };

  connection.onCompletion(
    answering(({ service, file, document, offset }) => itemsOf(document, service.complete(file, offset), offset)),
  );
  connection.onHover(
    answering(({ service, file, document, offset }) => {
      const hover = service.hover(file, offset);
      return hover && hoverOf(document, hover);
    }),
  );
  connection.onDefinition(answering((asked) => locationsOf(asked, asked.service.definition(asked.file, asked.offset))));
  connection.onReferences(answering(references));
  connection.onPrepareRename(
    answering(({ service, file, document, offset }) => {
      const found = service.renamable(file, offset);
      return found && { range: rangeOf(document, found), placeholder: found.name };
    }),
  );
  connection.onRenameRequest(answering(rename));
  connection.onCodeAction(answering(fixes));
  connection.onDocumentSymbol(
    answering(({ service, file, document }) => service.symbols(file).map((symbol) => symbolOf(document, symbol))),
  );
  connection.languages.semanticTokens.on(
    answering(({ service, file, document }) => tokensOf(document, service.semanticTokens(file))),
  );
  connection.listen();
}

function followFiles(connection: lsp.Connection, folders: ServedFolders): void {
  connection.onInitialize(({ workspaceFolders, rootUri, capabilities }) => {
    connection.onInitialized(() => {
      folders.changeWorkspaces(pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : [])), []);
      if (!capabilities.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
        folders.changeWorkspaces(pathsOf(added), pathsOf(removed)),
      );
    });
    return { capabilities: CAPABILITIES, serverInfo: { name: "slotwise" } };
  });
  const changedOnDisk = (files: readonly { readonly uri: string }[]): void => {
    for (const path of pathsOf(files)) folders.changedOnDisk(path);
  };
  const documents = new lsp.TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) => {
    for (const path of pathsOf([document])) folders.edit(path, document);
  });
  documents.onDidClose(({ document }) => {
    for (const path of pathsOf([document])) folders.edit(path, undefined);
  });
  documents.onDidSave(({ document }) => changedOnDisk([document]));
  connection.onDidChangeWatchedFiles(({ changes }) => changedOnDisk(changes));
  documents.listen(connection);
}

/** Only files on this machine are served. */
function pathsOf(files: readonly { readonly uri: string }[]): string[] {
  return files.flatMap(({ uri }) => {
    try {
      return resolve(fileURLToPath(uri));
    } catch {
      return [];
    }
  });
}

function locationsOf({ documentOf }: Asked, ranges: readonly FileRange[]): lsp.Location[] {
  return ranges.map((range) => ({ uri: documentOf(range.file).uri, range: rangeOf(documentOf(range.file), range) }));
}

function references(asked: Asked, { context }: lsp.ReferenceParams): lsp.Location[] {
  const { service, file, offset } = asked;
  const leftOut = context.includeDeclaration ? [] : service.definition(file, offset);
  const isKept = (found: FileRange): boolean =>
    !leftOut.some((one) => one.file === found.file && one.from === found.from);
  return locationsOf(asked, service.references(file, offset).filter(isKept));
}

function rename({ service, file, offset, documentOf }: Asked, { newName }: lsp.RenameParams): lsp.WorkspaceEdit {
  const { changes, refusal } = service.rename(file, offset, newName);
  if (!changes) throw new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, refusal);
  const byUri = new Map<string, lsp.TextEdit[]>();
  for (const change of changes) {
    const document = documentOf(change.file);
    cached(byUri, document.uri, () => []).push(editOf(document, change));
  }
  return { changes: Object.fromEntries(byUri) };
}

function fixes({ service, file, document }: Asked, { range }: lsp.CodeActionParams): lsp.CodeAction[] {
  const [from, to] = [document.offsetAt(range.start), document.offsetAt(range.end)];
  return service.diagnostics(file).flatMap((found) => {
    const { fix } = found;
    if (!fix || found.to < from || to < found.from) return [];
    return {
      title: fix.title,
      kind: lsp.CodeActionKind.QuickFix,
      diagnostics: [diagnosticOf(document, found)],
      isPreferred: fix.isCertain,
      edit: { changes: { [document.uri]: [editOf(document, fix)] } },
    };
  });
}
