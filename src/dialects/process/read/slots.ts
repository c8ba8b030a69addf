import { scalarOf } from "../../../document/convert.ts";
import { parseExpr } from "../../../languages/expr/parse.ts";
import type { ExprSlot } from "../../../languages/expr/tree.ts";
import { hasSyntaxError } from "../../../languages/expr/walk.ts";
import type { ParseOptions } from "../../../languages/front-end.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import type { SlotText } from "../../../source/span.ts";
import { mapShape, type Shape } from "../../../value/shape.ts";
import type { YamlField } from "../../field.ts";
import { settle } from "../../layout.ts";
import type { ProcessMapping } from "../layout.ts";
import { isDuration, isInstant } from "../literals/time.ts";
import type { DeclaredSchema, Leaf, Moment, SlotModel, SlotsOf } from "../model.ts";
import type { SlotKind, SlotRow } from "../slot-kinds.ts";
import { findUnmarkedPaths } from "../warnings/markers.ts";
import type { Keys } from "./keys.ts";
import { badDuration, badInstant, interpolatedNumber, notANumber } from "./messages.ts";
import type { DeclaredSchemaReader } from "./schemas.ts";

/** Parses the slots of one definition as their rows in the layout say, and keeps a list of them. */
export class SlotReader {
  readonly all: SlotModel[] = [];

  constructor(
    readonly options: ParseOptions,
    readonly schemas: DeclaredSchemaReader,
  ) {}

  /** Every key of a mapping whose row is a slot. */
  readAll<Mapping extends ProcessMapping>(keys: Keys<Mapping>, moment: Moment): SlotsOf<Mapping> {
    const names = Object.keys(keys.layout.keys).filter((key) => keys.layout.keys[key].slot);
    return Object.fromEntries(names.map((key) => [key, this.read(keys, key, moment)])) as SlotsOf<Mapping>;
  }

  /** Undefined when the slot is absent, or is not even of the right YAML type. */
  read<Mapping extends ProcessMapping>(
    keys: Keys<Mapping>,
    name: keyof Mapping["keys"] & string,
    moment: Moment,
  ): SlotModel | undefined {
    const layout = keys.layout.keys[name];
    const field = keys.get(name);
    const settled = field && settle(layout, field.node);
    const row = layout.slot ?? settled?.slot;
    if (!row) return undefined;
    const declared = this.#declaration(keys, row);
    if (field && !(row.mayBeNull && field.isNull)) {
      const shape = settled && this.#shape(name, row.kind, field);
      const slot = shape && { name, row, field, moment, shape, declared };
      // What only a directive may give is not written, so it has no address.
      return slot && (keys.isGuessed(name) && !field.entry ? slot : this.#add(slot));
    }
    // A schema with no slot beside it describes an empty one.
    const shape = { kind: "constant", value: row.mayBeNull ? null : {} } as const;
    if (declared && !layout.required && !declared.field.node.isUnchecked) {
      this.#add({ name, row, field: declared.field, moment, shape, declared, isImplied: true });
    }
    return undefined;
  }

  #declaration(keys: Keys, { declaredBy, elementDeclaredBy }: SlotRow): DeclaredSchema | undefined {
    const key = declaredBy ?? elementDeclaredBy;
    const declared = key === undefined ? undefined : this.schemas.read(keys.get(key));
    if (!elementDeclaredBy || !declared?.schema) return declared;
    return { field: declared.field, schema: { types: ["array"], items: declared.schema } };
  }

  #add(slot: SlotModel): SlotModel {
    this.all.push(slot);
    return slot;
  }

  #shape(name: string, kind: SlotKind, field: YamlField): Shape<Leaf> | undefined {
    if (kind === "shape") return mapShape(field.shape(), (text) => this.#leaf(text, field));
    const text = field.slot();
    if (!text) return kind === "text" ? undefined : { kind: "constant", value: field.value() };
    const leaf = this.#leaf(text, field, kind === "condition");
    const problem =
      kind === "text" || kind === "condition" || hasSyntaxError(leaf.tree)
        ? undefined
        : numberProblem(name, kind, leaf);
    if (problem) field.report(problem);
    return { kind: "slot", slot: problem ? { text } : leaf, isUnchecked: field.node.isUnchecked };
  }

  #leaf(text: SlotText, field: YamlField, bare = false): Leaf {
    const source = text.text;
    if (scalarOf(text)?.hasUnknownText) {
      return { text, tree: { kind: "literal", text: source, source, span: { start: 0, end: source.length } } };
    }
    const { tree, faults } = parseExpr(text.text, { ...this.options, bare, setting: "process" });
    field.reporter.reportInSlot(text, faults);
    const unmarkedPaths = faults.length === 0 ? findUnmarkedPaths(tree, (path) => this.#parsePath(path)) : [];
    return { text, tree, unmarkedPaths, syntaxFaults: faults };
  }

  #parsePath(path: string): ExprSlot | undefined {
    const { tree, faults } = parseExpr(path, { ...this.options, bare: true, setting: "process" });
    return faults.length === 0 ? tree : undefined;
  }
}

/** What is wrong with a string where a number, a duration or an instant belongs. */
function numberProblem(name: string, kind: SlotKind, { text, tree }: Leaf): Problem | undefined {
  if (tree?.kind === "interpolation") return interpolatedNumber(name);
  if (tree?.kind !== "literal") return undefined;
  if (kind !== "number" && scalarOf(text)?.hasUnknownText) return undefined;
  if (kind === "duration") return isDuration(tree.text) ? undefined : badDuration(tree.text);
  if (kind === "instant") return isInstant(tree.text) ? undefined : badInstant(tree.text);
  return notANumber(name);
}
