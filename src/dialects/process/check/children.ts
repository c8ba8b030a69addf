import type { Budget } from "../../../source/budget.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import type { Limits } from "../../../source/limits.ts";
import { misfitOf } from "../../../types/fit.ts";
import { arrayOf, EMPTY, isOnly, NULL, objectOf, type Type, withoutNull } from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import { isFaultCode, matchesCode } from "../literals/failure-codes.ts";
import { type Call, type ChildAction, isChildAction, type ProcessModel, type Task } from "../model.ts";
import type { Analysis } from "./analysis.ts";
import { childDataMisfit, childInputMisfit, childOutputMisfit, unknownChild, unraisable } from "./messages.ts";
import { typeOfDeclaration } from "./results.ts";

/** The processes that were loaded together. */
export interface ProcessSet {
  /** The first of each name. */
  readonly byName: ReadonlyMap<string, Analysis>;
  /** Names that exist, in documents that could not be read. */
  readonly unreadable: ReadonlySet<string>;
  /** The warning for each name that has been called and not found. */
  readonly missing: Map<string, Problem>;
}

/** Holds each call of a process to the child that it names. Every process must have been checked first. */
export function checkCalls(parent: Analysis, set: ProcessSet): void {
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
  { name, field }: Call,
  { byName, unreadable, missing }: ProcessSet,
  limits: Limits,
): Analysis | undefined {
  if (name === undefined) return undefined;
  const child = byName.get(name);
  if (child || unreadable.has(name)) return child;
  // Looking for a similar name takes as long as the set is large, so a flood gets no suggestions.
  const warn = (): Problem => unknownChild(name, missing.size < limits.diagnostics ? [...byName.keys()] : []);
  field.get("name")?.report(cached(missing, name, warn));
  return undefined;
}

function checkInput(
  type: ChildAction["type"],
  { input, inputFrom, field }: Call,
  parent: Analysis,
  child: Analysis,
): void {
  const isList = type === "child_list";
  // Where `$process` has filled `input_schema`, the slot has already been held to it.
  if (inputFrom === child.model) return;
  if (!child.model.input || (isList && !input)) return;
  const wanted = typeOfDeclaration(child.model.input);
  const sent = input ? parent.writtenTypeOf(input) : objectOf([]);
  const misfit = misfitOf(isList ? listsIn(sent) : sent, isList ? arrayOf(wanted) : wanted, parent.budget);
  if (misfit) (input?.field ?? field).report(childInputMisfit(child.model.name, misfit));
}

/** An `over` that is no array, or may be null, has been reported as that. */
function listsIn(over: Type): Type {
  return isOnly(over, "array", "null") ? withoutNull(over) : EMPTY;
}

function checkResult({ result }: Call, child: Analysis): void {
  const { output, name } = child.model;
  if (!result || !output || result.filledFrom === child.model) return;
  const misfit = misfitOf(child.writtenTypeOf(output), typeOfDeclaration(result), child.budget, "narrows");
  if (misfit) result.field.reportAtKey(childOutputMisfit(name, misfit));
}

function checkPayloads({ raises }: Call, child: Analysis): void {
  for (const [code, payload] of raises) {
    if (!payload || payload.filledFrom === child.model) continue;
    for (const { data } of child.model.raises.get(code) ?? []) {
      const misfit = misfitOf(
        data ? child.writtenTypeOf(data) : NULL,
        typeOfDeclaration(payload),
        child.budget,
        "narrows",
      );
      if (!misfit) continue;
      payload.field.reportAtKey(childDataMisfit(child.model.name, code, misfit));
      break;
    }
  }
}

function checkCodes(
  task: Task,
  calls: readonly Call[],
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
