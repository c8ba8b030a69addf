import type { Binding } from "./tree.ts";

/** The variables in scope at the parser's position, within one template or sub-template. */
export class Variables {
  readonly #visible = new Map<string, Binding>();
  /** For each declaration still in scope, its name and the variable that it hides. */
  readonly #hidden: (readonly [string, Binding | undefined])[] = [];
  readonly start = this.declare("$");

  declare(name: string): Binding {
    const binding = { name, isAssigned: false };
    this.#hidden.push([name, this.#visible.get(name)]);
    this.#visible.set(name, binding);
    return binding;
  }

  find(name: string): Binding | undefined {
    return this.#visible.get(name);
  }

  names(): string[] {
    return [...this.#visible.keys()].filter((name) => name !== "$");
  }

  /** What `parse` declares is gone when it returns. */
  scoped<Result>(parse: () => Result): Result {
    const outer = this.#hidden.length;
    const result = parse();
    for (const [name, hidden] of this.#hidden.splice(outer).reverse()) {
      if (hidden) this.#visible.set(name, hidden);
      else this.#visible.delete(name);
    }
    return result;
  }
}
