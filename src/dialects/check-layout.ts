import type { Problem } from "../source/diagnostic.ts";
import { nearestName } from "../source/names.ts";
import { getOwn } from "../value/kind.ts";
import { compareNumbers, isNumeric } from "../value/number.ts";
import type { YamlField } from "./field.ts";
import { hasType, type Layout, type MappingLayout, type SettledLayout, settle } from "./layout.ts";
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
  /** Is told of each string whose row says what it refers to. */
  onReference?(field: YamlField, row: SettledLayout<Traits>, within?: YamlField): void;
}

/** Reports each way in which a document departs from its layout, so that readers can pass over such values in silence. */
export function checkLayout<Traits>(
  root: YamlField,
  layout: Layout<Traits>,
  conventions: Conventions<Traits> = {},
): void {
  new LayoutChecker(conventions).check(root, layout, undefined);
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

  check(field: YamlField, row: Layout<Traits>, within: YamlField | undefined): void {
    const layout = this.#conventions.settle?.(row, field) ?? settle(row, field.node);
    if (!layout || !hasType(layout, field.node)) {
      field.report(this.#amend(messages.wrongType(field, row), layout ?? row));
      return;
    }
    const problem = valueProblem(field, layout);
    if (problem) field.report(this.#amend(problem, layout));
    else if (layout.type === "mapping") this.#checkMapping(field, layout, within);
    else if (layout.type === "list") {
      for (const item of field.items(layout)) this.check(item, layout.item, layout.namedBy ? item : within);
    } else if (layout.type === "string" && layout.refersTo) this.#conventions.onReference?.(field, layout, within);
    if (!problem) layout.check?.(field);
  }

  #checkMapping(mapping: YamlField, layout: MappingLayout<Traits>, within: YamlField | undefined): void {
    const given = new Set<string>();
    // A slip that is an error says enough: the key that was meant is not also missing.
    const slips = new Set<string | undefined>();
    for (const [key, field] of mapping.entries()) {
      const row = getOwn(layout.keys, key);
      if (row) {
        if (this.#conventions.isUnset?.(field, row)) continue;
        given.add(key);
        this.check(field, row, within);
      } else {
        const problem = this.#otherKeyProblem(key, field, layout);
        if (problem) field.reportAtKey(problem);
        if (problem && problem.severity !== "warning") slips.add(keyMeantBy(key, layout));
        if (layout.rest) this.check(field, layout.rest, within);
      }
    }
    const { keys, exactlyOne, atMostOne = exactlyOne } = layout;
    for (const key in keys) {
      const row = keys[key];
      if (!row.required || given.has(key) || slips.has(key)) continue;
      const problem = this.#amend(messages.missingKey(layout.noun, key, row), row);
      if (this.#conventions.reportMissing) this.#conventions.reportMissing(problem, mapping, key, row, within);
      else mapping.reportAtStart(problem);
    }
    if (!atMostOne) return;
    const rivals = atMostOne.filter((key) => given.has(key));
    if (rivals.length > 1) mapping.reportAtStart(this.#amend(messages.excludedKeys(layout, rivals), layout));
    else if (exactlyOne && rivals.length === 0 && !exactlyOne.some((key) => slips.has(key))) {
      mapping.reportAtStart(this.#amend(messages.missingOneOf(layout, exactlyOne), layout));
    }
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
