import type { Path } from "../../source/path.ts";
import { isArray, isObject } from "../../value/kind.ts";
import type { Container, ValueObject } from "../../value/value.ts";

/**
 * The shortest path from the context to one of its containers, or none if the program made it. Searching on failure
 * means that reads which succeed keep no record of where they are.
 */
export function locate(context: ValueObject, wanted: Container): Path {
  const parents = new Map<Container, Container | undefined>([[context, undefined]]);
  // A Map also iterates over what is added meanwhile, so it is the queue as well.
  for (const container of parents.keys()) {
    if (parents.has(wanted)) break;
    for (const step of stepsFrom(container)) {
      const member = peek(container, step);
      if ((isArray(member) || isObject(member)) && !parents.has(member)) parents.set(member, container);
    }
  }
  const path: (string | number)[] = [];
  for (let child = wanted, parent = parents.get(child); parent; child = parent, parent = parents.get(child)) {
    path.push(stepTo(parent, child));
  }
  return path.reverse();
}

function stepsFrom(container: Container): Iterable<string | number> {
  return isArray(container) ? container.keys() : Object.keys(container);
}

function stepTo(parent: Container, child: Container): string | number {
  return Array.from(stepsFrom(parent)).find((step) => peek(parent, step) === child) ?? "?";
}

/** Runs no getter: the program may never have read this member. */
function peek(container: Container, step: string | number): unknown {
  return Object.getOwnPropertyDescriptor(container, step)?.value;
}
