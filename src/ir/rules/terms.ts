// Reads a rule's condition as `&&` and `||` over tests. A test relates the values of an expression to constants.

import { Form, MAX_PART_BYTES, Relation } from "../../../assembly/shared/rule-sets.ts";
import { isArray, isObject, keysOf } from "../../value/kind.ts";
import { compareNumbers, isNumeric, numberText } from "../../value/number.ts";
import { exceedsBytes } from "../../value/text.ts";
import type { Numeric, Value, ValueObject } from "../../value/value.ts";
import type { Ir, Node, NodeOf } from "../nodes.ts";
import { requiredTexts } from "./required-text.ts";
import type { Subject, Subjects } from "./subjects.ts";

/** A number is one that the shortest text of its double spells exactly, so that doubles can stand for them in the index. */
export type Scalar = null | boolean | number | string;

/**
 * True if some value of the subject has the relation to some constant. Otherwise it is an error if the subject fails or
 * has a value of a kind that the relation does not take, and else false. Negation leaves an error as it is.
 */
export interface Test {
  readonly subject: Subject;
  readonly relation: Relation;
  readonly constants: readonly Scalar[];
  readonly isNegated: boolean;
  /** Tests that differ in this alone give the same answers, and different messages for a value of the wrong kind. */
  readonly wording: string;
  /** Cheaper tests, of which none is false unless this one is. They serve only the index. */
  readonly implies?: readonly Test[];
}

/** `&&` or `||` over its terms, in written order. Negations have been moved inwards, onto the tests. */
export interface Junction<Leaf> {
  readonly isOr: boolean;
  readonly terms: readonly RuleTerm<Leaf>[];
}

export type RuleTerm<Leaf> = Leaf | Junction<Leaf>;

export function isJunction<Leaf extends object>(term: RuleTerm<Leaf>): term is Junction<Leaf> {
  return "terms" in term;
}

export function mapLeaves<From extends object, To>(
  terms: readonly RuleTerm<From>[],
  map: (leaf: From) => To,
): RuleTerm<To>[] {
  return terms.map((term) => (isJunction(term) ? { isOr: term.isOr, terms: mapLeaves(term.terms, map) } : map(term)));
}

export function leavesOf<Leaf extends object>(terms: readonly RuleTerm<Leaf>[]): Leaf[] {
  return terms.flatMap((term) => (isJunction(term) ? leavesOf(term.terms) : term));
}

/** The terms of the top-level `&&` as it was written, or the whole condition if it has none. */
export function ruleTermsOf({ root, variables }: Ir, subjects: Subjects): RuleTerm<Test>[] {
  /** `holder` is the operation that the node is an operand of. */
  function termOf(node: Node, isNegated: boolean, holder: string): RuleTerm<Test> {
    if (node.op === "celOperator" && node.name === "not") return termOf(node.args[0], !isNegated, node.name);
    if (node.op === "celAnd" || node.op === "celOr") {
      const terms = operandsOf(node, node.op).map((operand) => termOf(operand, isNegated, node.op));
      return (node.op === "celOr") !== isNegated ? alternatives(terms) : { isOr: false, terms };
    }
    const merged = node.op === "exists" ? existsAny(node) : undefined;
    if (merged) return { ...merged, isNegated };
    const test = testOf(recognize(node) ?? draft(node, Relation.Truth, ONLY_TRUE, holder), isNegated);
    return node.op === "call" && !isNegated
      ? { ...test, implies: impliedBy(node).map((each) => testOf(each, false)) }
      : test;
  }

  function testOf({ form, node, relation, constants, wording, isNegated }: TestDraft, negates: boolean): Test {
    const subject = subjects.of(form, { root: node, variables, routines: NO_ROUTINES });
    return { subject, relation, constants, isNegated: isNegated !== negates, wording };
  }

  /** `xs.exists(x, x == 1 || x == 2)`, if its alternatives make one test. */
  function existsAny(loop: NodeOf<"all" | "exists" | "existsOne">): Test | undefined {
    const drafts =
      loop.test.op === "celOr" ? operandsOf(loop.test, "celOr").map((test) => recognize({ ...loop, test })) : [];
    if (drafts.length === 0 || !drafts.every((each) => each !== undefined)) return undefined;
    const term = alternatives(drafts.map((each) => testOf(each, false)));
    return isJunction(term) ? undefined : term;
  }

  const condition = root.op === "celResult" ? root.operand : root;
  return operandsOf(condition, "celAnd").map((operand) =>
    termOf(operand, false, operand === condition ? "" : "celAnd"),
  );
}

/** Of a chain of one operator. */
function operandsOf(node: Node, op: "celAnd" | "celOr", operands: Node[] = []): Node[] {
  if (node.op === op) return operandsOf(node.right, op, operandsOf(node.left, op, operands));
  operands.push(node);
  return operands;
}

/** Each constant of these is tried in turn, which one rule must not make costly for all. */
const MAX_TRIED = 16;

/** `a == 1 || a == 2` is one test, as `a in [1, 2]` is, and can be indexed. */
function alternatives(terms: readonly RuleTerm<Test>[]): RuleTerm<Test> {
  const tests = terms.filter((term): term is Test => !isJunction(term) && !term.isNegated && !isLong(term));
  const [first] = tests;
  const isOneTest =
    tests.length === terms.length &&
    (first.relation < Relation.Contains || tests.length <= MAX_TRIED) &&
    tests.every(
      (test) => test.subject === first.subject && test.relation === first.relation && test.wording === first.wording,
    );
  return isOneTest ? { ...first, constants: tests.flatMap((test) => test.constants) } : { isOr: true, terms };
}

/** A test whose subject is still an expression. For `Form.Each` that is its loop, with the value in place of its test. */
interface TestDraft extends Omit<Test, "subject"> {
  readonly form: Form;
  readonly node: Node;
}

const NO_ROUTINES = [] as const;
const ONLY_TRUE = [true] as const;

/** For the constant on the right, and on the left. */
const ORDERINGS: Partial<Record<string, readonly [Relation, Relation]>> = {
  less: [Relation.Less, Relation.Greater],
  lessOrEqual: [Relation.LessOrEqual, Relation.GreaterOrEqual],
  greater: [Relation.Greater, Relation.Less],
  greaterOrEqual: [Relation.GreaterOrEqual, Relation.LessOrEqual],
};

const SEARCHES: Partial<Record<string, Relation>> = {
  celStartsWith: Relation.Prefix,
  celEndsWith: Relation.Suffix,
  celContains: Relation.Contains,
};

function recognize(node: Node): TestDraft | undefined {
  if (node.op === "celOperator") return comparison(node);
  if (node.op === "call") return search(node);
  if (node.op !== "exists" && node.op !== "all") return undefined;
  // `xs.all(x, x != 1)` is `!xs.exists(x, x == 1)`.
  const inner = recognize(node.test);
  if (!inner || inner.isNegated !== (node.op === "all") || inner.form !== Form.Value) return undefined;
  return { ...inner, form: Form.Each, node: { ...node, test: inner.node } };
}

const MAX_IMPLIED = 2;

/** For a pattern, that the string has the longest of its plain parts. */
function impliedBy({ callee, args: [text, pattern] }: NodeOf<"call">): TestDraft[] {
  if (callee.operation !== "celMatches" || pattern.op !== "constant" || typeof pattern.value !== "string") return [];
  return requiredTexts(pattern.value)
    .sort((one, other) => other.text.length - one.text.length)
    .slice(0, MAX_IMPLIED)
    .map((part) =>
      draft(text, part.isPrefix ? Relation.Prefix : Relation.Contains, [part.text.slice(0, MAX_PART_BYTES)]),
    );
}

const LONG_LIST = 256;

export function isLong({ constants }: Pick<Test, "constants">): boolean {
  return constants.length > LONG_LIST;
}

function draft(
  node: Node,
  relation: Relation,
  constants: readonly Scalar[],
  wording = "",
  form = Form.Value,
): TestDraft {
  return { form, node, relation, constants, isNegated: false, wording };
}

function comparison({ name, args }: NodeOf<"celOperator">): TestDraft | undefined {
  if (name === "in") return membership(args[0], args[1]);
  if (args.length !== 2) return undefined;
  const side = scalarOf(args[1]) === undefined ? 1 : 0;
  const [node, other] = [args[side], args[1 - side]];
  const constant = scalarOf(other);
  if (constant === undefined) return undefined;
  if (name === "equal") return draft(node, Relation.Equal, [constant]);
  if (name === "notEqual") return { ...draft(node, Relation.Equal, [constant]), isNegated: true };
  const relation = ORDERINGS[name]?.[side];
  if (relation === undefined || typeof constant !== "number") return undefined;
  return draft(node, relation, [constant], `${side} ${other.op === "celLiteral" && other.literal.type}`);
}

function membership(wanted: Node, container: Node): TestDraft | undefined {
  const constants = choicesOf(container);
  if (constants) return draft(wanted, Relation.Equal, constants);
  const constant = scalarOf(wanted);
  return constant === undefined ? undefined : draft(container, Relation.Equal, [constant], "", Form.Members);
}

function search({ callee, args }: NodeOf<"call">): TestDraft | undefined {
  const relation = SEARCHES[callee.operation ?? ""];
  const part = relation === undefined ? undefined : scalarOf(args[1]);
  if (relation === undefined || typeof part !== "string") return undefined;
  return exceedsBytes(part, MAX_PART_BYTES) ? undefined : draft(args[0], relation, [part]);
}

/** Many rules may name one constant of their environment, and each then gets the same list. */
const knownChoices = /* @__PURE__ */ new WeakMap<readonly Value[] | ValueObject, readonly Scalar[] | undefined>();

function choicesOf(node: Node): readonly Scalar[] | undefined {
  if (node.op === "celList") return allDefined(node.items.map(scalarOf));
  if (node.op !== "constant") return undefined;
  const { value } = node;
  if (!isArray(value) && !isObject(value)) return undefined;
  if (!knownChoices.has(value))
    knownChoices.set(value, allDefined((isArray(value) ? value : keysOf(value)).map(asScalar)));
  return knownChoices.get(value);
}

function allDefined(scalars: readonly (Scalar | undefined)[]): readonly Scalar[] | undefined {
  return scalars.every((scalar) => scalar !== undefined) ? scalars : undefined;
}

function scalarOf(node: Node): Scalar | undefined {
  if (node.op === "constant") return asScalar(node.value);
  if (node.op !== "celLiteral") return undefined;
  const { literal } = node;
  if (literal.type === "double") return asDouble(literal.written ?? literal.value);
  return literal.type === "int" ? asDouble(literal.value) : undefined;
}

function asScalar(value: Value): Scalar | undefined {
  if (typeof value === "string") return value.isWellFormed() ? value : undefined;
  if (value === null || typeof value === "boolean") return value;
  return isNumeric(value) ? asDouble(value) : undefined;
}

/** Past the safe integers, an int is compared with a double's binary value, which is not that of its text. */
function asDouble(number: Numeric): number | undefined {
  const isPlain = typeof number === "number" || typeof number === "bigint";
  const double = Number(isPlain ? number : numberText(number));
  const isExact = Math.abs(double) <= Number.MAX_SAFE_INTEGER && (isPlain || compareNumbers(number, double) === 0);
  // Adding zero drops the sign of a zero.
  return isExact ? double + 0 : undefined;
}
