import { hasUncheckedPart } from "../document/convert.ts";
import type { Problem } from "../source/diagnostic.ts";
import { nearestName } from "../source/names.ts";
import { getOwn } from "../value/kind.ts";
import { compareNumbers, isNumeric } from "../value/number.ts";
import type { YamlField } from "./field.ts";
import { hasType, type Layout, type MappingLayout, type SettledLayout, type StringLayout, settle } from "./layout.ts";
import * as messages from "./layout-messages.ts";

/** Where the dialects differ in how a layout applies. */
export interface Conventions<Traits> {
  /** Whether a key that is written counts as left out. */
  isUnset?(field: YamlField, row: Layout<Traits>): boolean;
  /** In place of `settle`, where more than the document decides. */
  settle?(layout: Layout<Traits>, field: YamlField): SettledLayout<Traits> | undefined;
  /** Marks a required key that is unset. `within` is the nearest task or node. The default is the mapping's first line. */
  reportMissing?(problem: Problem, mapping: YamlField, key: string, row: Layout<Traits>, within?: YamlField): void;
  /** Has the last word on each problem that a row finds. */
  amend?(problem: Problem, row: Layout<Traits>): Problem;
  /** A fault of a whole mapping is marked at its key, and not at its first line. */
  readonly marksKeys?: boolean;
  /** Looks up each string whose row says what it refers to. */
  referenceProblem?(field: YamlField, row: StringLayout<Traits>, within?: YamlField): Problem | undefined;
}

/** The fields above a value at which its faults may be marked. */
interface Ancestors {
  /** The nearest task or node. */
  readonly within?: YamlField;
  /** The nearest whose row has `reportsAtKey`. */
  readonly reporting?: YamlField;
}

/** Reports each way in which a document departs from its layout, so that readers can pass over such values in silence. */
export function checkLayout<Traits>(
  root: YamlField,
  layout: Layout<Traits>,
  conventions: Conventions<Traits> = {},
): void {
  new LayoutChecker(conventions).check(root, layout, {});
}

/** The listed key that another is most likely written for. */
export function keyMeantBy<Traits>(key: string, { keys, refused = {} }: MappingLayout<Traits>): string | undefined {
  return Object.hasOwn(refused, key) ? refused[key].meant : nearestName(key, Object.keys(keys));
}

class LayoutChecker<Traits> {
  readonly #conventions: Conventions<Traits>;

  constructor(conventions: Conventions<Traits>) {
    this.#conventions = conventions;
  }

  check(field: YamlField, row: Layout<Traits>, above: Ancestors): void {
    const layout = this.#conventions.settle?.(row, field) ?? settle(row, field.node);
    // Where null is the same as nothing, a name with nothing after it is an empty mapping.
    const isBareName = layout?.type === "mapping" && field.isNull && field.entry && this.#conventions.isUnset;
    if (!layout || !(isBareName || hasType(layout, field.node))) {
      this.#report(field, messages.wrongType(field, row), layout ?? row, row.typeCode ? above : {});
      return;
    }
    const isReference = layout.type === "string" && layout.refersTo;
    const problem =
      valueProblem(field, layout) ?? (isReference && this.#conventions.referenceProblem?.(field, layout, above.within));
    if (problem) {
      this.#report(field, problem, layout, isReference ? {} : above);
      return;
    }
    const ancestors = layout.reportsAtKey ? { ...above, reporting: field } : above;
    if (layout.type === "mapping") this.#checkMapping(field, layout, ancestors);
    else if (layout.type === "list") {
      for (const item of field.items(layout))
        this.check(item, layout.item, layout.namedBy ? { within: item } : ancestors);
    }
    // A rule about a task or a node may look at any part of it.
    if (layout.check && !(above.within ? hasUncheckedPart(field.node) : field.node.isUnchecked)) layout.check(field);
  }

  #checkMapping(mapping: YamlField, layout: MappingLayout<Traits>, above: Ancestors): void {
    const given = new Set<string>();
    // A slip that is an error says enough: the key that was meant is not also missing.
    const slips = new Set<string | undefined>();
    for (const [key, field] of mapping.entries()) {
      const row = getOwn(layout.keys, key);
      if (row) {
        if (this.#conventions.isUnset?.(field, row)) continue;
        given.add(key);
        this.check(field, row, above);
      } else {
        const problem = this.#otherKeyProblem(key, field, layout);
        if (problem) field.reportAtKey(problem);
        if (problem && problem.severity !== "warning") slips.add(keyMeantBy(key, layout));
        if (layout.rest) this.check(field, layout.rest, above);
      }
    }
    if (mapping.node.isUnchecked) return;
    const { keys, exactlyOne, atMostOne = exactlyOne } = layout;
    for (const key in keys) {
      const row = keys[key];
      if (!row.required || given.has(key) || slips.has(key)) continue;
      const problem = this.#amend(messages.missingKey(layout.noun, key, row), row);
      if (above.reporting) above.reporting.reportAtKey(problem);
      else if (this.#conventions.reportMissing)
        this.#conventions.reportMissing(problem, mapping, key, row, above.within);
      else mapping.reportAtStart(problem);
    }
    if (!atMostOne) return;
    const rivals = atMostOne.filter((key) => given.has(key));
    const lacksOne = exactlyOne && !exactlyOne.some((key) => given.has(key) || slips.has(key));
    if (rivals.length < 2 && !lacksOne) return;
    const problem = lacksOne ? messages.missingOneOf(layout, atMostOne) : messages.excludedKeys(layout, rivals);
    if (this.#conventions.marksKeys) mapping.reportAtKey(this.#amend(problem, layout));
    else mapping.reportAtStart(this.#amend(problem, layout));
  }

  #report(field: YamlField, problem: Problem, row: Layout<Traits>, { reporting }: Ancestors): void {
    if (reporting) reporting.reportAtKey(this.#amend(problem, row));
    else field.report(this.#amend(problem, row));
  }

  #otherKeyProblem(key: string, field: YamlField, layout: MappingLayout<Traits>): Problem | undefined {
    const { otherKeys, refused } = layout;
    const refusal = refused && getOwn(refused, key);
    if (refusal) return this.#conventions.isUnset?.(field, layout) ? undefined : refusal;
    if (otherKeys === "nothing") return undefined;
    const isUnknownKey = otherKeys === "error" || otherKeys === "warning";
    if (isUnknownKey && key.startsWith("x-")) return undefined;
    const problem = messages.unknownKey(key, layout);
    return this.#amend(isUnknownKey ? { ...problem, severity: otherKeys } : { ...problem, code: otherKeys }, layout);
  }

  #amend(problem: Problem, row: Layout<Traits>): Problem {
    return this.#conventions.amend?.(problem, row) ?? problem;
  }
}

/** What is wrong with a value of the right type, its members aside. */
function valueProblem(field: YamlField, layout: SettledLayout<unknown>): Problem | undefined {
  if (layout.nonEmpty && field.isEmpty) return messages.mustNotBeEmpty(field, layout);
  if (layout.type === "string") {
    const { text = "" } = field;
    if (layout.values && !layout.takesOthers && !layout.values.includes(text))
      return messages.notAChoice(field, layout);
    if (layout.pattern && !layout.pattern.test(text)) return messages.notAllowed(field, layout);
  } else if (layout.type === "integer" || layout.type === "number") {
    const value = field.value();
    const passes = (bound: number | undefined, side: number): boolean =>
      bound !== undefined && isNumeric(value) && Math.sign(compareNumbers(value, bound)) === side;
    if (passes(layout.minimum, -1) || passes(layout.maximum, 1)) return messages.notAllowed(field, layout);
  }
  return undefined;
}
