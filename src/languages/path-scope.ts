// How all three checkers learn what a path holds. A scope is the `Place` of the context: a checker walks from it one
// step at a time, so a step that `with`, `range` or a macro shares among many reads is taken only once.

import type { Setting } from "../ir/functions/row.ts";
import { type Fault, type Fix, isError, type Problem } from "../source/diagnostic.ts";
import { quote, shorten } from "../source/names.ts";
import { appendKey } from "../source/path.ts";
import type { Span } from "../source/span.ts";
import { declarationsOf, FAILED, type Type } from "../types/type.ts";
import type { KeyUse, NameUse } from "./name-use.ts";

/** Something that a path can lead to. */
export interface Place {
  readonly type: Type;
  field(key: string, access: Access): Reached;
  /** Any one member: of a list by `range`, an index or a macro, or of an object by `range` or a computed key. */
  element(access: Access): Reached;
  /** What is wrong with a path that ends here. The subject of `with`, `if` or `range` ends a path too. */
  whole?(use: Use): Problem | undefined;
  /** The same place, where a test has shown its value to be of a narrower type. */
  narrowed?(type: Type): Place;
}

/** A warning comes with a place. An error comes without one, and nothing more is reported about that path. */
export interface Reached {
  readonly place?: Place;
  readonly problem?: Problem;
  /** Problems after which the path goes on: warnings, and errors that only fail lint. */
  readonly warnings?: readonly Problem[];
}

export type PathSyntax = "expr" | "template" | "cel";

export interface Access {
  /** The absolute path of the place that is asked, such as `nodes.scan.output.files[*]`; empty for the context. */
  readonly parent: string;
  /** Whether the key was written as a string: `a['b']`, `index .a "b"`. */
  readonly indexed: boolean;
  /** `syntax` and `setting` decide what a help line suggests. */
  readonly syntax?: PathSyntax;
  readonly setting?: Setting;
  /** The absolute paths that the enclosing `if` and `with` arms of a template test. They are not the guards of a schema. */
  readonly guards?: readonly string[];
}

/** `presence` is the argument of `has()`, whose value is not read. */
export type Use = "value" | "presence";

/** Where the paths of one slot report what they find. */
export interface PathLog {
  readonly syntax: PathSyntax;
  readonly setting?: Setting;
  readonly source: string;
  readonly faults: Fault[];
  readonly names?: NameUse[];
}

const PLAIN_NAME = /^[A-Za-z_]\w*$/;

/** A path that has been followed so far. Each step reports at its own span. */
export class PathCursor {
  /** Absent once a step has failed. */
  readonly place: Place | undefined;
  readonly #log: PathLog;
  readonly #parent: PathCursor | undefined;
  /** A key, or null for any element. Without a parent it is what messages call the start of the path. */
  readonly #step: string | null;
  #path: string | undefined;

  private constructor(log: PathLog, place: Place | undefined, parent: PathCursor | undefined, step: string | null) {
    this.#log = log;
    this.place = place;
    this.#parent = parent;
    this.#step = step;
  }

  /** The context, or with a `name`, a computed value that messages call by it. */
  static root(scope: Place, log: PathLog, name = ""): PathCursor {
    return new PathCursor(log, scope, undefined, name);
  }

  get type(): Type {
    return this.place?.type ?? FAILED;
  }

  /** It is spelt only when asked for, which most paths never are. */
  get path(): string {
    const step = this.#step;
    if (!this.#parent) return step ?? "";
    this.#path ??= step === null ? `${this.#parent.path}[*]` : appendKey(this.#parent.path, shorten(step));
    return this.#path;
  }

  field(key: string, span: Span, indexed = false, guards?: readonly string[]): PathCursor {
    const reached = this.place?.field(key, new StepAccess(this, this.#log, indexed, guards)) ?? {};
    const meant = reached.problem?.meant;
    const fix = meant === undefined ? undefined : this.#respelling(meant, span, indexed);
    const next = new PathCursor(this.#log, this.#report(reached, span, fix), this, key);
    if (this.#log.names) this.#note(next, key, span, indexed);
    return next;
  }

  /** For a dot that no name follows. The parser has reported it. */
  missingField(span: Span): PathCursor {
    const next = new PathCursor(this.#log, undefined, this, "");
    this.#note(next, "", span, false);
    return next;
  }

  element(span: Span): PathCursor {
    const reached = this.place?.element(new StepAccess(this, this.#log, true)) ?? {};
    return new PathCursor(this.#log, this.#report(reached, span), this, null);
  }

  /** Ends the path here. The cursor that comes back has no place if that is refused. */
  end(span: Span, use: Use = "value"): PathCursor {
    const problem = this.place?.whole?.(use);
    return problem ? this.#at(this.#report({ place: this.place, problem }, span)) : this;
  }

  narrowed(type: Type): PathCursor {
    return type === this.type || !this.place?.narrowed ? this : this.#at(this.place.narrowed(type));
  }

  /** The same path, with other rules for what lies below it. */
  withPlace(placeOf: (type: Type) => Place): PathCursor {
    return this.place ? this.#at(placeOf(this.place.type)) : this;
  }

  /** The keys from the context to here, with null for any element. Undefined below a computed value. */
  keys(): (string | null)[] | undefined {
    if (!this.#parent) return this.#step === "" ? [] : undefined;
    const keys = this.#parent.keys();
    keys?.push(this.#step);
    return keys;
  }

  #at(place: Place | undefined): PathCursor {
    return new PathCursor(this.#log, place, this.#parent, this.#step);
  }

  #isContext(): boolean {
    return !this.#parent && this.#step === "";
  }

  /** Gives the place, unless it has been refused. */
  #report({ place, problem, warnings }: Reached, span: Span, fix?: Fix): Place | undefined {
    if (problem) this.#log.faults.push({ ...problem, span, fix });
    if (warnings) for (const warning of warnings) this.#log.faults.push({ ...warning, span });
    return problem && isError(problem) ? undefined : place;
  }

  /** The edit that puts another key in place of the one at `span`. */
  #respelling(key: string, span: Span, indexed: boolean): Fix | undefined {
    const title = `Change to ${quote(key)}`;
    if (indexed || PLAIN_NAME.test(key)) return { title, span, text: indexed ? JSON.stringify(key) : key };
    if (this.#isContext() || this.#log.syntax === "template") return undefined;
    const dot = span.start - 1;
    if (this.#log.source[dot] !== ".") return undefined;
    return { title, span: { start: dot, end: span.end }, text: `[${JSON.stringify(key)}]` };
  }

  #note(next: PathCursor, name: string, span: Span, isQuoted: boolean): void {
    const parent = this.type;
    const declarations = declarationsOf(parent, name);
    const kind = this.#isContext() ? "root" : "field";
    const reach: KeyUse["reach"] = (key) => {
      const { place, problem, warnings = [] } = this.place?.field(key, new StepAccess(this, this.#log, isQuoted)) ?? {};
      if (!place || [problem, ...warnings].some((found) => found && isError(found))) return undefined;
      const whole = place.whole?.("value");
      return { type: place.type, isPrefix: whole !== undefined && isError(whole) };
    };
    const { type } = next;
    this.#log.names?.push({ kind, name, span, type, parent, path: next.keys(), isQuoted, declarations, reach });
  }
}

class StepAccess implements Access {
  readonly syntax: PathSyntax;
  readonly setting: Setting | undefined;
  readonly indexed: boolean;
  readonly guards: readonly string[] | undefined;
  readonly #cursor: PathCursor;

  constructor(cursor: PathCursor, { syntax, setting }: PathLog, indexed: boolean, guards?: readonly string[]) {
    this.#cursor = cursor;
    this.syntax = syntax;
    this.setting = setting;
    this.indexed = indexed;
    this.guards = guards;
  }

  get parent(): string {
    return this.#cursor.path;
  }
}
