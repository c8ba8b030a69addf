// `type`, `list` and `map` name CEL types, and are also everyday keys of JSON data. Such a name reads the context
// wherever a type would be an error or could never be equal, so `type == 'push'` means what its author does.

import type { CelFunction } from "../../ir/nodes.ts";
import type { CelForm, CelTree } from "./tree.ts";

const TYPE_NAME = /^(?:bool|int|uint|double|string|bytes|list|map|type|null_type)$/;
const QUALIFIED = /^google\.protobuf\.(?:Timestamp|Duration)$/;

/** The type that a name or a dotted path stands for, if any. */
export function typeNamed(name: string): CelForm | undefined {
  if (!TYPE_NAME.test(name) && !QUALIFIED.test(name)) return undefined;
  return { kind: "literal", literal: { type: "type", value: name } };
}

/** For a place where no type can stand. */
export function asData(tree: CelTree): CelTree {
  if (tree.kind !== "literal" || tree.literal.type !== "type" || !TYPE_NAME.test(tree.literal.value)) return tree;
  return { kind: "root", name: tree.literal.value, span: tree.span, token: tree.token };
}

export function argumentsAsData(name: CelFunction, args: readonly CelTree[]): readonly CelTree[] {
  if (name === "type" || name === "dyn") return args;
  if (name !== "equal" && name !== "notEqual" && name !== "in") return args.map(asData);
  const left = args[0];
  const right = name === "in" || isData(left) ? asData(args[1]) : args[1];
  return [isData(right) ? asData(left) : left, right];
}

function isData(tree: CelTree): boolean {
  switch (tree.kind) {
    case "literal":
      return tree.literal.type !== "type";
    case "list":
      return tree.items.every(isData);
    case "select":
    case "index":
      return isData(tree.object);
    default:
      return tree.kind === "constant" || tree.kind === "root";
  }
}
