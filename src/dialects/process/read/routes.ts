import { nearestName } from "../../../source/names.ts";
import { cached } from "../../cached.ts";
import type { YamlField } from "../../field.ts";
import { FAULT, ROUTE_KEYS } from "../layout.ts";
import { isFaultCode } from "../literals/failure-codes.ts";
import type { FaultRoute, Route, TaskMoment } from "../model.ts";
import { type Keys, readKeys } from "./keys.ts";
import { malformedTarget, nextInRule, nextOnLastTask, raisedAndPanicked, unknownTarget } from "./messages.ts";
import type { SlotReader } from "./slots.ts";

/** Reads where cases and rules lead. */
export class RouteReader {
  /** Set when an edge that the author meant may be missing from the graph. */
  hasGaps = false;
  readonly raises = new Map<string, FaultRoute[]>();
  readonly #firstUses = new Map<string, { readonly kind: FaultRoute["kind"]; readonly field: YamlField }>();

  constructor(
    readonly indexById: ReadonlyMap<string, number>,
    readonly taskCount: number,
    readonly slots: SlotReader,
    /** Some task, or its id, is unchecked, so any id may exist. */
    readonly hidesTasks: boolean,
  ) {}

  /** The `goto`, `raise` or `panic` of a clause. Only a rule may have none. */
  route(keys: Keys, moment: TaskMoment): Route | undefined {
    const isCase = moment.phase === "switch";
    const kind = keys.firstOf(ROUTE_KEYS);
    const field = kind && keys.get(kind);
    if (!kind || !field) return isCase || keys.hasUnknownKey ? this.gap() : undefined;
    return kind === "goto" ? this.target(field, moment) : this.#fault(kind, field, moment);
  }

  /** A slip in a task's id is reported, and then followed to the task that was meant. */
  target(field: YamlField, { phase, task }: TaskMoment): Route | undefined {
    const { text } = field;
    if (text === undefined) return this.gap();
    if (text === "end") return { kind: "end" };
    if (text === "next") return this.#next(field, phase === "rule", task + 1);
    const isWellFormed = text.startsWith("$") && text.length > 1;
    const id = isWellFormed ? text.slice(1) : text;
    const isKnown = this.indexById.has(id);
    if (!isWellFormed) field.report(malformedTarget(text, phase === "switch", isKnown));
    if (isKnown) return this.#toTask(id);
    if (!isWellFormed || this.hidesTasks || field.node.isUnchecked || field.reporter.isFull) return this.gap();
    field.report(unknownTarget(id, [...this.indexById.keys()]));
    return this.#toTask(nearestName(id, this.indexById.keys()));
  }

  gap(): undefined {
    this.hasGaps = true;
  }

  #next(field: YamlField, isRule: boolean, task: number): Route {
    const exists = task < this.taskCount;
    if (isRule || !exists) field.report(isRule ? nextInRule() : nextOnLastTask());
    return exists ? { kind: "task", task } : { kind: "end" };
  }

  #toTask(id: string | undefined): Route | undefined {
    const task = id === undefined ? undefined : this.indexById.get(id);
    return task === undefined ? this.gap() : { kind: "task", task };
  }

  #fault(kind: FaultRoute["kind"], field: YamlField, moment: TaskMoment): FaultRoute {
    const keys = readKeys(field, FAULT);
    const route: FaultRoute = {
      kind,
      code: this.#code(kind, keys?.get("code")),
      message: keys && this.slots.read(keys, "message", moment),
      data: keys && this.slots.read(keys, "data", moment),
    };
    if (kind === "raise") cached(this.raises, route.code, () => []).push(route);
    return route;
  }

  /** Empty when it has a fault. */
  #code(kind: FaultRoute["kind"], field: YamlField | undefined): string {
    const code = field?.text ?? "";
    if (!field || field.node.isUnchecked || !isFaultCode(code)) return "";
    const first = cached(this.#firstUses, code, () => ({ kind, field }));
    if (first.kind !== kind) laterOf(first.field, field).report(raisedAndPanicked(code));
    return code;
  }
}

export function laterOf(one: YamlField, other: YamlField): YamlField {
  return one.node.span.start > other.node.span.start ? one : other;
}
