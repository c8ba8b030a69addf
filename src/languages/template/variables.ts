import type { Span } from "../../source/span.ts";
import type { DeclaredVariable } from "./tree.ts";

/** The variables in scope at the parser's position, within one template or sub-template. */
export class Variables {
  readonly start: DeclaredVariable;
  readonly #visible = new Map<string, DeclaredVariable>();
  /** Each declaration still in scope, with the variable that it hides. */
  readonly #declared: (readonly [DeclaredVariable, DeclaredVariable | undefined])[] = [];
  readonly #position: () => number;

  /** `position` gives the parser's offset in the source. */
  constructor(position: () => number) {
    this.#position = position;
    this.start = this.declare("$", { start: position(), end: position() });
  }

  declare(name: string, span: Span): DeclaredVariable {
    const binding = { name, span, visibleIn: { start: this.#position(), end: Infinity }, isAssigned: false };
    this.#declared.push([binding, this.#visible.get(name)]);
    this.#visible.set(name, binding);
    return binding;
  }

  find(name: string): DeclaredVariable | undefined {
    return this.#visible.get(name);
  }

  names(): string[] {
    return [...this.#visible.keys()].filter((name) => name !== "$");
  }

  /** What `parse` declares is gone when it returns. */
  scoped<Result>(parse: () => Result): Result {
    const outer = this.#declared.length;
    const result = parse();
    this.close(outer);
    return result;
  }

  /** Ends the scope of every declaration but the first so many. */
  close(kept = 0): void {
    for (const [binding, hidden] of this.#declared.splice(kept).reverse()) {
      binding.visibleIn = { start: binding.visibleIn.start, end: this.#position() };
      if (hidden) this.#visible.set(binding.name, hidden);
      else this.#visible.delete(binding.name);
    }
  }
}
