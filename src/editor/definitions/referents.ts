// The names that may be written where a layout says what a string refers to.

import type { Referent } from "../../dialects/layout.ts";
import { KINDS, NODE_CLASSES } from "../../dialects/loop/tables/kinds.ts";
import { builtInCodes } from "../../dialects/process/check/errors.ts";
import { isFaultCode } from "../../dialects/process/literals/failure-codes.ts";
import { isChildAction, type Task } from "../../dialects/process/model.ts";
import type { Process } from "../../dialects/process/process.ts";
import type { CompletionItem } from "../types.ts";
import type { Folder } from "./folder.ts";
import type { OutlineNode } from "./outline.ts";
import type { ParsedFile } from "./parsed-file.ts";

type NamedItem = Omit<CompletionItem, "insert">;

export function referentsAt(folder: Folder, file: ParsedFile, at: OutlineNode, referent: Referent): NamedItem[] {
  const named = (type: string, labels: readonly (string | undefined)[]): NamedItem[] =>
    [...new Set(labels)].flatMap((label) => (label ? { label, kind: "reference", type } : []));
  const ids = at.steps.flatMap((step) => step.get("id")?.text || []);
  switch (referent) {
    case "task":
      return named(
        "task",
        ids.map((id) => `$${id}`),
      );
    case "node":
      return named(
        "node",
        ids.filter((id) => !at.parent?.children.some(({ text }) => text === id)),
      );
    case "successor":
      return named(
        "node",
        successorsOf(at.step).filter((id) => ids.includes(id)),
      );
    case "input":
      return named(
        "input",
        at.inputs.map(({ key }) => key),
      );
    case "child":
      return named(at.dialect, folder.namesOf(at.dialect));
    case "errorCode":
      return named("error code", codesAt(folder, file, at));
  }
}

/** The values that a row lists. The kinds of a node are those of its class, and for an action the tools too. */
export function choicesAt(folder: Folder, at: OutlineNode, values: readonly string[] = []): readonly string[] {
  const isKind = at.key === "kind" && at.parent === at.step;
  const nodeClass = NODE_CLASSES.find((known) => isKind && known === at.parent?.get("class")?.text);
  return nodeClass ? [...KINDS[nodeClass], ...(nodeClass === "action" ? folder.toolIds() : [])] : values;
}

function successorsOf(node: OutlineNode | undefined): string[] {
  const edges = node?.parent?.parent?.get("edges")?.children ?? [];
  const id = node?.get("id")?.text;
  return edges.flatMap((edge) => (edge.get("from")?.text === id && edge.get("to")?.text) || []);
}

/** A rule may match any code of its task, and `raises` lists those that a process raises. */
function codesAt(folder: Folder, file: ParsedFile, at: OutlineNode): string[] {
  const processes = folder.checkDraft(file).definitions.filter((definition) => definition.dialect === "process");
  const task = processes
    .flatMap(({ model, file: name }) => (name === file.name ? model.tasks : []))
    .find(({ field }) => field.node.span.start === at.step?.node.span.start);
  if (!task) return [];
  const raised = raisedIn(task, processes).filter(isFaultCode);
  if (at.key === "raises") return raised;
  const responses = at.step?.get("action", "responses")?.children ?? [];
  const statuses = responses
    .flatMap(({ key = "" }) => key.match(/\b[45]\d\d\b/g) ?? [])
    .map((status) => `http.${status}`);
  return [
    ...raised,
    ...builtInCodes(task),
    ...(task.action?.type === "fetch" ? [...statuses, "http.4%", "http.5%"] : []),
  ];
}

function raisedIn({ action }: Task, processes: readonly Process[]): string[] {
  if (action?.type === "external") return [...action.raises.keys()];
  return (isChildAction(action) ? action.calls : []).flatMap(({ name, raises }) => [
    ...(processes.find((process) => process.name === name)?.model.raises ?? raises).keys(),
  ]);
}
