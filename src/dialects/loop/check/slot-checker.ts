import type { IrBuilder } from "../../../ir/builder.ts";
import type { Node } from "../../../ir/nodes.ts";
import { checkCel } from "../../../languages/cel/check.ts";
import { lowerCel } from "../../../languages/cel/lower.ts";
import { parseCel } from "../../../languages/cel/parse.ts";
import { rootsOf } from "../../../languages/cel/queries.ts";
import { inSourceOrder } from "../../../languages/faults.ts";
import type { Parsed, ParseOptions } from "../../../languages/front-end.ts";
import { checkTemplate } from "../../../languages/template/check.ts";
import { lowerTemplate } from "../../../languages/template/lower.ts";
import { parseTemplate } from "../../../languages/template/parse.ts";
import { parseBarePath } from "../../../languages/template/reference.ts";
import type { Template } from "../../../languages/template/tree.ts";
import type { Budget } from "../../../source/budget.ts";
import type { Fault } from "../../../source/diagnostic.ts";
import { BOOLEAN, FAILED, STRING, type Type } from "../../../types/type.ts";
import { quotedCondition } from "../../messages.ts";
import { inEventFilter } from "../messages/references.ts";
import type { LoopSlot, Part, SlotPart } from "../parts.ts";
import type { Namespace } from "../scope/namespace.ts";
import { breadthFaults, templateRoleFaults } from "./roles.ts";

export interface CheckedSlot {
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
export class SlotChecker {
  constructor(
    readonly namespace: Namespace,
    private readonly options: ParseOptions,
    readonly budget: Budget,
  ) {}

  check(part: SlotPart): CheckedSlot {
    const { slot } = part;
    if (slot.surface !== "condition") return this.value(slot, part);
    const checked = this.cel(slot, part, true);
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
  value(slot: LoopSlot, reader: Part): CheckedSlot {
    const surface = slot.surface === "text" ? "text" : "typed";
    const { tree, faults } = this.#parse(slot);
    const checked = checkTemplate(tree, { scope: this.namespace.scopeOf(reader), surface, budget: this.budget });
    if (faults.length > 0)
      return { type: surface === "text" ? STRING : FAILED, faults: inSourceOrder(faults, checked.faults) };
    return {
      type: checked.type,
      faults: [...checked.faults, ...templateRoleFaults(slot.role, reader, tree, checked)],
      path: pathOf(tree),
      lower: (builder) => lowerTemplate(tree, slot.text, builder, surface),
    };
  }

  /** Checks CEL as if it stood at `reader`. */
  cel({ text, role }: LoopSlot, reader: Part, demandBool: boolean): CheckedSlot {
    const { tree, faults } = parseCel(text.text, { ...this.options, plainCelOf: "CompozyOS" });
    const { budget } = this;
    const scope = this.namespace.scopeOf(reader);
    const checked = checkCel(tree, { scope, source: text.text, budget, demandBool, maxCost: budget.limits.cost });
    if (faults.length > 0) return { type: FAILED, faults: inSourceOrder(faults, checked.faults) };
    return {
      type: checked.type,
      faults: role === "eventFilter" ? [...checked.faults, ...breadthFaults(reader, tree, checked)] : checked.faults,
      roots: rootsOf(tree),
      lower: (builder) => lowerCel(tree, checked, text, builder),
    };
  }

  #parse({ text, surface }: LoopSlot): Parsed<Template> {
    return (surface === "path" ? parseBarePath : parseTemplate)(text.text, { ...this.options, setting: "loop" });
  }
}

function pathOf(template: Template): string[] | undefined {
  return template.reference?.fields.map(({ name }) => name);
}
