import type { NodeOf } from "../../ir/nodes.ts";
import { interned, keepOrder, mayBeIndex, setOwn } from "../../value/kind.ts";
import type { Value } from "../../value/value.ts";
import { type SiteCompiler, take, type Writer } from "./sites.ts";
import type { Closure, Compiler } from "./state.ts";

export function compileArray(node: NodeOf<"array">, compiler: Compiler): Closure {
  const items = node.items.map((item) => compiler.node(item));
  return (state) => items.map((item) => item(state));
}

export function compileObject(node: NodeOf<"object">, compiler: SiteCompiler): Closure {
  const keys = node.entries.map(([key]) => interned(key));
  const members = node.entries.map(([, member]) => compiler.node(member));
  const losesOrder = keys.some(mayBeIndex);
  const isOrdinary = !losesOrder && !keys.includes("__proto__");
  const sites = isOrdinary ? take(compiler.sites?.writers, keys.length) : undefined;
  if (sites !== undefined) {
    const write = sites.reduceRight<Writer>(
      (next, site, at) => site(keys[at], members[at], next),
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
