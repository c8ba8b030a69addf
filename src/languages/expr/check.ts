import { TYPE_COPY_STEPS, textSteps } from "../../../assembly/shared/steps.ts";
import { resultType, type Setting } from "../../ir/functions/row.ts";
import type { Budget } from "../../source/budget.ts";
import { type Fault, isError, type Problem } from "../../source/diagnostic.ts";
import { shorten } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import { narrowByTag } from "../../types/narrow.ts";
import * as types from "../../types/type.ts";
import { EMPTY, FAILED, INTEGER, type Type } from "../../types/type.ts";
import { FRESH, type Widener } from "../../types/widening.ts";
import { isNumeric, isZero } from "../../value/number.ts";
import { enumFaults } from "../enum-faults.ts";
import { withStringMeant } from "../faults.ts";
import type { NameUse } from "../name-use.ts";
import { PathCursor, type PathLog, type Place } from "../path-scope.ts";
import { typePlace } from "../type-place.ts";
import { rowOfCall } from "./calls.ts";
import { callFault, elementsOf, keepsWhenTrue, lacksItems, literalFault, refusedArgument } from "./check-call.ts";
import {
  assuming,
  bothFacts,
  eitherFacts,
  equalityFacts,
  extendPath,
  type FactPath,
  type FactSource,
  type Facts,
  NO_FACTS,
  narrow,
  stepKey,
} from "./facts.ts";
import { hyphenatedKeyAround } from "./hyphen.ts";
import {
  areNeverEqual,
  BLOCK_RULE,
  binaryRule,
  CHOICE_RULE,
  lookupRule,
  openResult,
  type TypeRule,
  unaryRule,
} from "./rules.ts";
import type { Expr, ExprOf, ExprSlot } from "./tree.ts";
import * as messages from "./type-messages.ts";
import { isPlainPath } from "./walk.ts";

export interface CheckOptions {
  /** Without one, nothing is known of any root and nothing is refused. */
  readonly scope?: Place;
  /** A process is held to genroc's rules, which allow less in some places and more in others. */
  readonly setting: Setting;
  readonly budget: Budget;
  readonly names?: NameUse[];
  /** Is told the types on either side of each `==` and `!=`. */
  readonly onEquality?: (expr: ExprOf<"binary">, left: Type, right: Type) => void;
  /** What is known before the slot is evaluated. */
  readonly facts?: FactSource;
  /** Given while solving to a fixed point: it makes the containers, and a refusal yields the empty type. */
  readonly widener?: Widener;
}

export interface Checked {
  readonly type: Type;
  readonly faults: readonly Fault[];
  /** What the slot proves as a condition. */
  readonly whenTrue: Facts;
  readonly whenFalse: Facts;
  /** The fields that are read from a value which a schema declares may be an object, and the roots that are not open. */
  readonly declaredReads: ReadonlySet<Expr>;
}

/** The tree is left as it was, so one slot can be checked in many scopes. */
export function checkExpr(tree: ExprSlot, options: CheckOptions): Checked {
  const checker = new Checker(tree.source, options);
  const { type, whenTrue = NO_FACTS, whenFalse = NO_FACTS } = checker.slot(tree, options.facts ?? NO_FACTS);
  return { type, whenTrue, whenFalse, faults: checker.faults, declaredReads: checker.declaredReads };
}

interface Inferred {
  readonly type: Type;
  readonly path?: FactPath;
  /** Where a path of names has led in the scope. */
  readonly cursor?: PathCursor;
  /** For a field or a root: what it is read from. */
  readonly owner?: { readonly type: Type; readonly path: FactPath; readonly key: string };
  readonly whenTrue?: Facts;
  readonly whenFalse?: Facts;
}

interface LambdaParameter {
  readonly name: string | undefined;
  readonly type: Type;
  readonly declaredAt: Span;
}

const CONTEXT: FactPath = { steps: [], key: "" };

type TypedOperand = readonly [Expr, Type];

// Work on a short path or a small union is in step with the slot's length, which has its own limit.
const FREE_SIZE = 16;

class Checker {
  readonly faults: Fault[] = [];
  readonly declaredReads = new Set<Expr>();
  readonly #parameters: LambdaParameter[] = [];
  /** Its faults are passed on after each step. */
  readonly #log: PathLog;
  readonly #context: PathCursor | undefined;

  constructor(
    readonly source: string,
    readonly options: CheckOptions,
  ) {
    this.#log = { syntax: "expr", setting: options.setting, source, faults: [], names: options.names };
    this.#context = options.scope && PathCursor.root(options.scope, this.#log);
  }

  slot(tree: ExprSlot, facts: FactSource): Inferred {
    if (tree.kind === "expression") return this.#infer(tree.expr, facts);
    const blocks = tree.kind === "interpolation" ? tree.parts.filter((part) => typeof part !== "string") : [];
    for (const block of blocks) this.#block(block, facts);
    return { type: blocks.some(({ kind }) => kind === "missing") ? FAILED : types.STRING };
  }

  #block(block: Expr, facts: FactSource): void {
    const before = this.faults.length;
    this.#apply(BLOCK_RULE, block.span, [[block, this.#infer(block, facts).type]]);
    const fault = this.faults[before];
    if (fault?.code !== "unknown_reference" || !isPlainPath(block)) return;
    this.faults[before] = { ...fault, help: `${fault.help}; ${messages.literalBlockHelp(this.#text(block))}` };
  }

  #infer(expr: Expr, facts: FactSource): Inferred {
    const { budget, widener } = this.options;
    if (!widener && this.faults.length > budget.limits.diagnostics) return { type: FAILED };
    const inferred = this.#inferPlain(expr, facts);
    const { path, cursor, owner } = inferred;
    const type =
      this.options.setting === "compile" && inferred.type.members[0] === types.UNKNOWN.members[0]
        ? types.OPEN
        : inferred.type;
    this.#spend(type.members.length);
    if (!path) return type === inferred.type ? inferred : { type };
    this.#spend(path.steps.length + textSteps(path.key.length));
    return { type: narrow(type, facts.get(path.key)), path, cursor, owner };
  }

  #inferPlain(expr: Expr, facts: FactSource): Inferred {
    const containers = this.options.widener ?? FRESH;
    switch (expr.kind) {
      case "literal":
        return { type: types.scalarType(expr.type) };
      case "name":
        return this.#name(expr, facts);
      case "field":
      case "element":
      case "lookup":
        return this.#access(expr, facts);
      case "unary":
        return this.#unary(expr, facts);
      case "binary":
        return this.#binary(expr, facts);
      case "conditional":
        return { type: this.#conditional(expr, facts) };
      case "array": {
        const items = expr.items.map((item) => this.#infer(item, facts).type);
        return { type: items.length === 0 ? types.EMPTY_ARRAY : containers.array(expr, types.unionOf(items)) };
      }
      case "object": {
        const entries = expr.entries.map(([key, member]) => [key, this.#infer(member, facts).type] as const);
        return { type: containers.object(expr, entries) };
      }
      case "call":
        return this.#testingCall(expr, facts);
      case "lambda":
        return { type: FAILED };
      case "missing":
        return this.#missing(expr, facts);
    }
  }

  #missing({ parts, fieldOf, at }: ExprOf<"missing">, facts: FactSource): Inferred {
    for (const part of parts) this.#infer(part, facts);
    if (fieldOf) this.#cursorAt(fieldOf, this.#infer(fieldOf, facts)).missingField(at);
    else if (parts.length === 0)
      this.#log.names?.push({ kind: "operand", span: at, type: this.#context?.type ?? FAILED });
    return { type: FAILED };
  }

  #name(expr: ExprOf<"name">, facts: FactSource): Inferred {
    const { name, span } = expr;
    const parameter = this.#parameters.findLastIndex((candidate) => candidate.name === name);
    if (parameter >= 0) {
      return { type: this.#noted(this.#parameters[parameter], span), path: extendPath(undefined, { parameter }) };
    }
    if (!this.#context) return { type: FAILED };
    const context = this.#context.narrowed(narrow(this.#context.type, facts.get(CONTEXT.key)));
    const root = this.#arrive(context.field(name, span), extendPath(undefined, name));
    const isDeclared =
      !types.isUnknown(root.type) || types.objectsOf(context.type).some(({ fields }) => fields.get(name));
    if (isDeclared) this.declaredReads.add(expr);
    return { ...root, owner: { type: context.type, path: CONTEXT, key: name } };
  }

  #noted({ name, type, declaredAt }: LambdaParameter, span: Span, visibleIn?: Span): Type {
    if (name !== undefined) this.#log.names?.push({ kind: "variable", name, span, type, declaredAt, visibleIn });
    return type;
  }

  #cursorAt(expr: Expr, { type, cursor }: Inferred): PathCursor {
    return cursor?.narrowed(type) ?? PathCursor.root(typePlace(type, this.options.budget), this.#log, this.#text(expr));
  }

  /** Takes the result of a step, and reports what the step found. */
  #arrive(cursor: PathCursor, path: FactPath | undefined): Inferred {
    const { faults } = this.#log;
    let refused = FAILED;
    for (const fault of faults.splice(0)) refused = this.#refuse(fault, fault.span);
    return cursor.place ? { type: cursor.type, path, cursor } : { type: refused, path };
  }

  #access(expr: ExprOf<"field" | "element" | "lookup">, facts: FactSource): Inferred {
    const parent = this.#infer(expr.object, facts);
    // Each member of a union is read, and the results are joined again.
    this.#spend(4 * parent.type.members.length);
    const key = expr.kind === "lookup" ? this.#infer(expr.key, facts) : undefined;
    const step =
      expr.kind === "field" ? expr.key : expr.kind === "element" ? expr.index : key?.path && { computed: key.path.key };
    const path = parent.path && step !== undefined ? extendPath(parent.path, step) : undefined;
    const fromEnd = expr.kind === "lookup" && this.options.setting === "compile" && negatedLiteral(expr.key);
    if (fromEnd) {
      this.#report(messages.negativeIndex(this.#text(expr.object), this.#text(fromEnd)), expr.at);
      return { type: FAILED };
    }
    if (types.isFailed(parent.type)) return { type: FAILED };
    if (expr.kind === "field") {
      if (this.options.scope && types.hasKind(parent.type, "object")) this.declaredReads.add(expr);
      const isQuoted = expr.at.end < expr.span.end;
      const field = this.#arrive(this.#cursorAt(expr.object, parent).field(expr.key, expr.at, isQuoted), path);
      return { ...field, owner: parent.path && { type: parent.type, path: parent.path, key: expr.key } };
    }
    // Whatever is read from null is null, and a type with no values has nothing to refuse.
    if (types.isOnly(parent.type, "null")) return { type: parent.type, path };
    const isOpen =
      this.options.setting === "compile" && (types.isOpen(parent.type) || parent.type.members.some(types.isKeyless));
    if (isOpen) return { type: types.OPEN, path };
    if (expr.kind === "lookup") return { type: this.#lookup(expr, parent.type, key?.type ?? FAILED), path };
    return { type: this.#element(expr, parent.type), path };
  }

  #element(expr: ExprOf<"element">, parent: Type): Type {
    const element = types.elementType(parent, expr.index);
    if (!element) return this.#refuse(messages.notIndexable(this.#text(expr.object), parent), expr.at);
    return this.options.setting === "compile" && types.hasElementAt(parent, expr.index)
      ? element
      : types.orNull(element);
  }

  #lookup(expr: ExprOf<"lookup">, parent: Type, key: Type): Type {
    const container = types.withoutNull(parent);
    const isArray = types.isOnly(container, "array");
    // All the values of a closed object are known, so it can serve as a table, as a constant does.
    const isTable = (member: types.Member): boolean =>
      types.isMap(member) || (this.options.setting === "compile" && member.kind === "object" && member.closed === true);
    if (!isArray && !container.members.every(isTable)) {
      return this.#refuse(messages.noComputedKey(this.#text(expr.object), parent), expr.at);
    }
    const value = types.orNull((isArray ? types.elementType(container) : types.valueType(container)) ?? EMPTY);
    return this.#apply(lookupRule(isArray, value), expr.at, [[expr.key, key]]);
  }

  #unary({ operator, operand, at }: ExprOf<"unary">, facts: FactSource): Inferred {
    const { type: given, whenTrue, whenFalse } = this.#infer(operand, facts);
    const type = this.#operate(unaryRule(operator), at, [[operand, given]]);
    return operator === "!" ? { type, whenTrue: whenFalse, whenFalse: whenTrue } : { type };
  }

  #binary(expr: ExprOf<"binary">, facts: FactSource): Inferred {
    const { operator } = expr;
    const left = this.#infer(expr.left, facts);
    const known = (operator === "&&" && left.whenTrue) || (operator === "||" && left.whenFalse) || NO_FACTS;
    const right = this.#infer(expr.right, assuming(facts, known));
    if (operator === "??") {
      return {
        type: types.isNullable(left.type) ? types.unionOf([types.withoutNull(left.type), right.type]) : left.type,
      };
    }
    const operands: TypedOperand[] = [
      [expr.left, left.type],
      [expr.right, right.type],
    ];
    const type = this.#operate(binaryRule(operator, this.options.setting), expr.at, operands);
    this.#spend(known.size);
    if (operator === "&&")
      return {
        type,
        whenTrue: bothFacts(known, right.whenTrue ?? NO_FACTS),
        whenFalse: eitherFacts(left.whenFalse, right.whenFalse),
      };
    if (operator === "||")
      return {
        type,
        whenFalse: bothFacts(known, right.whenFalse ?? NO_FACTS),
        whenTrue: eitherFacts(left.whenTrue, right.whenTrue),
      };
    if (operator !== "==" && operator !== "!=") return { type };
    this.options.onEquality?.(expr, left.type, right.type);
    if (this.options.setting === "compile" && !types.isFailed(type) && areNeverEqual(left.type, right.type)) {
      this.#refuse(messages.neverEqual(operator, left.type, right.type), expr.at);
    }
    for (const [side, [{ kind, span }]] of this.#log.names ? operands.entries() : []) {
      if (kind === "literal" || kind === "missing")
        this.#log.names?.push({ kind: "compared", span, type: operands[1 - side][1] });
    }
    const [equal, unequal] = this.#equalityFacts(left, expr.right) ?? this.#equalityFacts(right, expr.left) ?? [];
    return operator === "=="
      ? { type, whenTrue: equal, whenFalse: unequal }
      : { type, whenTrue: unequal, whenFalse: equal };
  }

  /** In `compile`, a test of a discriminating field also selects the members of its object's union. */
  #equalityFacts(subject: Inferred, other: Expr): readonly [Facts, Facts] | undefined {
    const facts = equalityFacts(subject.path, other);
    return facts && this.#withTagFacts(facts, subject, [other]);
  }

  /** Adds what it shows that `subject` is one of `others`, and that it is none, if they are all literals. */
  #withTagFacts(
    facts: readonly [Facts, Facts],
    { type, owner }: Inferred,
    others: readonly Expr[],
  ): readonly [Facts, Facts] {
    const { setting, budget } = this.options;
    if (!owner || setting !== "compile") return facts;
    const literals = others.filter((other) => other.kind === "literal");
    for (const fault of enumFaults(type, literals, budget)) this.#report(withStringMeant(fault), fault.span);
    const values = literals.flatMap(({ value }) => value ?? []);
    if (values.length < others.length) return facts;
    this.#spend(4 * owner.type.members.length * values.length);
    const selecting = (known: Facts, isAmong: boolean): Facts => {
      const is = narrowByTag(owner.type, owner.key, values, isAmong);
      return is === owner.type
        ? known
        : new Map(known).set(owner.path.key, { path: owner.path.steps, is, isSelection: true });
    };
    return [selecting(facts[0], true), selecting(facts[1], false)];
  }

  #conditional({ test, yes, no }: ExprOf<"conditional">, facts: FactSource): Type {
    const { type, whenTrue = NO_FACTS, whenFalse = NO_FACTS } = this.#infer(test, facts);
    this.#apply(CHOICE_RULE, test.span, [[test, type]]);
    return types.unionOf([
      this.#infer(yes, assuming(facts, whenTrue)).type,
      this.#infer(no, assuming(facts, whenFalse)).type,
    ]);
  }

  /** A call is checked without a schema too, as far as the syntax tells its arguments. */
  /** `contains(["a", "b"], tag)` selects members as `tag == "a" || tag == "b"` does. */
  #testingCall(expr: ExprOf<"call">, facts: FactSource): Inferred {
    const inferred: Inferred[] = [];
    const type = this.#call(expr, facts, inferred);
    const [list] = expr.args;
    if (expr.name !== "contains" || list?.kind !== "array" || inferred.length !== 2) return { type };
    const [whenTrue, whenFalse] = this.#withTagFacts([NO_FACTS, NO_FACTS], inferred[1], list.items);
    return { type, whenTrue, whenFalse };
  }

  /** What is found of each argument that is no lambda goes into `inferred`. */
  #call(expr: ExprOf<"call">, facts: FactSource, inferred: Inferred[]): Type {
    const { scope, widener } = this.options;
    const found = rowOfCall(expr);
    const row = found?.allowed.includes(this.options.setting) ? found : undefined;
    const given: Type[] = [];
    let whenKept: Type | undefined;
    this.#log.names?.push({ kind: "function", name: expr.name, span: expr.at });
    for (const argument of expr.args) {
      // In a call that is refused, a later name may be a lambda's parameter whose arrow is missing.
      if (!row && given.length > 0 && argument.kind === "name") continue;
      const lambda = argument.kind === "lambda" ? this.#lambda(argument, expr, given[0], facts) : undefined;
      if (!lambda) inferred.push(this.#infer(argument, facts));
      given.push((lambda ?? inferred[inferred.length - 1]).type);
      whenKept = lambda?.whenKept;
    }
    if (!row) return FAILED;
    // The type of a result may be gathered from every field of an object.
    if (row.parameters[0].takes?.[0] === "object") this.#spend(4 * types.fieldNames(given[0]).length);
    const refused = refusedArgument(row, given, scope !== undefined);
    // While solving, a list keeps one identity, so that a result which holds itself comes to a fixed point.
    if (widener && row.operation === "map") return widener.array(expr, given[1]);
    const textOf = (argument: Expr): string => this.#text(argument);
    const fault = refused
      ? callFault(row, expr, given, refused, textOf, this.options.setting)
      : literalFault(row, expr, this.options.budget);
    if (!fault) return resultType(row, whenKept && keepsWhenTrue(row) ? [types.arrayOf(whenKept)] : given) ?? FAILED;
    this.#report(fault, fault.span);
    return widener ? EMPTY : FAILED;
  }

  /** The type of its result, and that of an element for which it is true. */
  #lambda(
    lambda: ExprOf<"lambda">,
    call: ExprOf<"call">,
    list: Type | undefined,
    facts: FactSource,
  ): { readonly type: Type; readonly whenKept: Type } {
    const [source] = call.args;
    const element =
      list && this.options.setting === "process" && lacksItems(source, list)
        ? this.#refuse(messages.undeclaredElements(this.#text(source), call.name), source.span)
        : elementsOf(list ?? FAILED, this.options.widener ? EMPTY : FAILED);
    const [first, second = first] = lambda.declaredAt;
    const parameters: LambdaParameter[] = [
      { name: lambda.element, type: element, declaredAt: first },
      { name: lambda.index, type: INTEGER, declaredAt: second },
    ];
    for (const parameter of parameters) this.#noted(parameter, parameter.declaredAt, lambda.span);
    this.#parameters.push(...parameters);
    const { type, whenTrue } = this.#infer(lambda.body, facts);
    this.#parameters.length -= 2;
    return { type, whenKept: narrow(element, whenTrue?.get(stepKey({ parameter: this.#parameters.length }))) };
  }

  /** The result of a rule, or one fault: about null if removing null would satisfy the rule. */
  #apply(rule: TypeRule, at: Span, operands: readonly TypedOperand[]): Type {
    const given = operands.map(([, type]) => type);
    const resultOf = (sides: readonly Type[]): Type | undefined =>
      rule.result(...sides) ?? (this.options.setting === "compile" ? openResult(rule, sides) : undefined);
    const type = given.some(types.isFailed) ? FAILED : resultOf(given);
    if (type) return type;
    const nullable = resultOf(given.map(types.withoutNull)) && operands.find(([, one]) => types.isNullable(one));
    if (!nullable) return this.#refuse(messages.wrongOperands(rule, given, this.options.setting), at);
    const [operand, operandType] = nullable;
    return this.#refuse(messages.nullableOperand(rule, this.#text(operand), operandType), operand.span);
  }

  #operate(rule: TypeRule, at: Span, operands: readonly TypedOperand[]): Type {
    const type = this.#apply(rule, at, operands);
    return !this.options.scope && types.isFailed(type) ? (rule.assumed ?? type) : type;
  }

  #refuse(problem: Problem, span: Span): Type {
    const { scope, widener } = this.options;
    if (scope) this.#report(problem, span);
    return widener ? EMPTY : FAILED;
  }

  /** The words of a hyphenated key that is written after a dot are one fault. */
  #report(problem: Problem, span: Span): void {
    // Checking ends past the limit, so only an error may go past it.
    const { diagnostics } = this.options.budget.limits;
    if (this.faults.length > (isError(problem) ? diagnostics : diagnostics - 1)) return;
    const isMiss = problem.code === "unknown_reference" || problem.code === "unresolvable_path";
    const key = isMiss ? hyphenatedKeyAround(this.source, span) : undefined;
    // Two roots with a minus between are a subtraction, unless the context has that very key.
    const isKey = key && (!key.isRoot || types.declaredType(this.#context?.type ?? EMPTY, key.text));
    if (!isKey) this.faults.push({ ...problem, span });
    else if (this.faults.at(-1)?.span.start !== key.start) this.faults.push(messages.hyphenatedKey(problem, key));
  }

  #spend(size: number): void {
    if (size > FREE_SIZE) this.options.budget.spend(TYPE_COPY_STEPS * size);
  }

  #text({ span }: Expr): string {
    return shorten(this.source.slice(span.start, span.end));
  }
}

/** The `1` of `-1`. */
function negatedLiteral(expr: Expr): Expr | undefined {
  const operand = expr.kind === "unary" && expr.operator === "-" ? expr.operand : undefined;
  return operand?.kind === "literal" && isNumeric(operand.value) && !isZero(operand.value) ? operand : undefined;
}
