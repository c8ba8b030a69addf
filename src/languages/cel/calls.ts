// What a call means: a function, `has` or a macro. The parser reads `name(…)` and `receiver.name(…)`, and asks here.

import { type FunctionRow, takesCount } from "../../ir/functions/row.ts";
import { rowsNamed } from "../../ir/functions/table.ts";
import type { Fault } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";
import { hyphenatedKeysOf } from "./hyphens.ts";
import * as messages from "./syntax-messages.ts";
import type { CelTree, MacroVariable, TreeOf } from "./tree.ts";
import { withTypeNames } from "./type-names.ts";

/** A call as it is written. */
export interface WrittenCall {
  readonly name: string;
  readonly receiver: CelTree | undefined;
  /** The variable that the first argument declares, which is then not among `args`. */
  readonly binding: MacroVariable | undefined;
  readonly args: readonly CelTree[];
  /** The name. */
  readonly token: Span;
  readonly span: Span;
}

export function isNamespace(tree: CelTree): boolean {
  return tree.kind === "root" && /^(?:cel|math|optional|strings)$/.test(tree.name);
}

/** As in `math.abs(x)`, where `math` is a part of the function's name and no receiver. */
function isQualified(name: string, receiver: CelTree | undefined): receiver is TreeOf<"root"> {
  return receiver?.kind === "root" && isNamespace(receiver) && rowsNamed("cel", `${receiver.name}.${name}`).length > 0;
}

/** A macro has no operation, and names its variable before the arguments that read it. */
function declaresVariable({ operation, parameters }: FunctionRow): boolean {
  return operation === undefined && parameters.length > 1;
}

/** For a call whose first argument declares a variable: how many of the arguments after that one cannot see it. */
export function argumentsBeforeScope(name: string, receiver: CelTree | undefined): number | undefined {
  if (isQualified(name, receiver)) return name === "bind" ? 1 : undefined;
  return receiver !== undefined && rowsNamed("cel", name).some(declaresVariable) ? 0 : undefined;
}

/** The tree of a call, or what is wrong with it. */
export function callTree(written: WrittenCall, plainCelOf: string | undefined): CelTree | Fault {
  const call = isQualified(written.name, written.receiver) ? unqualified(written, written.receiver) : written;
  const { name, receiver, binding, token, span } = call;
  const rows = rowsNamed("cel", name);
  if (rows.length === 0) return messages.unknownFunction(token, name, plainCelOf === undefined ? "compile" : "loop");
  if (plainCelOf && !rows[0].allowed.includes("loop")) return messages.notInPlainLibrary(token, name, plainCelOf);
  const args = receiver ? [receiver, ...call.args] : call.args;
  const count = args.length + (binding ? 1 : 0);
  const callee = rows.find((row) => row.isMethod === (receiver !== undefined) && takesCount(row, count));
  if (!callee) return messages.wrongCall(token, rows);
  if (name === "has") return hasTree(call, plainCelOf);
  if (!declaresVariable(callee)) return { kind: "call", name, callee, args: withTypeNames(name, args), span, token };
  if (!binding) return messages.macroNeedsName(call.args[0].span, callee);
  const isBind = !receiver || name === "optMap" || name === "optFlatMap";
  return isBind
    ? { kind: "bind", callee, binding, value: args[0], body: args[1], span, token }
    : macroTree(call, receiver, binding);
}

function unqualified(call: WrittenCall, namespace: TreeOf<"root">): WrittenCall {
  const token = { start: namespace.token.start, end: call.token.end };
  return { ...call, name: `${namespace.name}.${call.name}`, receiver: undefined, token };
}

function hasTree({ args: [path], span, token }: WrittenCall, plainCelOf: string | undefined): CelTree | Fault {
  if (path.kind === "missing") return path;
  if (path.kind === "select" && !path.bracketed) return { kind: "has", path, span, token };
  if (path.kind !== "root") return messages.hasNeedsField(path.span, hyphenatedKeysOf(path).get(path.token.start));
  return plainCelOf
    ? messages.notInPlainCel(path.span, "has() of a root", plainCelOf)
    : { kind: "has", path, span, token };
}

function macroTree({ name, args, span, token }: WrittenCall, source: CelTree, binding: MacroVariable): CelTree {
  if (name !== "map" && name !== "filter") {
    const kind = name === "all" || name === "exists" ? name : "existsOne";
    return { kind, name, source, binding, test: args[0], span, token };
  }
  const [test, transform] = name === "map" ? [args.at(-2), args.at(-1)] : [args[0], undefined];
  return { kind: "collect", name, source, binding, test, transform, span, token };
}
