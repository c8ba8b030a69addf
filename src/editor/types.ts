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
  /** A `value` is one of an enum's. */
  readonly kind: "root" | "field" | "variable" | "function" | "value";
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
