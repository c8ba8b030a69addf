import { cached } from "../../dialects/cached.ts";
import type { YamlScalar } from "../../document/nodes.ts";
import { asScalar, inQuotes, rewriteScalar } from "../../document/rewrite.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import { quote } from "../../source/names.ts";
import type { Span, TextEdit } from "../../source/span.ts";
import { literal } from "../spelling.ts";
import type { Renaming } from "../types.ts";
import type { Folder } from "./folder.ts";
import { type Mention, spanOfText, type Target } from "./mentions.ts";
import { mentionAt, mentionsOf } from "./navigate.ts";
import { ParsedFile } from "./parsed-file.ts";

const NAME = /^[A-Za-z_]\w*$/;

/** A task, node or input, as it is named at a cursor. */
export interface Renamable {
  readonly noun: "task" | "node" | "input";
  readonly name: string;
  /** The names of the others of its kind. */
  readonly taken: readonly (string | undefined)[];
  readonly target: Target;
  readonly span: Span;
}

export function renamableAt(folder: Folder, file: ParsedFile, at: number): Renamable | undefined {
  const { span, targets: [target] = [] } = mentionAt(folder, file, at) ?? {};
  const home = target && folder.file(target.file);
  if (!span || !home) return undefined;
  for (const outline of home.nodes()) {
    const { key, keySpan, text, stringRow } = outline;
    if (key !== undefined && keySpan?.start === target.span.start && outline.inputs.includes(outline)) {
      return { noun: "input", name: key, taken: outline.inputs.map((input) => input.key), target, span };
    }
    const noun = stringRow?.declares;
    if ((noun === "task" || noun === "node") && text && spanOfText(outline).start === target.span.start) {
      return { noun, name: text, taken: outline.steps.map((step) => step.get("id")?.text), target, span };
    }
  }
  return undefined;
}

export function renameInFolder(folder: Folder, file: ParsedFile, at: number, name: string): Renaming {
  const renamed = renamableAt(folder, file, at);
  if (!renamed) return { refusal: "only a task, a node or an input can be renamed" };
  if (name === renamed.name) return { changes: [] };
  if (!/^[^\s$\p{C}](?:\P{C}*[^\s\p{C}])?$/u.test(name)) return { refusal: `${quote(name)} is not a valid name` };
  if (renamed.taken.includes(name)) return { refusal: `another ${renamed.noun} is already named ${quote(name)}` };
  const mentions = [...mentionsOf(folder, renamed.target, file)];
  const broken = mentions.find(([holder]) => holder.isBroken);
  if (broken) return { refusal: `the YAML of ${broken[0].name} must be mended first, or a mention could be missed` };

  const edited = mentions.map(([holder, found]) => ({ holder, edits: editsOf(holder.text, found, name) }));
  const drafts = edited.map(
    ({ holder, edits }) => new ParsedFile(holder.name, applied(holder.text, edits), folder.limits),
  );
  for (const [index, { holder }] of edited.entries()) {
    const before = folder.checkDraft(new ParsedFile(holder.name, holder.text, folder.limits)).diagnostics;
    const fault = newFault(before, folder.checkDraft(drafts[index], drafts).diagnostics);
    if (fault) return { refusal: `with that name, ${fault.file}:${fault.line} would have a fault: ${fault.message}` };
  }
  return {
    changes: edited.flatMap(({ holder, edits }) =>
      edits.map((edit) => ({ file: holder.name, ...holder.offsets().change(edit) })),
    ),
  };
}

function newFault(before: readonly Diagnostic[], after: readonly Diagnostic[]): Diagnostic | undefined {
  const known = before.map(({ file, code }) => `${file} ${code}`);
  return after.find(({ file, code }) => {
    const index = known.indexOf(`${file} ${code}`);
    if (index >= 0) known.splice(index, 1);
    return index < 0;
  });
}

/** In the order of the file. */
function editsOf(text: string, mentions: readonly Mention[], name: string): TextEdit[] {
  const inKeys: TextEdit[] = [];
  const inScalars = new Map<YamlScalar, TextEdit[]>();
  for (const { span, within } of mentions) {
    if (within) cached(inScalars, within.scalar, () => []).push(respelt(within, name));
    else inKeys.push({ span, text: text[span.start] === '"' ? JSON.stringify(name) : asScalar(name) });
  }
  const inValues = [...inScalars].flatMap(([scalar, edits]) => {
    const written = edits.map((edit) => rewriteScalar(scalar, text, edit));
    const needsQuotes = written.some((edit, index) => edit.span === scalar.span && edit.text !== edits[index].text);
    return needsQuotes ? [{ span: scalar.span, text: inQuotes(applied(String(scalar.value), edits)) }] : written;
  });
  return [...inKeys, ...inValues].sort((one, other) => one.span.start - other.span.start);
}

/** The edit of a scalar's value. In a slot, a key that is no name goes in brackets. */
function respelt({ scalar, span, slot }: NonNullable<Mention["within"]>, name: string): TextEdit {
  const source = String(scalar.value);
  if (!slot) return { span, text: name };
  if (/["']/.test(source[span.start])) return { span, text: literal(name, source[span.start]) };
  const isObjectKey =
    slot.checker.syntax === "expr" && /^\s*:/.test(source.slice(span.end)) && source[span.start - 1] !== ".";
  if (isObjectKey && !NAME.test(name)) return { span, text: literal(name, "'") };
  const hasBrackets =
    slot.checker.syntax !== "template" && slot.checker.form !== "path" && source[span.start - 1] === ".";
  if (NAME.test(name) || !hasBrackets) return { span, text: name };
  return { span: { start: span.start - 1, end: span.end }, text: `[${literal(name, "'")}]` };
}

function applied(text: string, edits: readonly TextEdit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.span.end ?? 0, edit.span.start) + edit.text);
  return pieces.join("") + text.slice(edits.at(-1)?.span.end ?? 0);
}
