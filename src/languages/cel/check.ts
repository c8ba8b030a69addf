import type { CelKind } from "../../ir/functions/cel-rows.ts";
import type { Setting } from "../../ir/functions/row.ts";
import type { Budget } from "../../source/budget.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";
import { summary } from "../../types/summary.ts";
import { arraysOf, elementType, FAILED, hasKind, isFailed, type Type } from "../../types/type.ts";
import type { NameUse } from "../name-use.ts";
import { PathCursor, type PathLog, type Place, type Use } from "../path-scope.ts";
import { typePlace } from "../type-place.ts";
import { constantFault } from "./check-constants.ts";
import { functionResult, hasRule, unfitArgument } from "./check-functions.ts";
import { mixesConstants, quotientFault, traced } from "./check-numbers.ts";
import { literalFaults, operatorHelp, operatorResult } from "./check-operators.ts";
import { staticCost } from "./cost.ts";
import { withHyphenHelp } from "./hyphens.ts";
import {
  comparable,
  DYN,
  describe,
  innerOf,
  type Known,
  keysOf,
  knownOfKinds,
  knownOfType,
  listOf,
  listsFields,
  mapWith,
  mayBe,
  memberOf,
  mustBe,
  numberKindOf,
  oneOf,
  optionalOf,
} from "./known.ts";
import * as messages from "./messages.ts";
import { NullGuards } from "./null-guards.ts";
import { testedPathOf } from "./null-tests.ts";
import type { CelTree, MacroTree, MacroVariable, TreeOf } from "./tree.ts";

export interface CelCheckOptions {
  readonly scope: Place;
  readonly budget: Budget;
  /** Reports `condition_not_bool` unless the result is known to be a bool. */
  readonly demandBool?: boolean;
  /** Reports it only for a result that can never be a bool. */
  readonly isCondition?: boolean;
  /** Reports `condition_too_costly` when the cost, estimated without data, is over this. */
  readonly maxCost?: number;
  /** A Loop if left out. `compile` refuses a `/` that would drop a fraction of data, and its help may offer extensions. */
  readonly setting?: Setting;
  /** Reports `null_unguarded`. */
  readonly warnsOfNull?: boolean;
  /** With the text of the condition, a misspelt key gets a fix even if it must move into brackets. */
  readonly source: string;
  readonly names?: NameUse[];
  /** The place of a macro's variable, where paths from it have other rules than those from its list. */
  readonly placeOfVariable?: (type: Type) => Place;
}

export interface CheckedCel {
  readonly type: Type;
  readonly faults: readonly Fault[];
  readonly setting: Setting;
  /** The expressions that count as ints but may give an exact number, as a field that is declared `integer` does. */
  readonly declaredInts: ReadonlySet<CelTree>;
}

/** Leaves the tree as it is, so one condition can be checked against several scopes. */
export function checkCel(tree: CelTree, options: CelCheckOptions): CheckedCel {
  const checker = new CelChecker(options);
  const result = checker.value(tree);
  const { declaredInts } = checker;
  const faults = withHyphenHelp(tree, checker.faults);
  const isRefused = options.demandBool ? !mustBe(result, "bool") : options.isCondition && !mayBe(result, "bool");
  if (isRefused && !isFailed(result.type)) {
    faults.push(messages.notBool(tree.span, describe(result), mayBe(result, "bool")));
  }
  if (options.maxCost !== undefined && staticCost(tree) > options.maxCost) {
    faults.push(messages.tooCostly(tree.span, options.maxCost));
  }
  return { type: result.type, faults, setting: checker.setting, declaredInts };
}

const REPORTED: Known = { type: FAILED };

class CelChecker {
  readonly faults: Fault[] = [];
  readonly setting: Setting;
  readonly declaredInts = new Set<CelTree>();
  readonly #variables = new Map<MacroVariable, Known>();
  readonly #scalars = new Map<CelKind, Known>();
  readonly #context: PathCursor;
  readonly #log: PathLog;
  readonly #budget: Budget;
  readonly #placeOfVariable: CelCheckOptions["placeOfVariable"];
  readonly #nulls: NullGuards;

  constructor({
    scope,
    budget,
    setting = "loop",
    warnsOfNull = false,
    source,
    names,
    placeOfVariable,
  }: CelCheckOptions) {
    this.#placeOfVariable = placeOfVariable;
    this.setting = setting;
    this.#budget = budget;
    this.#log = { syntax: "cel", setting, source, faults: this.faults, names };
    this.#nulls = new NullGuards(budget, warnsOfNull ? this.#log : undefined);
    this.#context = PathCursor.root(scope, this.#log);
  }

  /** Checks an expression whose value is used, so that a path ends there. */
  value(tree: CelTree, use: Use = "value"): Known {
    const reached = this.#visit(tree);
    const isRead = tree.kind === "root" || tree.kind === "select" || tree.kind === "index";
    const known = isRead && reached.cursor ? knownAt(reached.cursor.end(tree.token, use)) : reached;
    const makesInt = tree.kind === "literal" || (tree.kind === "call" && !(tree.callee && hasRule(tree.callee)));
    if (!makesInt && numberKindOf(known) === "int") this.declaredInts.add(tree);
    return this.#nulls.narrowed(tree, known);
  }

  #visit(tree: CelTree): Known {
    switch (tree.kind) {
      case "missing":
        return this.#missing(tree);
      case "constant":
        return this.#scalar(tree.value === null ? "null" : typeof tree.value === "string" ? "string" : "bool");
      case "literal":
        return this.#scalar(tree.literal.type);
      case "root":
        return tree.mayBeType ? DYN : knownAt(this.#selected(undefined, this.#context).field(tree.name, tree.token));
      case "variable":
        return this.#variable(tree.binding, tree.token, this.#variables.get(tree.binding) ?? DYN);
      case "select":
      case "index":
        return this.#step(tree, false);
      case "has":
        return this.#has(tree);
      case "call":
        return this.#call(tree);
      case "bind":
        return this.#bind(tree);
      case "list":
        return listOf(this.#members(tree.items, tree.optional));
      case "map":
        return this.#map(tree);
      case "and":
      case "or":
        this.#expect(tree.left, messages.logicRule(tree.kind), "bool");
        this.#nulls.given(tree.left, tree.kind === "and", () =>
          this.#expect(tree.right, messages.logicRule(tree.kind), "bool"),
        );
        return this.#scalar("bool");
      case "choose": {
        this.#expect(tree.test, messages.CHOOSE_RULE, "bool");
        const yes = this.#nulls.given(tree.test, true, () => this.value(tree.yes));
        return oneOf([yes, this.#nulls.given(tree.test, false, () => this.value(tree.no))], this.#budget);
      }
      default:
        return this.#macro(tree);
    }
  }

  /** Without a tree, the object is the context. A Loop's engine selects no members. */
  #selected(object: CelTree | undefined, cursor: PathCursor): PathCursor {
    if (this.setting !== "compile" || cursor.type.members.length < 2) return cursor;
    return this.#nulls.selected(object ? testedPathOf(object) : [], cursor);
  }

  /** An element of a tuple has its own type. */
  #elementAt({ key, token }: TreeOf<"index">, list: PathCursor): PathCursor {
    const element = list.element(token);
    const index = key.kind === "literal" && key.literal.type === "int" ? Number(key.literal.value) : -1;
    const isTuple =
      this.setting === "compile" &&
      index >= 0 &&
      arraysOf(list.type).some(({ prefix }) => prefix) &&
      !hasKind(list.type, "object");
    return isTuple ? element.narrowed(elementType(list.type, index) ?? element.type) : element;
  }

  #missing({ parts, fieldOf, token }: TreeOf<"missing">): Known {
    for (const part of parts) this.#visit(part);
    const object = fieldOf && this.#visit(fieldOf);
    if (object) (object.cursor ?? this.#computed(object)).missingField(token);
    else if (parts.length === 0) this.#log.names?.push({ kind: "operand", span: token, type: this.#context.type });
    return REPORTED;
  }

  #variable({ name, span: declaredAt }: MacroVariable, span: Span, known: Known, visibleIn?: Span): Known {
    this.#log.names?.push({ kind: "variable", name, span, type: known.type, declaredAt, visibleIn });
    return known;
  }

  #computed({ type }: Known): PathCursor {
    return PathCursor.root(typePlace(type, this.#budget), this.#log, "this value");
  }

  /** One object for each kind, so that a long list of literals has nothing to merge. */
  #scalar(kind: CelKind): Known {
    const known = this.#scalars.get(kind) ?? knownOfKinds([kind]);
    this.#scalars.set(kind, known);
    return known;
  }

  #members(trees: readonly CelTree[], optional: readonly number[]): Known {
    const marked = new Set(optional);
    const members = trees.map((tree, position) => {
      if (!marked.has(position)) return this.value(tree);
      const known = this.value(tree);
      if (mayBe(known, "optional")) return innerOf(known);
      return this.#refuse(tree.span, messages.OPTIONAL_ENTRY_RULE, [known], messages.OPTIONAL_ENTRY_HELP);
    });
    return oneOf(members, this.#budget);
  }

  #has({ path }: TreeOf<"has">): Known {
    const reached = path.kind === "root" ? this.#visit(path) : this.#step(path, true);
    reached.cursor?.end(path.token, "presence");
    return this.#scalar("bool");
  }

  /** With `isTested`, the step is the last of a `has()`, which takes any value before it. */
  #step(tree: TreeOf<"select" | "index">, isTested: boolean): Known {
    const parent = this.#nulls.narrowed(tree.object, this.#visit(tree.object));
    const isOptional = tree.optional || mustBe(parent, "optional");
    let object = parent;
    while (mustBe(object, "optional")) object = innerOf(object);
    // Whether the step is an optional one is then known only when it runs.
    if (object.kinds?.includes("optional")) object = DYN;
    if (!isOptional && !isTested) this.#nulls.warn(tree.object, object);
    const isLenient = isOptional || isTested;
    const member =
      tree.kind === "select" ? this.#select(tree, object, isLenient) : this.#index(tree, object, isLenient);
    return isOptional && !isFailed(member.type) ? optionalOf(member) : member;
  }

  #select(tree: TreeOf<"select">, object: Known, isLenient: boolean): Known {
    if (messages.asksForLength(tree.key) && !mayBe(object, "map") && mayBe(object, "list", "string")) {
      const parent = object.cursor?.path ?? messages.excerpt(this.#log.source, tree.object.span);
      const what = object.cursor ? summary(object.type) : `a ${describe(object)}`;
      this.faults.push(messages.lengthAsField(tree.token, parent, what, tree.key));
      return REPORTED;
    }
    if (object.cursor)
      return knownAt(this.#selected(tree.object, object.cursor).field(tree.key, tree.token, tree.bracketed));
    if (isFailed(object.type)) return REPORTED;
    if (!mayBe(object, "map")) return isLenient ? DYN : this.#refuse(tree.token, messages.SELECT_RULE, [object]);
    // An element of `a + b` or of `c ? a : b` lies at no one path, but its fields are declared all the same.
    if (!listsFields(object)) return memberOf(object, tree.key);
    const merged = this.#computed(object);
    return merged.field(tree.key, tree.token, tree.bracketed).place ? memberOf(object, tree.key) : REPORTED;
  }

  #index(tree: TreeOf<"index">, object: Known, isLenient: boolean): Known {
    const key = this.value(tree.key);
    if (isFailed(object.type)) return REPORTED;
    this.#nulls.warn(tree.key, key);
    const indexesList = mayBe(object, "list") && mayBe(key, "int", "uint", "number");
    const indexesMap = mayBe(object, "map") && comparable(key, keysOf(object));
    if (indexesList || indexesMap)
      return object.cursor ? knownAt(this.#elementAt(tree, object.cursor)) : memberOf(object);
    if (isLenient && !mayBe(object, "list", "map")) return DYN;
    const help = mayBe(object, "list") && mayBe(key, "double") ? messages.HELP.index : undefined;
    return this.#refuse(tree.token, messages.INDEX_RULE, [object, key], help);
  }

  #call(tree: TreeOf<"call">): Known {
    const { name, callee } = tree;
    const args = tree.args.map((arg) => this.value(arg));
    if (this.#log.names) noteCall(tree, args, this.#log.names);
    const unfit = callee && unfitArgument(callee, tree.args, args);
    if (unfit) return this.#refuse(tree.token, messages.callRule(tree), [unfit], callee.help);
    const result = callee ? functionResult(callee, args, this.#budget) : operatorResult(name, args, this.#budget);
    if (!result || mixesConstants(tree, args))
      return this.#refuse(tree.token, messages.callRule(tree), args, operatorHelp(name, args));
    this.#nulls.warnOfArguments(tree, args);
    for (const fault of literalFaults(tree, args, this.#budget)) this.faults.push(fault);
    const constant = callee && constantFault(tree, this.#budget);
    if (constant) this.faults.push(constant);
    const quotient = this.setting === "compile" ? quotientFault(tree, args) : undefined;
    if (quotient) this.faults.push(quotient);
    if (quotient || args.some((arg) => isFailed(arg.type))) return REPORTED;
    return callee && hasRule(callee) ? result : traced(tree, args, result);
  }

  #bind(tree: TreeOf<"bind">): Known {
    const { callee } = tree;
    if (callee.name === "cel.bind") {
      this.#declare(tree.binding, this.value(tree.value), { ...tree.span, start: tree.value.span.end });
      return this.value(tree.body);
    }
    const rule = messages.callRule({ name: callee.name, callee });
    const optional = this.#expect(tree.value, rule, "optional");
    this.#declare(tree.binding, isFailed(optional.type) ? REPORTED : innerOf(optional), {
      ...tree.span,
      start: tree.binding.span.end,
    });
    const body = callee.name === "optMap" ? this.value(tree.body) : this.#expect(tree.body, rule, "optional");
    if (isFailed(body.type)) return REPORTED;
    return callee.name === "optMap" ? optionalOf(body) : mustBe(body, "optional") ? body : DYN;
  }

  #declare(binding: MacroVariable, known: Known, visibleIn: Span): void {
    this.#nulls.declare(binding, known);
    this.#variables.set(binding, this.#variable(binding, binding.span, known, visibleIn));
  }

  #map({ entries, optional }: TreeOf<"map">): Known {
    const keys = entries.map(([key]) =>
      this.#expect(key, messages.MAP_KEY_RULE, "string", "int", "uint", "number", "bool"),
    );
    return mapWith(
      oneOf(keys, this.#budget),
      this.#members(
        entries.map(([, value]) => value),
        optional,
      ),
    );
  }

  #macro(tree: MacroTree): Known {
    const { binding, test } = tree;
    const rule = messages.macroRule(tree.name);
    const element = this.#elementOf(this.#expect(tree.source, rule, "list", "map"), tree.token);
    this.#declare(binding, element, { ...tree.span, start: binding.span.end });
    if (test) this.#expect(test, rule, "bool");
    if (tree.kind !== "collect") return this.#scalar("bool");
    const { transform } = tree;
    if (transform)
      return listOf(test ? this.#nulls.given(test, true, () => this.value(transform)) : this.value(transform));
    return listOf(test ? this.#nulls.filtered(element, { test, binding }) : element);
  }

  /** What a macro's variable holds: a list's element, or a map's key. */
  #elementOf(source: Known, span: Span): Known {
    if (isFailed(source.type)) return REPORTED;
    if (!mayBe(source, "list")) return keysOf(source);
    if (source.kinds?.includes("map")) return DYN;
    const element = source.cursor?.element(span);
    if (!element) return memberOf(source);
    return knownAt(this.#placeOfVariable ? element.withPlace(this.#placeOfVariable) : element);
  }

  #expect(tree: CelTree, rule: string, ...kinds: readonly CelKind[]): Known {
    const known = this.value(tree);
    if (!mayBe(known, ...kinds)) return this.#refuse(tree.span, rule, [known]);
    this.#nulls.warn(tree, known);
    return known;
  }

  #refuse(span: Span, rule: string, found: readonly Known[], help?: string): Known {
    const isWrapped = found.some((known) => mustBe(known, "optional"));
    this.faults.push(messages.mismatch(span, rule, found.map(describe), isWrapped ? messages.HELP.optional : help));
    return REPORTED;
  }
}

function noteCall({ name, callee, args, token }: TreeOf<"call">, given: readonly Known[], names: NameUse[]): void {
  if (callee) names.push({ kind: "function", name, span: token });
  if (name !== "equal" && name !== "notEqual") return;
  for (const [side, { kind, span }] of args.entries()) {
    if (kind === "constant" || kind === "missing") names.push({ kind: "compared", span, type: given[1 - side].type });
  }
}

function knownAt(cursor: PathCursor): Known {
  if (!cursor.place) return REPORTED;
  const { type, kinds } = knownOfType(cursor.place.type);
  return { type, kinds, cursor, origin: "value" };
}
