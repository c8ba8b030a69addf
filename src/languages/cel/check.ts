import type { Budget } from "../../source/budget.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";
import { FAILED, isFailed, type Type } from "../../types/type.ts";
import type { NameUse } from "../name-use.ts";
import { PathCursor, type PathLog, type Place, type Use } from "../path-scope.ts";
import { typePlace } from "../type-place.ts";
import { cureFor, literalFaults, resultOf } from "./check-call.ts";
import { constantFault } from "./check-constants.ts";
import { mixesConstants, quotientFault, traced } from "./check-numbers.ts";
import { staticCost } from "./cost.ts";
import { type CelKind, isFunction } from "./functions.ts";
import { withHyphenHelp } from "./hyphens.ts";
import {
  comparable,
  DYN,
  describe,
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
} from "./known.ts";
import * as messages from "./messages.ts";
import type { Binding, CelTree, MacroTree, TreeOf } from "./tree.ts";

export interface CelCheckOptions {
  readonly scope: Place;
  readonly budget: Budget;
  /** Reports `condition_not_bool` unless the result is known to be a bool. */
  readonly demandBool?: boolean;
  /** Reports `condition_too_costly` when the cost, estimated without data, is over this. */
  readonly maxCost?: number;
  /** Refuses a `/` that would drop a fraction of data. A definition keeps the `/` of its engine. */
  readonly guardsQuotients?: boolean;
  /** With the text of the condition, a misspelt key gets a fix even if it must move into brackets. */
  readonly source?: string;
  readonly names?: NameUse[];
  /** The place of a macro's variable, where paths from it have other rules than those from its list. */
  readonly placeOfVariable?: (type: Type) => Place;
}

export interface CheckedCel {
  readonly type: Type;
  readonly faults: readonly Fault[];
  /** The expressions that may give a number which the schema declares `integer`, and no other number. */
  readonly declaredInts: ReadonlySet<CelTree>;
}

/** Leaves the tree as it is, so one condition can be checked against several scopes. */
export function checkCel(tree: CelTree, options: CelCheckOptions): CheckedCel {
  const checker = new Checker(options);
  const result = checker.value(tree);
  const { declaredInts } = checker;
  const faults = withHyphenHelp(tree, checker.faults);
  if (options.demandBool && !mustBe(result, "bool") && !isFailed(result.type)) {
    faults.push(messages.notBool(tree.span, describe(result), mayBe(result, "bool")));
  }
  if (options.maxCost !== undefined && staticCost(tree) > options.maxCost) {
    faults.push(messages.tooCostly(tree.span, options.maxCost));
  }
  return { type: result.type, faults, declaredInts };
}

const REPORTED: Known = { type: FAILED };

class Checker {
  readonly faults: Fault[] = [];
  readonly declaredInts = new Set<CelTree>();
  readonly #variables = new Map<Binding, Known>();
  readonly #scalars = new Map<CelKind, Known>();
  readonly #context: PathCursor;
  readonly #log: PathLog;
  readonly #budget: Budget;
  readonly #guardsQuotients: boolean;
  readonly #placeOfVariable: CelCheckOptions["placeOfVariable"];

  constructor({ scope, budget, guardsQuotients = false, source = "", names, placeOfVariable }: CelCheckOptions) {
    this.#placeOfVariable = placeOfVariable;
    this.#budget = budget;
    this.#guardsQuotients = guardsQuotients;
    this.#log = { syntax: "cel", source, faults: this.faults, names };
    this.#context = PathCursor.root(scope, this.#log);
  }

  /** Checks an expression whose value is used, so that a path ends there. */
  value(tree: CelTree, use: Use = "value"): Known {
    const reached = this.#visit(tree);
    const isRead = tree.kind === "root" || tree.kind === "select" || tree.kind === "index";
    const known = isRead && reached.cursor ? knownAt(reached.cursor.end(tree.token, use)) : reached;
    if (known.origin === "value" && tree.kind !== "call" && numberKindOf(known) === "int") this.declaredInts.add(tree);
    return known;
  }

  #visit(tree: CelTree): Known {
    if ("optional" in tree && (Array.isArray(tree.optional) ? tree.optional.length > 0 : tree.optional)) {
      this.faults.push(messages.optionalValue(tree.token));
      return REPORTED;
    }
    switch (tree.kind) {
      case "missing":
        return this.#missing(tree);
      case "constant":
        return this.#scalar(tree.value === null ? "null" : typeof tree.value === "string" ? "string" : "bool");
      case "literal":
        return this.#scalar(tree.literal.type);
      case "root":
        return tree.mayBeType ? DYN : knownAt(this.#context.field(tree.name, tree.token));
      case "variable":
        return this.#variable(tree.binding, tree.token, this.#variables.get(tree.binding) ?? DYN);
      case "select":
        return this.#select(tree);
      case "has":
        this.value(tree.path, "presence");
        return this.#scalar("bool");
      case "index":
        return this.#index(tree);
      case "call":
        return this.#call(tree);
      case "list":
        return listOf(this.#oneOf(tree.items));
      case "map":
        return this.#map(tree);
      case "and":
      case "or":
        this.#expect(tree.left, messages.logicRule(tree.kind), "bool");
        this.#expect(tree.right, messages.logicRule(tree.kind), "bool");
        return this.#scalar("bool");
      case "choose":
        this.#expect(tree.test, messages.CHOOSE_RULE, "bool");
        return this.#oneOf([tree.yes, tree.no]);
      default:
        return this.#macro(tree);
    }
  }

  #missing({ parts, fieldOf, token }: TreeOf<"missing">): Known {
    for (const part of parts) this.#visit(part);
    const object = fieldOf && this.#visit(fieldOf);
    if (object) (object.cursor ?? this.#computed(object)).missingField(token);
    else if (parts.length === 0) this.#log.names?.push({ kind: "operand", span: token, type: this.#context.type });
    return REPORTED;
  }

  #variable({ name, span: declaredAt }: Binding, span: Span, known: Known, visibleIn?: Span): Known {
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

  #oneOf(trees: readonly CelTree[]): Known {
    const choices = trees.map((tree) => this.value(tree));
    return oneOf(choices, this.#budget);
  }

  #select(tree: TreeOf<"select">): Known {
    const object = this.#visit(tree.object);
    if (messages.asksForLength(tree.key) && !mayBe(object, "map") && mayBe(object, "list", "string")) {
      this.faults.push(messages.lengthAsField(tree.token, tree.key, describe(object)));
      return REPORTED;
    }
    if (object.cursor) return knownAt(object.cursor.field(tree.key, tree.token, tree.bracketed));
    if (isFailed(object.type)) return REPORTED;
    if (!mayBe(object, "map")) return this.#refuse(tree.token, messages.SELECT_RULE, [object]);
    // An element of `a + b` or of `c ? a : b` lies at no one path, but its fields are declared all the same.
    if (!listsFields(object)) return memberOf(object, tree.key);
    const merged = this.#computed(object);
    return merged.field(tree.key, tree.token, tree.bracketed).place ? memberOf(object, tree.key) : REPORTED;
  }

  #index(tree: TreeOf<"index">): Known {
    const object = this.#visit(tree.object);
    const key = this.value(tree.key);
    if (isFailed(object.type)) return REPORTED;
    const indexesList = mayBe(object, "list") && mayBe(key, "int", "uint", "number");
    const indexesMap = mayBe(object, "map") && comparable(key, keysOf(object));
    if (indexesList || indexesMap) return object.cursor ? knownAt(object.cursor.element(tree.token)) : memberOf(object);
    const cure = mayBe(object, "list") && mayBe(key, "double") ? messages.CURES.index : undefined;
    return this.#refuse(tree.token, messages.INDEX_RULE, [object, key], cure);
  }

  #call(tree: TreeOf<"call">): Known {
    const args = tree.args.map((arg) => this.value(arg));
    if (this.#log.names) noteCall(tree, args, this.#log.names);
    const result = mixesConstants(tree, args) ? undefined : resultOf(tree.name, args, this.#budget);
    if (!result) return this.#refuse(tree.token, messages.callRule(tree.name), args, cureFor(tree.name, args));
    for (const fault of literalFaults(tree, args, this.#budget)) this.faults.push(fault);
    const constant = constantFault(tree, this.#budget);
    if (constant) this.faults.push(constant);
    const quotient = this.#guardsQuotients ? quotientFault(tree, args) : undefined;
    if (quotient) this.faults.push(quotient);
    return quotient || args.some((arg) => isFailed(arg.type)) ? REPORTED : traced(tree, args, result);
  }

  #map({ entries }: TreeOf<"map">): Known {
    const keys = entries.map(([key]) =>
      this.#expect(key, messages.MAP_KEY_RULE, "string", "int", "uint", "number", "bool"),
    );
    return mapWith(oneOf(keys, this.#budget), this.#oneOf(entries.map(([, value]) => value)));
  }

  #macro(tree: MacroTree): Known {
    const rule = messages.macroRule(tree.name);
    const element = this.#elementOf(this.#expect(tree.source, rule, "list", "map"), tree.token);
    const { binding } = tree;
    this.#variables.set(
      binding,
      this.#variable(binding, binding.span, element, { ...tree.span, start: binding.span.end }),
    );
    if (tree.test) this.#expect(tree.test, rule, "bool");
    if (tree.kind !== "collect") return this.#scalar("bool");
    return listOf(tree.transform ? this.value(tree.transform) : element);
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
    return mayBe(known, ...kinds) ? known : this.#refuse(tree.span, rule, [known]);
  }

  #refuse(span: Span, rule: string, found: readonly Known[], cure?: string): Known {
    this.faults.push(messages.mismatch(span, rule, found.map(describe), cure));
    return REPORTED;
  }
}

function noteCall({ name, args, token }: TreeOf<"call">, given: readonly Known[], names: NameUse[]): void {
  if (isFunction(name)) names.push({ kind: "function", name, span: token });
  if (name !== "equal" && name !== "notEqual") return;
  for (const [side, { kind, span }] of args.entries()) {
    if (kind === "constant" || kind === "missing") names.push({ kind: "compared", span, type: given[1 - side].type });
  }
}

function knownAt(cursor: PathCursor): Known {
  return cursor.place ? { ...knownOfType(cursor.place.type), cursor, origin: "value" } : REPORTED;
}
