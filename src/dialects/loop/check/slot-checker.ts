import type { IrBuilder } from "../../../ir/builder.ts";
import type { Node } from "../../../ir/nodes.ts";
import { checkCel } from "../../../languages/cel/check.ts";
import { lowerCel } from "../../../languages/cel/lower.ts";
import { parseCel } from "../../../languages/cel/parse.ts";
import { rootsOf } from "../../../languages/cel/queries.ts";
import { inSourceOrder } from "../../../languages/faults.ts";
import type { Parsed, ParseOptions } from "../../../languages/front-end.ts";
import type { NameUse } from "../../../languages/name-use.ts";
import type { Place } from "../../../languages/path-scope.ts";
import { checkTemplate } from "../../../languages/template/check.ts";
import { lowerTemplate } from "../../../languages/template/lower.ts";
import { parseTemplate } from "../../../languages/template/parse.ts";
import { parseBarePath } from "../../../languages/template/reference.ts";
import type { Template } from "../../../languages/template/tree.ts";
import { typePlace } from "../../../languages/type-place.ts";
import type { Budget } from "../../../source/budget.ts";
import { type Fault, isError, stopsEvaluation } from "../../../source/diagnostic.ts";
import { BOOLEAN, FAILED, STRING, type Type } from "../../../types/type.ts";
import type { ValueObject } from "../../../value/value.ts";
import { cached } from "../../cached.ts";
import { quotedCondition } from "../../messages.ts";
import { inEventFilter } from "../messages/references.ts";
import type { Graph } from "../model.ts";
import type { LoopPart, LoopSlot, SlotPart } from "../parts.ts";
import { publishingFaults } from "../publishing/conditions.ts";
import { emptyHistoryFaults, zeroHistory } from "../publishing/empty-history.ts";
import type { Namespace } from "../scope/namespace.ts";
import { breadthFaults, templateRoleFaults } from "./roles.ts";

export interface CheckedLoopSlot {
  readonly type: Type;
  readonly faults: readonly Fault[];
  /** The names in a direct reference. */
  readonly path?: readonly string[];
  /** For a condition, the roots that it mentions. */
  readonly roots?: ReadonlySet<string>;
  /** Absent when the text does not parse. */
  readonly lower?: (builder: IrBuilder) => Node;
}

/** Checks slots against their scopes. It reports nothing, so one slot can be checked many times. */
export class LoopSlotChecker {
  readonly #options: ParseOptions;
  readonly #zeroHistories = new Map<Graph, ValueObject>();

  constructor(
    readonly namespace: Namespace,
    options: ParseOptions,
    readonly budget: Budget,
  ) {
    this.#options = options;
  }

  /** Each name that the slot uses is added to `names`, if that is given. */
  check(part: SlotPart, names?: NameUse[]): CheckedLoopSlot {
    const { slot } = part;
    if (slot.surface !== "condition") return this.value(slot, part, names);
    const checked = this.cel(slot, part, true, names);
    const found = checked.faults.map((fault) =>
      fault.code === "condition_not_bool" ? { ...fault, ...quotedCondition(slot.text.text) } : fault,
    );
    const faults = slot.role === "eventFilter" ? found.map(inEventFilter) : found;
    return { ...checked, type: BOOLEAN, faults };
  }

  /** The names in a slot that is a direct reference or a bare path, else none. */
  directPath({ slot }: SlotPart): string[] {
    return pathOf(this.#parse(slot).tree) ?? [];
  }

  /** Checks a template or a bare path as if it stood at `reader`. */
  value(slot: LoopSlot, reader: LoopPart, names?: NameUse[]): CheckedLoopSlot {
    const surface = slot.surface === "text" ? "text" : "typed";
    const { tree, faults } = this.#parse(slot);
    const checked = checkTemplate(tree, {
      setting: "loop",
      scope: this.namespace.scopeOf(reader),
      surface,
      budget: this.budget,
      names,
    });
    if (faults.length > 0)
      return { type: surface === "text" ? STRING : FAILED, faults: inSourceOrder(faults, checked.faults) };
    return {
      type: checked.type,
      faults: [...oncePerInput(checked.faults), ...templateRoleFaults(slot.role, reader, tree, checked)],
      path: pathOf(tree),
      lower: (builder) => lowerTemplate(tree, checked, slot.text, builder, { surface, setting: "loop" }),
    };
  }

  /** Checks CEL as if it stood at `reader`. */
  cel({ text, role }: LoopSlot, reader: LoopPart, isCondition: boolean, names?: NameUse[]): CheckedLoopSlot {
    const { tree, faults } = parseCel(text.text, { ...this.#options, setting: "loop" });
    const { budget } = this;
    const scope = this.namespace.scopeOf(reader);
    const placeOfVariable = (type: Type): Place => typePlace(type, budget, "open");
    const checked = checkCel(tree, {
      scope,
      source: text.text,
      budget,
      demandBool: isCondition,
      placeOfVariable,
      names,
    });
    if (faults.length > 0) return { type: FAILED, faults: inSourceOrder(faults, checked.faults) };
    const found = [...checked.faults, ...(role === "eventFilter" ? breadthFaults(reader, tree, checked) : [])];
    if (isCondition && !found.some(stopsEvaluation)) {
      const { graph } = reader.owner;
      const zeros = (): ValueObject =>
        cached(this.#zeroHistories, graph, () => zeroHistory(graph, this.namespace.outputs, budget));
      for (const fault of publishingFaults(tree, reader, scope, budget.limits.cost)) found.push(fault);
      if (!found.some(isError)) found.push(...emptyHistoryFaults(tree, checked, text, zeros, budget));
    }
    return {
      type: checked.type,
      faults: found,
      roots: rootsOf(tree),
      lower: (builder) => lowerCel(tree, checked, text, builder),
    };
  }

  #parse({ text, surface }: LoopSlot): Parsed<Template> {
    return (surface === "path" ? parseBarePath : parseTemplate)(text.text, { ...this.#options, setting: "loop" });
  }
}

function pathOf(template: Template): string[] | undefined {
  return template.reference?.fields.map(({ name }) => name);
}

function oncePerInput(faults: readonly Fault[]): Fault[] {
  const seen = new Set<string>();
  return faults.filter(
    ({ code, message }) => code !== "optional_input_unguarded" || (!seen.has(message) && seen.add(message)),
  );
}
