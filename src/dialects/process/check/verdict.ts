import { scalarOf } from "../../../document/convert.ts";
import { type CheckOptions, checkExpr } from "../../../languages/expr/check.ts";
import type { ExprSlot } from "../../../languages/expr/tree.ts";
import type { Budget } from "../../../source/budget.ts";
import { type Fault, faultInFile, isError } from "../../../source/diagnostic.ts";
import { exactType, shapeType, writtenType } from "../../../types/shape-type.ts";
import { FAILED, isFailed, STRING, type Type } from "../../../types/type.ts";
import { mapShape } from "../../../value/shape.ts";
import type { Leaf, SlotModel } from "../model.ts";
import { weightOf } from "../shapes.ts";
import { comparisonWarning } from "../warnings/comparisons.ts";
import { type AddressedFault, fitFaults } from "./fitting.ts";
import { typeOfDeclaration } from "./results.ts";
import type { View } from "./scopes.ts";

/** What checking one slot from one place gives. */
export interface Verdict {
  /** What readers see. */
  readonly type: Type;
  /** The type in which literals keep their values. It is the one that is fitted to a child's or a parent's schema. */
  readonly written: Type;
  /** The types of its `$:` expressions. */
  readonly passedOn: readonly Type[];
  readonly faults: readonly AddressedFault[];
}

/** A string that a resolver will give. No value of it can break a rule, so it fits any string schema. */
const ANY_TEXT: Type = { members: [{ kind: "string", rules: { enum: [] } }] };

export function checkSlot(slot: SlotModel, view: View, budget: Budget): Verdict {
  budget.spend(weightOf(slot.shape));
  const checker = new LeafChecker(view, budget);
  const typed = mapShape(slot.shape, (leaf) => checker.check(leaf));
  const written = writtenType(typed, (leaf) => leaf.written);
  const declared = slot.declared && typeOfDeclaration(slot.declared);
  const faults = checker.faults.concat(fitFaults(slot, written, budget));
  const faulty = new Set(faults.filter(isError).map(({ address }) => address));
  return {
    type: declared ?? shapeType(typed, (leaf) => leaf.type),
    written: declared ?? written,
    passedOn: checker.passedOn,
    faults: faults.concat(checker.warnings.filter(({ address }) => !faulty.has(address))),
  };
}

/** The type of one string of a slot, as readers see it and as it is fitted: a literal is tested by its value. */
interface TypedLeaf {
  readonly type: Type;
  readonly written: Type;
}

class LeafChecker {
  readonly faults: AddressedFault[] = [];
  /** To be shown only for a leaf that has no error. */
  readonly warnings: AddressedFault[] = [];
  readonly passedOn: Type[] = [];
  readonly #options: CheckOptions;

  constructor({ scope, facts }: View, budget: Budget) {
    this.#options = { scope, setting: "process", facts, budget };
  }

  check({ text, tree, unmarkedPaths = [], syntaxFaults = [] }: Leaf): TypedLeaf {
    if (!tree) return { type: FAILED, written: FAILED };
    if (scalarOf(text)?.hasUnknownText) return { type: STRING, written: ANY_TEXT };
    const inFile = (fault: Fault): AddressedFault => ({
      ...faultInFile(fault, text),
      address: text.address,
    });
    const { budget } = this.#options;
    const onEquality: CheckOptions["onEquality"] = (expr, left, right) => {
      const isWanted = syntaxFaults.length === 0 && this.warnings.length <= budget.limits.diagnostics;
      const warning = isWanted && comparisonWarning(expr, left, right, budget);
      if (warning) this.warnings.push(inFile(warning));
    };
    const { type, faults } = checkExpr(tree, { ...this.#options, onEquality });
    for (const fault of withoutSwallowedText(faults, text.text, syntaxFaults)) this.faults.push(inFile(fault));
    for (const path of unmarkedPaths) if (this.#isReadable(path.tree)) this.warnings.push(inFile(path.warning));
    if (tree.kind === "expression") this.passedOn.push(type);
    return { type, written: tree.kind === "literal" ? exactType(tree.text) : type };
  }

  #isReadable(path: ExprSlot): boolean {
    const { type, faults } = checkExpr(path, this.#options);
    return !isFailed(type) && !faults.some(isError);
  }
}

/** A block that is never closed takes in the text after it, so `${base/orders` seems to read a root `orders`. */
function withoutSwallowedText(
  faults: readonly Fault[],
  source: string,
  syntaxFaults: readonly Fault[],
): readonly Fault[] {
  const opening = syntaxFaults.find(({ span }) => source.slice(span.start, span.end) === "${")?.span;
  if (!opening) return faults;
  const firstName = source.length - source.slice(opening.end).trimStart().length;
  return faults.filter(({ code, span }) => code !== "unknown_reference" || span.start <= firstName);
}
