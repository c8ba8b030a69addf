import { childAddress } from "../../../source/path.ts";
import { fieldType, isExactlyNull, isFailed, NULL, objectOf, type Type, unionOf } from "../../../types/type.ts";
import { AddressIndex } from "../../address.ts";
import type { ProcessAnalysis } from "../check/analysis.ts";
import type { View } from "../check/scopes.ts";
import { type ActionModel, isChildAction, type Moment, type SlotModel, type Task } from "../model.ts";

/** One view for a place in a task; for the process output, one for each ending, with its name. */
export interface NamedView {
  readonly view: View;
  readonly ending?: string;
}

export interface ContextEntry {
  readonly moment: Moment;
  readonly slot?: SlotModel;
}

export function viewsAt({ scopes, flow }: ProcessAnalysis, moment: Moment): NamedView[] {
  if (moment.phase !== "ending") return [{ view: scopes.inTask(moment) }];
  return flow.endings.map((ending) => ({ view: scopes.atEnding(ending), ending: ending.clause.field.address }));
}

export function indexTypes(analysis: ProcessAnalysis): AddressIndex<Type> {
  const { model, scopes } = analysis;
  const addresses = new AddressIndex<Type>();
  const typeOf = (slot: SlotModel | undefined): Type => (slot ? analysis.typeOf(slot) : NULL);
  addresses.list("input", scopes.input);
  addresses.list("output", typeOf(model.output));
  for (const [code, raises] of model.raises) {
    if (code !== "") addresses.list(childAddress("raises", code), unionOf(raises.map(({ data }) => typeOf(data))));
  }
  for (const task of model.tasksById.values()) addTaskTypes(addresses, task, analysis);
  for (const slot of addressableSlots(analysis)) addresses.list(slot.field.address, typeOf(slot));
  return addresses;
}

function addTaskTypes(addresses: AddressIndex<Type>, task: Task, analysis: ProcessAnalysis): void {
  const add = (type: Type | undefined, key: string, ...aliases: string[]): void => {
    if (!type) return;
    addresses.list(`${task.field.address}.${key}`, type);
    for (const alias of aliases) addresses.set(`${task.field.address}.${alias}`, type);
  };
  const lastError = analysis.scopes.lastError(task).type ?? NULL;
  add(sentBy(task.action, analysis), "input", "action.input", "action.body");
  add(analysis.scopes.result(task).type, "result", "action.result");
  if (isExactlyNull(lastError)) addresses.set(`${task.field.address}.last_error`, lastError);
  else add(isFailed(lastError) ? lastError : fieldType(lastError, "data"), "last_error");
}

function sentBy(action: ActionModel | undefined, analysis: ProcessAnalysis): Type | undefined {
  if (action?.type === "fetch") return action.body && analysis.typeOf(action.body);
  if (action?.type === "external") return action.input && analysis.typeOf(action.input);
  if (!isChildAction(action)) return undefined;
  const inputs = action.calls.map(({ key, input }) => [key, input ? analysis.typeOf(input) : objectOf([])] as const);
  return action.type === "child_map" ? objectOf(inputs) : inputs[0][1];
}

export function indexContexts(analysis: ProcessAnalysis): AddressIndex<ContextEntry> {
  const addresses = new AddressIndex<ContextEntry>();
  addresses.list("output", { moment: { phase: "ending" } });
  for (const { index: task, field, action, cases, rules } of analysis.model.tasksById.values()) {
    addresses[action ? "list" : "set"](`${field.address}.action`, { moment: { phase: "action", task } });
    addresses.set(`${field.address}.output`, { moment: { phase: "output", task } });
    addresses.list(`${field.address}.switch`, { moment: { phase: "switch", task } });
    for (const clause of cases.keys()) {
      addresses.set(`${field.address}.switch.${clause}`, { moment: { phase: "switch", task, clause } });
    }
    for (const clause of rules.keys()) {
      addresses.list(`${field.address}.on_error.${clause}`, { moment: { phase: "rule", task, clause } });
    }
  }
  for (const slot of addressableSlots(analysis)) addresses.list(slot.field.address, { moment: slot.moment, slot });
  return addresses;
}

/** The slots that were written, but for those of a task whose id is another's. */
function addressableSlots({ model }: ProcessAnalysis): SlotModel[] {
  const isShadowed = (task: Task): boolean => (model.tasksById.get(task.id) ?? task) !== task;
  return model.slots.filter(
    ({ moment, isImplied }) => !isImplied && (moment.phase === "ending" || !isShadowed(model.tasks[moment.task])),
  );
}

export function indexSlots(analysis: ProcessAnalysis): AddressIndex<SlotModel> {
  const addresses = new AddressIndex<SlotModel>();
  for (const slot of addressableSlots(analysis)) addresses.set(slot.field.address, slot);
  return addresses;
}
