// The expressions of a rule set. Equal ones are one subject, whichever rules they were written in, and a subject is
// evaluated at most once for each record. Every path is a subject, so it is looked up once for all rules.

import { Form } from "../../../assembly/shared/rule-sets.ts";
import { looseSlot } from "../../source/span.ts";
import { isArray, isObject } from "../../value/kind.ts";
import { isNumeric, numberText } from "../../value/number.ts";
import type { Value } from "../../value/value.ts";
import { childrenOf, loopOf, type Part } from "../children.ts";
import type { Ir, Node, Site } from "../nodes.ts";
import { rewriteIr } from "../rewrite.ts";

export interface Subject {
  readonly id: number;
  /** The same for equal subjects. */
  readonly key: string;
  readonly form: Form;
  /** Its sites are missing or are those of some rule, so they are never shown. */
  readonly ir: Ir;
  /** The paths in it, by the node that ends each. */
  readonly inputs: ReadonlyMap<Node, Subject>;
  readonly isPath: boolean;
  /** Whether it has a loop other than that of `Form.Each`. */
  readonly loops: boolean;
}

const NO_INPUTS: ReadonlyMap<Node, Subject> = /* @__PURE__ */ new Map();
const CONTEXT = { id: 0 };

/** The fields of a node that have no bearing on its value. Its operands are spelt out apart from the other fields. */
const SKIPPED = /* @__PURE__ */ new Set(["op", "site"]);

/** The IR of an output takes several times the memory of the rest of its rule, so later ones are compiled when needed. */
const KEPT_OUTPUTS = 5000;

/** The output that was compiled last, which is the one that a plan is about to look at. */
interface LatestOutput {
  id?: number;
  ir?: Ir;
}

class OutputSubject implements Subject {
  readonly form = Form.Output;
  readonly inputs = NO_INPUTS;
  readonly isPath = false;
  readonly loops = true;
  readonly #kept: Ir | undefined;
  readonly #compile: () => Ir;
  readonly #latest: LatestOutput;

  constructor(
    readonly id: number,
    readonly key: string,
    kept: Ir | undefined,
    compile: () => Ir,
    latest: LatestOutput,
  ) {
    this.#kept = kept;
    this.#compile = compile;
    this.#latest = latest;
  }

  get ir(): Ir {
    return this.#kept ?? (this.#latest.id === this.id ? this.#latest.ir : undefined) ?? this.#compile();
  }
}

export class Subjects {
  #byKey = new Map<string, Subject>();
  /** For guards, functions and constant containers, which are equal only if they are the same object. */
  readonly #objectIds = new WeakMap<object, number>();
  #lastId = CONTEXT.id;
  #outputs = 0;
  readonly #latest: LatestOutput = {};

  of(form: Form, ir: Ir): Subject {
    const path = form === Form.Value ? this.#pathOf(ir.root) : undefined;
    if (path) return path;
    const inputs = new Map<Node, Subject>();
    const key = `${form} ${this.#spell(ir.root, inputs)}`;
    const known = this.#byKey.get(key);
    if (known) return known;
    const loops = form === Form.Each ? childrenOf(ir.root).some(hasLoop) : hasLoop(ir.root);
    const paths = new Map(Array.from(inputs.values(), (input) => [input.ir.root, input]));
    return this.#add({ key, form, ir: slimmed(ir, inputs), inputs: paths, isPath: false, loops });
  }

  /** `key` stands for all that an output is compiled from. */
  knownOutput(key: string): Subject | undefined {
    return this.#byKey.get(key);
  }

  /** Without a key it is not shared. `compileAgain` must give the same program as `ir`. */
  addOutput(key: string | undefined, ir: Ir, compileAgain: () => Ir): Subject {
    const id = ++this.#lastId;
    const kept = this.#outputs++ < KEPT_OUTPUTS ? ir : undefined;
    const output = new OutputSubject(id, key ?? `output ${id}`, kept, compileAgain, this.#latest);
    Object.assign(this.#latest, { id, ir });
    this.#byKey.set(output.key, output);
    return output;
  }

  /** Forgets every subject that these do not need. */
  keepOnly(subjects: Iterable<Subject>): void {
    const kept = new Map<string, Subject>();
    const keep = (subject: Subject): void => {
      if (kept.has(subject.key)) return;
      kept.set(subject.key, subject);
      subject.inputs.forEach(keep);
    };
    for (const subject of subjects) keep(subject);
    this.#byKey = kept;
    this.#outputs = Array.from(kept.values()).filter(({ form }) => form === Form.Output).length;
  }

  #add(fields: Omit<Subject, "id">): Subject {
    const subject = { id: ++this.#lastId, ...fields };
    this.#byKey.set(subject.key, subject);
    return subject;
  }

  /** Nothing unless the node is a chain of steps from the context that are all written out. */
  #pathOf(node: Node): Subject | undefined {
    const [above, step] = stepOf(node) ?? [];
    const parent = above?.op === "context" ? undefined : above && this.#pathOf(above);
    if (!above || (!parent && above.op !== "context")) return undefined;
    const guard = "guard" in node && node.guard ? this.#idOf(node.guard) : 0;
    const key = `.${(parent ?? CONTEXT).id} ${node.op} ${guard} ${step}`;
    const known = this.#byKey.get(key);
    if (known) return known;
    const inputs = parent ? new Map([[above, parent]]) : NO_INPUTS;
    const ir = { root: node, variables: 0, routines: [] };
    return this.#add({ key, form: Form.Value, ir, inputs, isPath: true, loops: false });
  }

  /** A text that two nodes share only if they always give the same value. It notes the paths that it meets. */
  #spell(node: Node, inputs: Map<Node, Subject>): string {
    const path = this.#pathOf(node);
    if (path) {
      inputs.set(node, path);
      return `.${path.id}`;
    }
    if (node.op === "constant") return this.#spellValue(node.value);
    // A condition has no statements.
    const operands = childrenOf(node).map((child) => this.#spell(child as Node, inputs));
    return `${node.op}(${this.#spellFields(node)};${operands.join()})`;
  }

  /** Goes by the fields that the node has, so that a new kind of node, or a new field, is never taken for another. */
  #spellFields(holder: object): string {
    let text = "";
    for (const [name, field] of Object.entries(holder)) {
      if (field === undefined || SKIPPED.has(name)) continue;
      if (name === "guard" || name === "callee") text += `${name}#${this.#idOf(field)} `;
      else if (name === "literal" || name === "lambda") text += `${name}{${this.#spellFields(field)}} `;
      else if (typeof field === "string" || isNumeric(field)) text += `${name}=${this.#spellValue(field)} `;
      else text += typeof field !== "object" || field instanceof Uint8Array ? `${name}=${field} ` : `${name} `;
    }
    // The message for a missing key names a variable as it was written.
    return "key" in holder && "site" in holder
      ? text + JSON.stringify((holder as Node & { site: { subject: string } }).site.subject)
      : text;
  }

  #spellValue(value: Value): string {
    if (isArray(value) || isObject(value)) return `#${this.#idOf(value)}`;
    return isNumeric(value) ? `${Object.is(value, -0) ? "-" : ""}${numberText(value)}` : JSON.stringify(value);
  }

  #idOf(object: object): number {
    const id = this.#objectIds.get(object) ?? ++this.#lastId;
    this.#objectIds.set(object, id);
    return id;
  }
}

/** The node that a step starts from, and what tells the step from others of its kind. */
function stepOf(node: Node): readonly [above: Node, step: string] | undefined {
  switch (node.op) {
    case "fieldOrError":
    case "hasField":
      return [node.object, node.key];
    case "lookupOrError": {
      const { object, key } = node;
      if (key.op === "constant" && typeof key.value === "string") return [object, `"${key.value}`];
      return key.op === "celLiteral" && key.literal.type === "int" ? [object, String(key.literal.value)] : undefined;
    }
    case "conform":
    case "asOptional":
      return [node.operand, ""];
    default:
      return undefined;
  }
}

const NOWHERE: Site = { slot: /* @__PURE__ */ looseSlot(""), span: { start: 0, end: 0 }, subject: "" };

/** A copy that shares its paths with other subjects and has no sites, which take most of the memory of an IR. */
function slimmed(ir: Ir, inputs: ReadonlyMap<Node, Subject>): Ir {
  return rewriteIr(ir, {
    node: (copy, original) => inputs.get(original)?.ir.root ?? ("site" in copy ? { ...copy, site: NOWHERE } : copy),
  });
}

function hasLoop(part: Part): boolean {
  return loopOf(part) !== undefined || childrenOf(part).some(hasLoop);
}
