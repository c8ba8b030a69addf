import type { Budget } from "../../../source/budget.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import type { Limits } from "../../../source/limits.ts";
import { mismatchOf } from "../../../types/fit.ts";
import { arrayOf, EMPTY, isOnly, NULL, objectOf, type Type, withoutNull } from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import { isFaultCode, matchesCode } from "../literals/failure-codes.ts";
import { type ChildActionModel, type ChildCallModel, isChildAction, type ProcessModel, type Task } from "../model.ts";
import type { ProcessAnalysis } from "./analysis.ts";
import { childDataMismatch, childInputMismatch, childOutputMismatch, unknownChild, unraisable } from "./messages.ts";
import { typeOfDeclaration } from "./results.ts";

/** The processes that were loaded together. */
export interface ProcessSet {
  /** The first of each name. */
  readonly byName: ReadonlyMap<string, ProcessAnalysis>;
  /** The names of processes to suggest for a child that is not found. */
  names(): readonly string[];
  /** Names that exist, in documents that could not be read. */
  readonly unreadable: ReadonlySet<string>;
  /** The warning for each name that has been called and not found. */
  readonly missing: Map<string, Problem>;
}

/** Holds each call of a process to the child that it names. Every process must have been checked first. */
export function checkCalls(parent: ProcessAnalysis, set: ProcessSet): void {
  for (const task of parent.model.tasks) {
    if (!isChildAction(task.action)) continue;
    const { type, calls } = task.action;
    const children = calls.flatMap((call) => {
      const child = findChild(call, set, parent.budget.limits);
      if (!child) return [];
      checkInput(type, call, parent, child);
      checkResult(call, child);
      checkPayloads(call, child);
      return [child.model];
    });
    const codes = task.field.node.isUnchecked ? undefined : parent.scopes.errorTypes.childCodes(task);
    if (codes) checkCodes(task, calls, children, codes, parent.budget);
  }
}

function findChild(
  { name, field }: ChildCallModel,
  { byName, names, unreadable, missing }: ProcessSet,
  limits: Limits,
): ProcessAnalysis | undefined {
  if (name === undefined) return undefined;
  const child = byName.get(name);
  if (child || unreadable.has(name)) return child;
  // Looking for a similar name takes as long as the set is large, so a flood gets no suggestions.
  const warn = (): Problem => unknownChild(name, missing.size < limits.diagnostics ? names() : []);
  field.get("name")?.report(cached(missing, name, warn));
  return undefined;
}

function checkInput(
  type: ChildActionModel["type"],
  { input, inputFrom, field }: ChildCallModel,
  parent: ProcessAnalysis,
  child: ProcessAnalysis,
): void {
  const isList = type === "child_list";
  // Where `$process` has filled `input_schema`, the slot has already been held to it.
  if (inputFrom === child.model) return;
  if (!child.model.input || (isList && !input)) return;
  const wanted = typeOfDeclaration(child.model.input);
  const sent = input ? parent.writtenTypeOf(input) : objectOf([]);
  const mismatch = mismatchOf(isList ? listsIn(sent) : sent, isList ? arrayOf(wanted) : wanted, parent.budget);
  if (mismatch) (input?.field ?? field).report(childInputMismatch(child.model.name, mismatch));
}

/** An `over` that is no array, or may be null, has been reported as that. */
function listsIn(over: Type): Type {
  return isOnly(over, "array", "null") ? withoutNull(over) : EMPTY;
}

function checkResult({ result }: ChildCallModel, child: ProcessAnalysis): void {
  const { output, name } = child.model;
  if (!result || !output || result.filledFrom === child.model) return;
  const mismatch = mismatchOf(child.writtenTypeOf(output), typeOfDeclaration(result), child.budget, "narrows");
  if (mismatch) result.field.reportAtKey(childOutputMismatch(name, mismatch));
}

function checkPayloads({ raises }: ChildCallModel, child: ProcessAnalysis): void {
  for (const [code, payload] of raises) {
    if (!payload || payload.filledFrom === child.model) continue;
    for (const { data } of child.model.raises.get(code) ?? []) {
      const mismatch = mismatchOf(
        data ? child.writtenTypeOf(data) : NULL,
        typeOfDeclaration(payload),
        child.budget,
        "narrows",
      );
      if (!mismatch) continue;
      payload.field.reportAtKey(childDataMismatch(child.model.name, code, mismatch));
      break;
    }
  }
}

function checkCodes(
  task: Task,
  calls: readonly ChildCallModel[],
  children: readonly ProcessModel[],
  codes: readonly string[],
  budget: Budget,
): void {
  const keys = calls.flatMap(({ raises, field }) =>
    [...raises.keys()]
      .filter(isFaultCode)
      .map((text) => ({ text, field: field.get("raises")?.get(text), isKey: true })),
  );
  const patterns = task.rules.flatMap((rule) => rule.patterns.map((pattern) => ({ ...pattern, isKey: false })));
  for (const { text, field, isKey } of [...keys, ...patterns]) {
    budget.spend(codes.length * (1 + (text.length >> 4)));
    if (!field || field.reporter.isFull || codes.some((code) => matchesCode(text, code))) continue;
    const problem = unraisable(
      text,
      codes,
      children.some((child) => panicsWith(child, text)),
    );
    if (isKey) field.reportAtKey(problem);
    else field.report(problem);
  }
}

function panicsWith({ tasks }: ProcessModel, code: string): boolean {
  const clauses = tasks.flatMap(({ cases, rules }) => [...cases, ...rules]);
  return clauses.some(({ route }) => route?.kind === "panic" && route.code === code);
}
