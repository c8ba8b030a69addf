// What a call means: a function, `has` or a macro. The parser reads `name(…)` and `receiver.name(…)`, and asks here.

import type { Fault } from "../../source/diagnostic.ts";
import type { Span } from "../../source/span.ts";
import { fitsForm, isFunction, MACRO_FORMS, SIGNATURES } from "./functions.ts";
import * as messages from "./syntax-messages.ts";
import type { Binding, CelTree } from "./tree.ts";
import { withTypeNames } from "./type-names.ts";

/** A call as it is written. */
export interface WrittenCall {
  readonly name: string;
  readonly receiver: CelTree | undefined;
  /** The variable that the first argument declares, which is then not among `args`. */
  readonly binding: Binding | undefined;
  readonly args: readonly CelTree[];
  /** The name. */
  readonly token: Span;
  readonly span: Span;
}

/** For a call whose first argument declares a variable: how many of the arguments after that one cannot see it. */
export function argumentsBeforeScope(name: string, receiver: CelTree | undefined): number | undefined {
  return receiver !== undefined && Object.hasOwn(MACRO_FORMS, name) ? 0 : undefined;
}

/** The tree of a call, or what is wrong with it. */
export function callTree(call: WrittenCall, plainCelOf: string | undefined): CelTree | Fault {
  const { name, receiver, binding, args, token, span } = call;
  const isMacro = Object.hasOwn(MACRO_FORMS, name);
  if (!isMacro && !isFunction(name)) return messages.unknownFunction(token, name);
  const forms = isFunction(name) ? SIGNATURES[name].forms : MACRO_FORMS[name];
  const count = args.length + (binding ? 1 : 0);
  if (!forms.some((form) => fitsForm(form, receiver !== undefined, count))) {
    return messages.wrongCall(token, name, forms);
  }
  if (isFunction(name)) {
    return { kind: "call", name, args: withTypeNames(name, receiver ? [receiver, ...args] : args), span, token };
  }
  if (!receiver) return hasTree(call, plainCelOf);
  return binding ? macroTree(call, receiver, binding) : messages.macroNeedsName(args[0].span, forms[0]);
}

function hasTree({ args: [path], span, token }: WrittenCall, plainCelOf: string | undefined): CelTree | Fault {
  if (path.kind === "missing") return path;
  if (path.kind === "select" && !path.bracketed) return { kind: "has", path, span, token };
  if (path.kind !== "root") return messages.hasNeedsField(path.span);
  return plainCelOf
    ? messages.notInPlainCel(path.span, "has() of a root", plainCelOf)
    : { kind: "has", path, span, token };
}

function macroTree({ name, args, span, token }: WrittenCall, source: CelTree, binding: Binding): CelTree {
  if (name !== "map" && name !== "filter") {
    const kind = name === "all" || name === "exists" ? name : "existsOne";
    return { kind, name, source, binding, test: args[0], span, token };
  }
  const [test, transform] = name === "map" ? [args.at(-2), args.at(-1)] : [args[0], undefined];
  return { kind: "collect", name, source, binding, test, transform, span, token };
}
