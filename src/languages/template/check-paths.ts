import type { Setting } from "../../ir/functions/row.ts";
import { ruleOf } from "../../ir/functions/words.ts";
import type { Budget } from "../../source/budget.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { shorten } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import * as types from "../../types/type.ts";
import { FAILED, INTEGER, OPEN, type Type, UNKNOWN } from "../../types/type.ts";
import type { NameUse } from "../name-use.ts";
import { PathCursor, type PathLog, type Place } from "../path-scope.ts";
import { typePlace } from "../type-place.ts";
import { mayBe } from "./check-call.ts";
import { current, type KnownOperand, knownOf, reported, type ValueIdentity } from "./known.ts";
import * as messages from "./messages.ts";
import type { CallOperand, Name, Operand, PathOperand, Template } from "./tree.ts";

export interface PathOptions {
  /** The place of the context. Without one, nothing is known of the data. */
  readonly scope?: Place;
  /** A Loop is held to the paths that CompozyOS can follow: those that start at dot, where dot is itself a path. */
  readonly setting: Setting;
  readonly budget: Budget;
}

/** What `.` stands for at one action. */
export interface Dot {
  readonly known: KnownOperand;
  /** The action that last moved it, if one has. */
  readonly movedBy?: "with" | "range" | "template";
  /** Whether `$` is the context. */
  readonly startsAtContext: boolean;
  /** The paths that the enclosing arms test. */
  readonly guards: readonly string[];
}

/** Follows fields, the keys of `index` and the elements of `range` through a scope. */
export class PathChecker implements PathLog {
  readonly syntax = "template";
  readonly setting: Setting;
  readonly source: string;
  readonly faults: Fault[] = [];
  readonly names: NameUse[] | undefined;
  readonly context: KnownOperand;
  readonly hasScope: boolean;
  readonly isLoop: boolean;
  /** Whether a key that the schema declares, and the data lacks, reads as null. */
  readonly readsNull: boolean;
  /** The fields that read as null if they are absent. */
  readonly optional = new Set<Name>();
  /** For each literal key of `index`, whether it is only ever read from an object or null. */
  readonly isOfObject = new Map<Operand, boolean>();
  readonly #template: Template;
  readonly budget: Budget;
  /** In a Loop, each dot that is not a path is reported once, however many fields are read from it. */
  readonly #reportedDots = new Set<KnownOperand>();

  constructor(template: Template, { scope, setting, budget }: PathOptions, names: NameUse[] | undefined) {
    this.setting = setting;
    this.source = template.source;
    this.names = names;
    this.isLoop = setting === "loop";
    this.readsNull = scope !== undefined && !this.isLoop;
    this.#template = template;
    this.budget = budget;
    this.hasScope = scope !== undefined;
    this.context = scope ? knownOf(types.withoutNull(scope.type), PathCursor.root(scope, this)) : knownOf(OPEN);
  }

  textOf({ start, end }: Span): string {
    return shorten(this.source.slice(start, end));
  }

  path(path: PathOperand, base: KnownOperand, dot: Dot): KnownOperand {
    const { unpaired } = this.#template;
    if (!this.hasScope) return knownOf(OPEN);
    if (path.base.kind === "dot" && path.span.start >= (unpaired?.dotUnknownFrom ?? Infinity)) return this.#nowhere();
    if (this.isLoop && !base.cursor) return this.#refuseInLoop(path, base, dot);
    let known = base;
    for (const [position, field] of path.fields.entries()) {
      const parent = current(known);
      const name = parent.cursor ? "" : this.textOf({ start: path.span.start, end: field.span.start - 1 }) || "dot";
      const before = this.faults.length;
      known = this.#field(parent, name, field, false, dot.guards);
      if (position === 0 && this.faults.length > before && !known.cursor?.place) this.#explainMovedDot(path, dot);
    }
    return known;
  }

  /** `given` holds the container and then the keys. */
  index({ callee, args }: CallOperand, given: readonly KnownOperand[]): KnownOperand {
    let known = given[0];
    for (let position = 1; position < args.length; position++) {
      const [written, key, parent] = [args[position], given[position], current(known)];
      const container = types.withoutNull(parent.type);
      const isKey = mayBe(container, ["object"]) && mayBe(key.type, ["string"]);
      const isPosition = mayBe(container, ["array"]) && mayBe(key.type, ["integer"]);
      if (!isKey && !isPosition) {
        this.faults.push(messages.wrongTypes(written.span, ruleOf(callee), [parent.type, key.type]));
        return reported();
      }
      const name = position === 1 ? this.textOf(args[0].span) : "this value";
      const literal = written.kind === "literal" ? written.value : undefined;
      if (typeof literal === "string") {
        const isObject = parent.identity === this.context.identity || types.isOnly(container, "object");
        this.isOfObject.set(written, isObject && (this.isOfObject.get(written) ?? true));
      }
      if (types.isEmpty(container)) known = knownOf(parent.type);
      else if (!this.hasScope) known = knownOf(OPEN);
      else if (typeof literal === "string")
        known = this.#field(parent, name, { name: literal, span: written.span }, true);
      else {
        const { type, cursor } = this.element(parent, written.span, name);
        const mayBeAbsent = isKey || types.isNullable(parent.type);
        known = this.#member(parent, literal ?? key.identity, mayBeAbsent ? types.orNull(type) : type, cursor);
      }
    }
    return known;
  }

  /** Any one member of a container, or one of the numbers below a count. */
  element(source: KnownOperand, span: Span, name = this.textOf(span)): KnownOperand {
    const { type, cursor } = source;
    const isCount = types.hasKind(type, "integer", "number") && !types.hasKind(type, "array", "object");
    if (this.isLoop ? !cursor : !this.hasScope) return knownOf(isCount ? INTEGER : this.isLoop ? UNKNOWN : OPEN);
    const member = isCount
      ? this.#cursorAt(INTEGER, `${cursor?.path ?? name}[*]`)
      : this.#cursorOf(source, name).element(span);
    const mayBeCount = !isCount && types.hasKind(type, "integer", "number") && this.readsNull;
    return knownOf(mayBeCount ? types.unionOf([member.type, INTEGER]) : member.type, member);
  }

  /** For a value whose fault has been reported, and whose fields then pass. */
  #nowhere(): KnownOperand {
    return knownOf(FAILED, this.#cursorAt(FAILED, "this value"));
  }

  #field(
    parent: KnownOperand,
    parentName: string,
    field: Name,
    indexed: boolean,
    guards?: readonly string[],
  ): KnownOperand {
    const { name, span } = field;
    // Nothing has the empty type, so this is never evaluated.
    if (types.isEmpty(parent.type)) return parent;
    const from = this.#cursorOf(parent, parentName);
    const cursor = name === "" && !indexed ? from.missingField(span) : from.field(name, span, indexed, guards);
    if (!this.readsNull || !cursor.place) return knownOf(cursor.type, cursor);
    const isOptional = indexed || types.objectsOf(parent.type).some(({ fields }) => fields.get(name));
    const type = (isOptional && types.fieldType(parent.type, name)) || cursor.type;
    if (isOptional && (types.isNullable(type) || types.isUnknown(type))) this.optional.add(field);
    return this.#member(parent, name, type, cursor);
  }

  #member(parent: KnownOperand, key: unknown, type: Type, cursor: PathCursor | undefined): KnownOperand {
    const identity: ValueIdentity = parent.identity.member(key);
    return current({ type, identity, cursor, parent, key: typeof key === "string" ? key : undefined });
  }

  #cursorOf({ type, cursor }: KnownOperand, name: string): PathCursor {
    return cursor ? (this.isLoop ? cursor : cursor.narrowed(type)) : this.#cursorAt(type, name);
  }

  #cursorAt(type: Type, name: string): PathCursor {
    return PathCursor.root(typePlace(type, this.budget, this.isLoop ? "refused" : "open"), this, name);
  }

  /** Amends the fault of a field that dot lacks and the context has. */
  #explainMovedDot({ base, fields, span }: PathOperand, { movedBy, startsAtContext }: Dot): void {
    const [{ name }] = fields;
    if (base.kind !== "dot" || !movedBy || !types.objectsOf(this.context.type).some((root) => root.fields.get(name)))
      return;
    const fault = this.faults.pop();
    // A block with no end has moved dot further than its author meant, which has been reported.
    if (!fault || this.#template.unpaired) return;
    const way = this.isLoop ? "loop" : startsAtContext ? "start" : "argument";
    this.faults.push(messages.withMovedDot(fault, movedBy, span, this.textOf(span), way));
  }

  #refuseInLoop({ base, fields, span }: PathOperand, known: KnownOperand, { movedBy }: Dot): KnownOperand {
    if (types.isFailed(known.type) && base.kind !== "variable") return this.#nowhere();
    if (base.kind === "variable") this.faults.push(messages.fieldOnVariable(span, base.binding.name));
    else if (base.kind !== "dot") this.faults.push(messages.fieldOnResult(fields[0].span));
    else if (!this.#reportedDots.has(known)) {
      this.#reportedDots.add(known);
      this.faults.push(messages.fieldOfComputedDot(fields[0].span, movedBy ?? "with"));
    }
    return this.#nowhere();
  }
}
