import type { NodeOf } from "../../ir/nodes.ts";
import { interned, keepOrder, mayBeIndex, setOwn } from "../../value/kind.ts";
import type { Value } from "../../value/value.ts";
import { type CachingCompiler, take, type Writer } from "./inline-caches.ts";
import type { Closure, Compiler } from "./state.ts";

export function compileArray(node: NodeOf<"array">, compiler: Compiler): Closure {
  const items = node.items.map((item) => compiler.node(item));
  return (state) => items.map((item) => item(state));
}

export function compileObject(node: NodeOf<"object">, compiler: CachingCompiler): Closure {
  const keys = node.entries.map(([key]) => interned(key));
  const members = node.entries.map(([, member]) => compiler.node(member));
  const losesOrder = keys.some(mayBeIndex);
  const isOrdinary = !losesOrder && !keys.includes("__proto__");
  const caches = isOrdinary ? take(compiler.caches?.writers, keys.length) : undefined;
  if (caches !== undefined) {
    const write = caches.reduceRight<Writer>(
      (next, writer, at) => writer(keys[at], members[at], next),
      () => {},
    );
    return (state) => {
      const object: Record<string, Value> = {};
      write(state, object);
      return object;
    };
  }
  return (state) => {
    const object: Record<string, Value> = {};
    for (let at = 0; at < keys.length; at++) {
      if (isOrdinary) object[keys[at]] = members[at](state);
      else setOwn(object, keys[at], members[at](state));
    }
    if (losesOrder) keepOrder(object, keys);
    return object;
  };
}
