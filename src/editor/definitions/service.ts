import type { Diagnostic } from "../../source/diagnostic.ts";
import { invalidOption } from "../../source/options.ts";
import { readTools } from "../../workspace/catalog.ts";
import { checkLoadOptions, type LoadOptions } from "../../workspace/load.ts";
import { orIfOverLimit } from "../over-limit.ts";
import { readableRoots } from "../readable.ts";
import type {
  Completion,
  DefinitionSymbol,
  EditorDiagnostic,
  FileRange,
  Hover,
  Renaming,
  SemanticToken,
  SlotInFile,
  TextRange,
} from "../types.ts";
import { completeInFile } from "./complete.ts";
import { Folder } from "./folder.ts";
import { hoverInFile } from "./hover.ts";
import type { Target } from "./mentions.ts";
import { mentionAt, mentionsOf } from "./navigate.ts";
import type { ParsedFile } from "./parsed-file.ts";
import { renamableAt, renameInFolder } from "./rename.ts";
import { slotsAt, slotsIn } from "./slots.ts";
import { symbolsIn } from "./symbols.ts";
import { tokensIn } from "./tokens.ts";

/** Answers an editor's questions about a set of definition files. Offsets count UTF-16 units from 0 in the text as given. */
export interface LanguageService {
  /** Adds a file, or replaces its text. Nothing is checked until it is asked for. */
  setFile(file: string, text: string): void;
  /** Takes a file out of the set. */
  removeFile(file: string): void;
  /** The files whose diagnostics may have changed since the last call: those that were set or removed, and their callers. */
  changedFiles(): string[];
  /** The faults of one file, as `load` gives them for the whole set. */
  diagnostics(file: string): EditorDiagnostic[];
  /** What may be written at an offset: in a slot, as a key, or as a value. */
  complete(file: string, offset: number): Completion;
  /** What is known about the path, function or key at an offset. */
  hover(file: string, offset: number): Hover | undefined;
  /** Where the name at an offset is declared. */
  definition(file: string, offset: number): FileRange[];
  /** Everywhere that the name at an offset is written, its declaration included. */
  references(file: string, offset: number): FileRange[];
  /** The task, node or input that is named at an offset. */
  renamable(file: string, offset: number): (TextRange & { readonly name: string }) | undefined;
  /** The changes that rename it. They are not applied. A name that is invalid, taken, or would add a fault is refused. */
  rename(file: string, offset: number, name: string): Renaming;
  /** The definitions of a file, with their inputs and their tasks or nodes. */
  symbols(file: string): DefinitionSymbol[];
  /** The pieces of the code in a file's slots, in order. */
  semanticTokens(file: string): SemanticToken[];
  /** The slot at an offset, and what it may read. */
  slotAt(file: string, offset: number): SlotInFile | undefined;
}

/** A service with no files yet. It takes the options of `load`. */
export function languageService(options: LoadOptions = {}): LanguageService {
  checkLoadOptions("languageService", options);
  readTools(options.tools ?? {});
  return serviceOf(new Folder(options));
}

/** @internal For the language server, whose folder reads from the disk too. */
export function serviceOf(folder: Folder): LanguageService {
  const about = <Answer>(name: string, nothing: Answer, ask: (file: ParsedFile) => Answer): Answer => {
    const file = folder.file(name);
    if (!file) throw invalidOption(`there is no file named ${JSON.stringify(name)}`, "add it with setFile");
    return orIfOverLimit(nothing, () => ask(file));
  };
  const at = <Answer>(name: string, offset: number, nothing: Answer, ask: (file: ParsedFile, at: number) => Answer) =>
    about(name, nothing, (file) => ask(file, file.offsets().clean(checkedOffset(file, offset))));
  const rangeOf = ({ file, span }: Target): FileRange[] => {
    const range = folder.file(file)?.offsets().range(span);
    return range ? [{ file, ...range }] : [];
  };
  return {
    setFile(name, text) {
      if (typeof name !== "string" || typeof text !== "string") throw invalidOption("setFile takes a name and a text");
      folder.set(name, text);
    },
    removeFile: (name) => folder.set(name, undefined),
    changedFiles: () => folder.takeStale(),
    diagnostics: (name) =>
      about(name, [], (file) =>
        folder.check(file).diagnostics.flatMap((found) => (found.file === name ? withOffsets(found, file) : [])),
      ),
    complete: (name, offset) =>
      about<Completion>(name, { from: offset, to: offset, items: [] }, (file) =>
        completeInFile(folder, file, checkedOffset(file, offset)),
      ),
    hover: (name, offset) => at(name, offset, undefined, (file, at) => hoverInFile(folder, file, at)),
    definition: (name, offset) =>
      at(name, offset, [], (file, at) => mentionAt(folder, file, at)?.targets.flatMap(rangeOf) ?? []),
    references: (name, offset) =>
      at(name, offset, [], (file, at) => {
        const target = mentionAt(folder, file, at)?.targets[0];
        return [...(target ? mentionsOf(folder, target, file) : [])].flatMap(([holder, mentions]) =>
          mentions.flatMap(({ span }) => rangeOf({ file: holder.name, span })),
        );
      }),
    renamable: (name, offset) =>
      at(name, offset, undefined, (file, at) => {
        const found = renamableAt(folder, file, at);
        return found && { ...file.offsets().range(found.span), name: found.name };
      }),
    rename: (name, offset, to) =>
      at<Renaming>(name, offset, { refusal: "this definition is over the limits" }, (file, at) =>
        renameInFolder(folder, file, at, String(to)),
      ),
    symbols: (name) => about(name, [], symbolsIn),
    semanticTokens: (name) => about(name, [], (file) => tokensIn(file, slotsIn(folder.check(file), name))),
    slotAt: (name, offset) =>
      at(name, offset, undefined, (file, at) => {
        const slot = slotsAt(folder.check(file), name, at).at(0);
        return (
          slot && {
            ...file.offsets().range(slot.scalar.span),
            address: slot.text.address ?? "",
            syntax: slot.checker.form === "path" ? "template" : slot.checker.syntax,
            definition: slot.definition.name,
            roots: readableRoots(slot.checker),
          }
        );
      }),
  };
}

function checkedOffset({ saved }: ParsedFile, offset: number): number {
  if (Number.isInteger(offset) && offset >= 0 && offset <= saved.length) return offset;
  throw invalidOption("the offset must be a whole number from 0 to the length of the text");
}

function withOffsets({ fix, ...diagnostic }: Diagnostic, file: ParsedFile): EditorDiagnostic {
  const offsets = file.offsets();
  return {
    ...diagnostic,
    ...offsets.range(offsets.span(diagnostic)),
    ...(fix && { fix: { ...fix, ...offsets.change({ span: offsets.span(fix), text: fix.text }) } }),
  };
}
