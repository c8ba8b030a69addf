// A history root is empty when it is absent, null, `{}` or of generation 0. It then reads as `{}` whose `generation`
// is 0. This spells that rule out in general operations, so no engine knows of it and the context is never changed.

import { callNode } from "../../ir/builder.ts";
import { childrenOf, type Part } from "../../ir/children.ts";
import { rowsNamed } from "../../ir/functions/table.ts";
import type { Ir, Node, NodeOf, Site, Variable } from "../../ir/nodes.ts";
import { rewriteIr, rewriteNode } from "../../ir/rewrite.ts";
import { type HistoryRoot, isHistoryRoot } from "./tables/roots.ts";

const EMPTY: Node = { op: "constant", value: {} };
const ZERO: Node = { op: "constant", value: 0 };
const NULL: Node = { op: "constant", value: null };
const GENERATION = "generation";

export function lowerHistory(ir: Ir): Ir {
  return rewriteIr(ir, {
    node: (copy, original) => {
      if (copy.op === "celResult") return inCondition(copy);
      return original.op === "fieldOrFail" ? inTemplate(original, copy) : copy;
    },
  });
}

/** The history root that a part reads from the context, if it does. */
function rootRead(part: Part): HistoryRoot | undefined {
  if (part.op !== "fieldOrFail" && part.op !== "fieldOrError") return undefined;
  return part.object.op === "context" && isHistoryRoot(part.key) ? part.key : undefined;
}

/** `root == null || (root.generation ?? len(root)) == 0 ? yes : no` */
function ifEmpty(name: HistoryRoot, where: Site, yes: Node, no: Node): Node {
  const site = { slot: where.slot, span: where.span, subject: `${name} must be an object or null` };
  const root: Node = { op: "fieldOrNull", object: { op: "context" }, key: name, site };
  const generation: Node = { op: "fieldOrNull", object: root, key: GENERATION, site };
  const count: Node = {
    op: "coalesce",
    left: generation,
    right: callNode(rowsNamed("template", "len")[0], [root], site),
    site,
  };
  const isNull: Node = { op: "equal", left: root, right: NULL, site };
  const isZero: Node = { op: "equal", left: count, right: ZERO, site };
  return { op: "choose", test: { op: "or", left: isNull, right: isZero, site }, yes, no, site };
}

function inTemplate(read: NodeOf<"fieldOrFail">, copy: Node): Node {
  const whole = rootRead(read);
  if (whole) return ifEmpty(whole, read.site, EMPTY, read);
  const root = rootRead(read.object);
  if (!root) return copy;
  const missingHelp = `there is no history yet; guard the read: {{ with .${root} }}…{{ end }}`;
  const failing: Node = { ...read, object: EMPTY, site: { ...read.site, missingHelp } };
  return ifEmpty(root, read.site, read.key === GENERATION ? ZERO : failing, read);
}

/** Picks between versions of the whole condition, so that the tests for empty history add nothing to its CEL cost. */
function inCondition(condition: NodeOf<"celResult">): Node {
  const versions = ([root, ...others]: readonly HistoryRoot[], empty: readonly HistoryRoot[]): Node =>
    root === undefined
      ? withEmptyRoots(condition, empty)
      : ifEmpty(root, condition.site, versions(others, [...empty, root]), versions(others, empty));
  const roots = new Set(partsOf(condition).flatMap((part) => rootRead(part) ?? []));
  return versions([...roots], []);
}

function partsOf(part: Part, found: Part[] = []): Part[] {
  found.push(part);
  for (const child of childrenOf(part)) partsOf(child, found);
  return found;
}

/** Any key of an empty root but `generation` is unknown, and `has()` of any path below it is false. */
function withEmptyRoots(condition: Node, roots: readonly HistoryRoot[]): Node {
  const isEmptyRoot = (part: Part): boolean => roots.some((root) => root === rootRead(part));
  // As in `[previous, best].all(h, h.generation > 0)`.
  const aliases = new Set<Variable>();
  for (const part of partsOf(condition)) {
    if ("element" in part && childrenOf(part.source).some(isEmptyRoot)) aliases.add(part.element);
  }
  const mayBeEmpty = (node: Node): boolean =>
    node === EMPTY ||
    node.op === "celUnknown" ||
    (node.op === "variable" && aliases.has(node.variable)) ||
    (node.op === "celChoose" && (mayBeEmpty(node.yes) || mayBeEmpty(node.no)));

  function readFrom(object: Node, read: NodeOf<"fieldOrError" | "hasField" | "lookupOrError">): Node {
    const { site } = read;
    if (!mayBeEmpty(object)) return { ...read, object };
    if (object.op === "celChoose") return { ...object, yes: readFrom(object.yes, read), no: readFrom(object.no, read) };
    if (object.op === "variable") return ifEqual(object, EMPTY, readFrom(EMPTY, read), { ...read, object }, site);
    if (read.op === "hasField") return { op: "constant", value: false };
    const unknown: Node = { op: "celUnknown", site };
    const generation: Node = object === EMPTY ? { op: "celLiteral", literal: { type: "int", value: 0n } } : unknown;
    if (read.op === "fieldOrError") return read.key === GENERATION ? generation : unknown;
    return ifEqual(read.key, { op: "constant", value: GENERATION }, generation, unknown, site);
  }

  return rewriteNode(condition, {
    node: (copy) => {
      if (isEmptyRoot(copy)) return EMPTY;
      const isRead = copy.op === "fieldOrError" || copy.op === "hasField" || copy.op === "lookupOrError";
      return isRead ? readFrom(copy.object, copy) : copy;
    },
  });
}

function ifEqual(left: Node, right: Node, yes: Node, no: Node, site: Site): Node {
  return { op: "celChoose", test: { op: "celOperator", name: "equal", args: [left, right], site }, yes, no, site };
}
