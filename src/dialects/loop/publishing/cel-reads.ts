// The reads of a condition that CompozyOS refuses, or computes with differently.

import { pathOf } from "../../../languages/cel/queries.ts";
import { type CelTree, type MacroVariable, subtreesOf, type TreeOf } from "../../../languages/cel/tree.ts";
import { PathCursor, type Place } from "../../../languages/path-scope.ts";
import { type Fault, isError } from "../../../source/diagnostic.ts";
import { hasKind, isOnly } from "../../../types/type.ts";
import * as messages from "../messages/conditions.ts";
import { isRoot } from "../tables/roots.ts";
import { ARITHMETIC } from "./cel-types.ts";

const KEYWORDS = ["in", "true", "false", "null"];
/** CompozyOS checks no path below these. */
const OPEN_ROOTS = ["item", "index", "trigger", "event", "effect"];
/** Roots that hold counts, which are ints wherever they are not part of a node's output. */
const COUNTING_ROOTS = ["progress", "previous", "best", "nodes", "event"];

export class ReadChecker {
  readonly faults: Fault[] = [];
  readonly #scope: Place;
  readonly #isCounter: (root: string) => boolean;
  readonly #numbers: ReadonlySet<CelTree>;
  readonly #sources = new Map<MacroVariable, CelTree>();

  /** `numbers` are the operands that standard CEL knows to be numbers. */
  constructor(scope: Place, isCounter: (root: string) => boolean, numbers: ReadonlySet<CelTree>) {
    this.#scope = scope;
    this.#isCounter = isCounter;
    this.#numbers = numbers;
  }

  /** `isParent` says that a field is read from this value, so that its path goes on. */
  visit(tree: CelTree, isParent = false): void {
    if (tree.kind === "has") {
      this.visit(tree.path);
      return;
    }
    if ("source" in tree) this.#sources.set(tree.binding, tree.source);
    if (tree.kind === "select" && !tree.bracketed && KEYWORDS.includes(tree.key)) {
      this.faults.push(messages.keywordAfterDot(tree.token, tree.key));
    }
    if (!isParent) this.#checkHiddenRoot(tree);
    if (tree.kind === "call" && tree.name === "in") this.#checkMember(tree);
    if (tree.kind === "call" && ARITHMETIC.includes(tree.name)) this.#checkArithmetic(tree);
    for (const subtree of subtreesOf(tree)) this.visit(subtree, tree.kind === "select");
  }

  /** CompozyOS takes a macro's variable that has the name of a root for that root. */
  #checkHiddenRoot(tree: CelTree): void {
    const selects: TreeOf<"select">[] = [];
    let start = tree;
    for (; start.kind === "select"; start = start.object) selects.unshift(start);
    if (start.kind !== "variable" || !isRoot(start.binding.name)) return;
    const { name } = start.binding;
    const faults: Fault[] = [];
    const root = this.#context(faults).field(name, start.token);
    if (!OPEN_ROOTS.includes(name)) {
      selects.reduce((cursor, { key, token }) => cursor.field(key, token), root).end(tree.token);
    }
    const refused = faults.find((fault) => isError(fault) && fault.code !== "node_not_upstream");
    if (refused) this.faults.push(messages.hiddenRoot(refused, name));
  }

  /** A literal before `in inputs` or `in nodes` must name one. */
  #checkMember({ args: [member, whole] }: TreeOf<"call">): void {
    const root = pathOf(whole)?.join(".");
    if ((root !== "inputs" && root !== "nodes") || member.kind !== "constant" || typeof member.value !== "string")
      return;
    this.#context(this.faults).field(root, whole.token).field(member.value, member.span, true);
  }

  #checkArithmetic({ name, args, token }: TreeOf<"call">): void {
    const reads = args.map((arg) => this.#cursorAt(arg));
    const isNumber = (read: PathCursor | undefined): boolean => !!read && hasKind(read.type, "integer", "number");
    // A `+` may join strings or lists.
    const isNumeric = name !== "add" || reads.some(isNumber) || args.some((arg) => this.#numbers.has(arg));
    const varies = (read: PathCursor | undefined): boolean =>
      !!read && (isNumber(read) ? !this.#isAlwaysInt(read) : isNumeric && hasKind(read.type, "unknown"));
    const read = reads.find(varies);
    if (read) this.faults.push(messages.numberVaries(token, read.path));
  }

  #isAlwaysInt(read: PathCursor): boolean {
    const keys = read.keys() ?? [];
    const root = keys[0] ?? "";
    if (this.#isCounter(root)) return true;
    const isOutput = keys[root === "nodes" ? 2 : 3] === "output";
    return COUNTING_ROOTS.includes(root) && !isOutput && isOnly(read.type, "integer");
  }

  /** Where an expression reads straight from the data, if it does. */
  #cursorAt(tree: CelTree): PathCursor | undefined {
    switch (tree.kind) {
      case "root":
        return this.#context([]).field(tree.name, tree.token);
      case "select":
        return this.#cursorAt(tree.object)?.field(tree.key, tree.token, tree.bracketed);
      case "index":
        return this.#cursorAt(tree.object)?.element(tree.token);
      case "variable": {
        const source = this.#sources.get(tree.binding);
        const list = source && this.#cursorAt(source);
        // Over a map, the variable holds keys.
        return list && hasKind(list.type, "array", "unknown") ? list.element(tree.token) : undefined;
      }
      case "collect":
        return tree.transform ? undefined : this.#cursorAt(tree.source);
      default:
        return undefined;
    }
  }

  #context(faults: Fault[]): PathCursor {
    return PathCursor.root(this.#scope, { syntax: "cel", source: "", faults });
  }
}
