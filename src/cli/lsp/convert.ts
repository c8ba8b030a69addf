// The service's answers in the terms of the protocol.

import * as lsp from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type {
  Completion,
  CompletionItem,
  DefinitionSymbol,
  Hover,
  SemanticToken,
  TextChange,
  TextRange,
} from "../../editor/types.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import type { Position } from "../../source/span.ts";

export const TOKEN_TYPES: SemanticToken["kind"][] = [
  "variable",
  "property",
  "function",
  "keyword",
  "string",
  "number",
  "operator",
  "comment",
  "macro",
];

const ITEM_KINDS: Record<CompletionItem["kind"], lsp.CompletionItemKind> = {
  root: lsp.CompletionItemKind.Variable,
  field: lsp.CompletionItemKind.Field,
  variable: lsp.CompletionItemKind.Variable,
  function: lsp.CompletionItemKind.Function,
  value: lsp.CompletionItemKind.EnumMember,
  key: lsp.CompletionItemKind.Property,
  reference: lsp.CompletionItemKind.Reference,
};

const SYMBOL_KINDS: Record<DefinitionSymbol["kind"], lsp.SymbolKind> = {
  process: lsp.SymbolKind.Module,
  loop: lsp.SymbolKind.Module,
  task: lsp.SymbolKind.Function,
  node: lsp.SymbolKind.Function,
  input: lsp.SymbolKind.Variable,
};

export function rangeOf(document: TextDocument, { from, to }: TextRange): lsp.Range {
  return { start: document.positionAt(from), end: document.positionAt(to) };
}

export function editOf(document: TextDocument, change: TextChange): lsp.TextEdit {
  return { range: rangeOf(document, change), newText: change.insert };
}

/** A fault in a file that is no definition has no offsets. */
export function diagnosticOf(document: TextDocument, found: Diagnostic & Partial<TextRange>): lsp.Diagnostic {
  const { from, to, code, severity, message, help } = found;
  return {
    range: from === undefined || to === undefined ? rangeAt(found) : rangeOf(document, { from, to }),
    severity: severity === "error" ? lsp.DiagnosticSeverity.Error : lsp.DiagnosticSeverity.Warning,
    code,
    source: "slotwise",
    message: help === undefined ? message : `${message}\nhelp: ${help}`,
  };
}

function rangeAt({ line, column, endLine, endColumn }: Position): lsp.Range {
  return lsp.Range.create(line - 1, column - 1, endLine - 1, endColumn - 1);
}

export function itemsOf(document: TextDocument, { from, to, items }: Completion, cursor: number): lsp.CompletionItem[] {
  // An editor filters by all that was typed in the range, which may start with a quote or with the path before a key.
  const typed = document.getText().slice(from, cursor);
  const lead = (kind: CompletionItem["kind"]): string =>
    /^\\?["']+/.exec(typed)?.[0] ??
    (kind === "value" || kind === "key" || kind === "reference" ? "" : typed.slice(0, typed.lastIndexOf(".") + 1));
  return items.map(({ label, insert, kind, type, description, changes }, index) => ({
    label,
    kind: ITEM_KINDS[kind],
    detail: type,
    documentation: description === undefined ? undefined : plainText(description),
    filterText: lead(kind) + label,
    sortText: String(index).padStart(6, "0"),
    textEdit: editOf(document, { from, to, insert }),
    additionalTextEdits: changes?.map((change) => editOf(document, change)),
  }));
}

export function hoverOf(document: TextDocument, hover: Hover): lsp.Hover {
  return {
    range: rangeOf(document, hover),
    contents: plainText([hover.type, hover.description].filter(Boolean).join("\n\n")),
  };
}

/** Never Markdown, in which a schema's description could hold a link or an image. */
function plainText(value: string): lsp.MarkupContent {
  return { kind: lsp.MarkupKind.PlainText, value };
}

export function symbolOf(document: TextDocument, symbol: DefinitionSymbol): lsp.DocumentSymbol {
  return {
    name: symbol.name,
    kind: SYMBOL_KINDS[symbol.kind],
    detail: symbol.detail,
    range: rangeOf(document, symbol),
    selectionRange: rangeOf(document, symbol.nameRange),
    children: symbol.children.map((child) => symbolOf(document, child)),
  };
}

export function tokensOf(document: TextDocument, tokens: readonly SemanticToken[]): lsp.SemanticTokens {
  const builder = new lsp.SemanticTokensBuilder();
  for (const { from, to, kind } of tokens) {
    const { line, character } = document.positionAt(from);
    builder.push(line, character, to - from, TOKEN_TYPES.indexOf(kind), 0);
  }
  return { data: builder.build().data };
}
