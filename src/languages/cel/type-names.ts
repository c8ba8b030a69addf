// `type`, `list` and `string` name CEL types, and are also everyday keys of JSON data. Such a name reads the context,
// except where it is plainly compared as a type.

import type { CelForm, CelTree } from "./tree.ts";

const TYPE_NAME = /^(?:bool|int|uint|double|string|bytes|list|map|type|null_type)$/;
const QUALIFIED = /^google\.protobuf\.(?:Timestamp|Duration)$/;

/** The type that a dotted path stands for, if any. */
export function qualifiedType(path: string): CelForm | undefined {
  return QUALIFIED.test(path) ? { kind: "literal", literal: { type: "type", value: path } } : undefined;
}

/** The arguments of a call, with a type in place of each root that names one there. */
export function withTypeNames(name: string, args: readonly CelTree[]): readonly CelTree[] {
  const [left, right] = args;
  if (name === "type" && isTypeName(left)) return [{ ...left, mayBeType: true }];
  if ((name === "equal" || name === "notEqual") && isTypeLike(left) && isTypeLike(right)) return args.map(asType);
  const isListed = name === "in" && right.kind === "list" && isTypeCall(left);
  return isListed ? [left, { ...right, items: right.items.map(asType) }] : args;
}

/** A name between backticks, whose token is longer than the name, is always a key. */
function isTypeName(tree: CelTree): tree is CelTree & { kind: "root" } {
  return tree.kind === "root" && TYPE_NAME.test(tree.name) && tree.token.end - tree.token.start === tree.name.length;
}

function isTypeCall(tree: CelTree): boolean {
  return tree.kind === "call" && tree.name === "type";
}

function isTypeLike(tree: CelTree): boolean {
  return isTypeCall(tree) || isTypeName(tree) || (tree.kind === "literal" && tree.literal.type === "type");
}

function asType(tree: CelTree): CelTree {
  const { span, token } = tree;
  return isTypeName(tree) ? { kind: "literal", literal: { type: "type", value: tree.name }, span, token } : tree;
}
