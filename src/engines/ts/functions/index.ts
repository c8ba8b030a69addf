// Each file of this folder exports operations under the names that the function table gives them.

import type { Operation } from "../../../ir/functions/table.ts";
import type { Call } from "../../../ir/nodes.ts";
import type { Closure, Compiler } from "../state.ts";
import type { Implementation } from "./calling.ts";
import * as celConversions from "./cel-conversions.ts";
import * as celNumbers from "./cel-numbers.ts";
import * as celOptionals from "./cel-optionals.ts";
import * as celStrings from "./cel-strings.ts";
import * as lambdas from "./lambdas.ts";
import * as lists from "./lists.ts";
import * as numbers from "./numbers.ts";
import * as printf from "./printf.ts";
import * as strings from "./strings.ts";
import * as template from "./template.ts";
import * as templateLogic from "./template-logic.ts";
import * as templateText from "./template-text.ts";

const IMPLEMENTATIONS: Readonly<Record<string, Implementation>> = {
  ...lambdas,
  ...celConversions,
  ...celNumbers,
  ...celOptionals,
  ...celStrings,
  ...lists,
  ...numbers,
  ...strings,
  ...template,
  ...templateLogic,
  ...templateText,
  ...printf,
} satisfies Record<Operation, Implementation>;

export function compileCall(call: Call, compiler: Compiler): Closure {
  const { name, operation } = call.callee;
  if (operation === undefined) throw new Error(`${name} has no operation, so its language must lower it`);
  return IMPLEMENTATIONS[operation](call, compiler);
}
