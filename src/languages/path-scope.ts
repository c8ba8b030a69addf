// How the template and CEL checkers learn what a path holds. A scope is the `Place` of the context: the checker walks
// from it one step at a time, so a step that `with`, `range` or a macro shares among many reads is taken only once.

import { type Fault, isError, type Problem } from "../source/diagnostic.ts";
import { shorten } from "../source/names.ts";
import { appendKey } from "../source/path.ts";
import type { Span } from "../source/span.ts";
import type { Type } from "../types/type.ts";

/** Something that a path can lead to. */
export interface Place {
  readonly type: Type;
  field(key: string, access: Access): Reached;
  /** Any one member: of a list by `range`, an index or a macro, or of an object by `range` or a computed key. */
  element(access: Access): Reached;
  /** What is wrong with a path that ends here. The subject of `with`, `if` or `range` ends a path too. */
  whole?(use: Use): Problem | undefined;
}

/** A warning comes with a place. An error comes without one, and nothing more is reported about that path. */
export interface Reached {
  readonly place?: Place;
  readonly problem?: Problem;
  /** For a step that draws several at once. */
  readonly warnings?: readonly Problem[];
}

export interface Access {
  /** The absolute path of the place that is asked, such as `nodes.scan.output.files[*]`; empty for the context. */
  readonly parent: string;
  /** Whether the key was written `a['b']`. */
  readonly indexed: boolean;
  /** The absolute paths that the enclosing `if` and `with` arms test. Absent in CEL, which needs no guards. */
  readonly guards?: readonly string[];
}

/** `presence` is the argument of `has()`, whose value is not read. */
export type Use = "value" | "presence";

/** A path that has been followed so far. Each step reports into `faults`, at its own span. */
export class PathCursor {
  private constructor(
    private readonly faults: Fault[],
    /** Absent once a step has failed. */
    readonly place: Place | undefined,
    readonly path: string,
  ) {}

  static root(scope: Place, faults: Fault[], path = ""): PathCursor {
    return new PathCursor(faults, scope, path);
  }

  field(key: string, span: Span, written: Partial<Omit<Access, "parent">> = {}): PathCursor {
    const reached = this.place?.field(key, { parent: this.path, indexed: false, ...written });
    return this.#arrive(reached, appendKey(this.path, shorten(key)), span);
  }

  element(span: Span): PathCursor {
    return this.#arrive(this.place?.element({ parent: this.path, indexed: true }), `${this.path}[*]`, span);
  }

  /** Ends the path here. The cursor that comes back has no place if that is refused. */
  end(span: Span, use: Use = "value"): PathCursor {
    const problem = this.place?.whole?.(use);
    return problem ? this.#arrive({ place: this.place, problem }, this.path, span) : this;
  }

  #arrive({ place, problem, warnings = [] }: Reached = {}, path: string, span: Span): PathCursor {
    for (const found of problem ? [problem, ...warnings] : warnings) this.faults.push({ ...found, span });
    return new PathCursor(this.faults, problem && isError(problem) ? undefined : place, path);
  }
}
