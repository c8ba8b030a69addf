// Follows which values may still be null as the checker goes through a condition, and warns where null would be an error.

import { parameterAt } from "../../ir/functions/row.ts";
import type { Budget } from "../../source/budget.ts";
import type { PathCursor, PathLog } from "../path-scope.ts";
import { type ElementTest, type Known, mayBeNull, memberOf, mustBe, nonNull } from "./known.ts";
import * as messages from "./messages.ts";
import { rulesOutNull, type TestedPath, testedPathOf } from "./null-tests.ts";
import { selectedBy } from "./tag-tests.ts";
import type { CelTree, MacroVariable, TreeOf } from "./tree.ts";

export class NullGuards {
  readonly #budget: Budget;
  readonly #log: PathLog | undefined;
  /** The tests around the expression that is being checked, each with what it must have given. */
  readonly #tests: (readonly [CelTree, boolean])[] = [];
  readonly #passed = new Map<MacroVariable, readonly ElementTest[]>();
  readonly #warned = new Set<string>();

  /** Without a log, it warns of nothing. */
  constructor(budget: Budget, log: PathLog | undefined) {
    this.#budget = budget;
    this.#log = log;
  }

  /** Checks an expression that matters only where `test` has given `verdict`. */
  given(test: CelTree, verdict: boolean, check: () => Known): Known {
    this.#tests.push([test, verdict]);
    const known = check();
    this.#tests.pop();
    return known;
  }

  declare(binding: MacroVariable, { passed }: Known): void {
    if (passed) this.#passed.set(binding, passed);
  }

  /** An element that a `filter` has kept. */
  filtered(element: Known, filter: ElementTest): Known {
    const isTested = mayBeNull(element) && rulesOutNull(filter.test, true, [filter.binding], this.#budget);
    return { ...(isTested ? nonNull(element) : element), passed: [...(element.passed ?? []), filter] };
  }

  /** Without null, if a test has ruled that out. */
  narrowed(tree: CelTree, known: Known): Known {
    const path = mayBeNull(known) ? testedPathOf(tree) : undefined;
    if (!path) return known;
    const [start, ...keys] = path;
    const passed = typeof start === "object" ? this.#passed.get(start) : undefined;
    const isTested =
      this.#tests.some(([test, verdict]) => rulesOutNull(test, verdict, path, this.#budget)) ||
      passed?.some(({ test, binding }) => rulesOutNull(test, true, [binding, ...keys], this.#budget));
    return isTested ? nonNull(known) : known;
  }

  /** The cursor of an object, with only the members of its union that tests of its tags have left. */
  selected(path: TestedPath | undefined, cursor: PathCursor): PathCursor {
    let { type } = cursor;
    if (!path || type.members.length < 2) return cursor;
    const [start, ...keys] = path;
    for (const { test, binding } of (typeof start === "object" && this.#passed.get(start)) || [])
      type = selectedBy(test, true, [binding, ...keys], type, this.#budget);
    for (const [test, verdict] of this.#tests) type = selectedBy(test, verdict, path, type, this.#budget);
    return cursor.narrowed(type);
  }

  /** For a place where null would be an error. Each expression is warned of once. */
  warn(tree: CelTree, known: Known, isElement = false): void {
    if (!this.#log || !mayBeNull(known)) return;
    const written = messages.excerpt(this.#log.source, tree.span);
    if (!this.#warned.has(written)) this.#log.faults.push(messages.nullUnguarded(tree.span, written, isElement));
    this.#warned.add(written);
  }

  warnOfArguments({ name, callee, args: trees }: TreeOf<"call">, args: readonly Known[]): void {
    if (!this.#log) return;
    for (const [position, arg] of args.entries()) {
      const parameter = callee && parameterAt(callee, position);
      const isCompared = name === "equal" || name === "notEqual" || (name === "in" && position === 0);
      if (parameter ? parameter.takes : !isCompared) this.warn(trees[position], arg);
      const readsElements = parameter?.elements !== undefined || parameter?.repeats === true;
      if (readsElements && mustBe(nonNull(arg), "list")) this.warn(trees[position], memberOf(arg), true);
    }
  }
}
