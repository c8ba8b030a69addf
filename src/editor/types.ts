import type { Diagnostic, DiagnosticFix } from "../source/diagnostic.ts";

/** What may be written at a cursor. */
export interface Completion {
  /** Where the text that an item replaces starts, in UTF-16 units from 0. */
  readonly from: number;
  /** Where that text ends. */
  readonly to: number;
  /** All that fits there. They are not filtered by what has been typed. */
  readonly items: readonly CompletionItem[];
}

/** One thing that may be written. */
export interface CompletionItem {
  /** The name or value, to show and to filter by. */
  readonly label: string;
  /** Replaces `source.slice(from, to)`. A function's ends in `(`, and that of a name that is only a prefix in `.`. */
  readonly insert: string;
  /** In a definition: other changes to make with it, which put quotes around a scalar that has come to need them. */
  readonly changes?: readonly TextChange[];
  /** A `value` is one of an enum's. In a definition, a `key` is one of a mapping, and a `reference` names something. */
  readonly kind: "root" | "field" | "variable" | "function" | "value" | "key" | "reference";
  /** A short text such as `string | null`, or a function's signature. */
  readonly type: string;
  /** From the schema, or what a function gives. It is plain text. */
  readonly description?: string;
}

/** What is known about the name at a cursor. */
export interface Hover {
  /** Where the name starts, in UTF-16 units from 0. */
  readonly from: number;
  /** Where it ends. */
  readonly to: number;
  /** A short text such as `string | null`, or a function's signature. */
  readonly type: string;
  /** From the schema, what a function gives, or why the name cannot be read. It is plain text. */
  readonly description?: string;
}

/** A stretch of a file, in UTF-16 units from 0 of the text as it was given. */
export interface TextRange {
  /** Where it starts. */
  readonly from: number;
  /** Where it ends. */
  readonly to: number;
}

/** A stretch of a named file. */
export interface FileRange extends TextRange {
  /** The name under which the file was given. */
  readonly file: string;
}

/** One change to a text. */
export interface TextChange extends TextRange {
  /** Replaces `text.slice(from, to)`. */
  readonly insert: string;
}

/** A diagnostic with offsets beside its lines and columns. */
export interface EditorDiagnostic extends Diagnostic, TextRange {
  /** The edit that fixes it, if there is one. */
  readonly fix?: DiagnosticFix & TextChange;
}

/** The changes that give a task, node or input another name, or why that cannot be done. */
export type Renaming =
  | { readonly changes: readonly (TextChange & FileRange)[]; readonly refusal?: undefined }
  | { readonly changes?: undefined; readonly refusal: string };

/** A definition, or a task, node or input of one. The range is all that is written for it. */
export interface DefinitionSymbol extends TextRange {
  /** Its name or id. */
  readonly name: string;
  /** What it is. */
  readonly kind: "process" | "loop" | "task" | "node" | "input";
  /** The type of a task's action or of an input, or the kind of a node. */
  readonly detail?: string;
  /** Where its name is written. */
  readonly nameRange: TextRange;
  /** The symbols within it. */
  readonly children: readonly DefinitionSymbol[];
}

/** A piece of the code in a slot. It never spans lines. */
export interface SemanticToken extends TextRange {
  /** A `macro` is a marker such as `${` or `{{`. */
  readonly kind:
    | "variable"
    | "property"
    | "function"
    | "keyword"
    | "string"
    | "number"
    | "operator"
    | "comment"
    | "macro";
}

/** A slot of a definition. The range is its scalar, quotes or block header included. */
export interface SlotInFile extends TextRange {
  /** Such as `tasks.pay.action.url`. */
  readonly address: string;
  /** The language that it is written in. */
  readonly syntax: "expr" | "template" | "cel";
  /** The name of its process or Loop. */
  readonly definition: string;
  /** The roots that it may read. */
  readonly roots: readonly Readable[];
}

/** A root that a slot may read, or a field below one. */
export interface Readable {
  /** Its key. */
  readonly name: string;
  /** From the root, such as `input.lines[0].sku`. */
  readonly path: string;
  /** A short text such as `string | null`. */
  readonly type: string;
  /** From the schema. It is plain text. */
  readonly description?: string;
  /** Its fields, or those of its elements. They are worked out on each call, since a type may hold itself. */
  fields(): readonly Readable[];
}
