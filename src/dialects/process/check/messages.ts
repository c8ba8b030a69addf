import type { Problem } from "../../../source/diagnostic.ts";
import { listNames, quote, shorten, suggestName } from "../../../source/names.ts";
import { formatPath } from "../../../source/path.ts";
import type { Mismatch } from "../../../types/fit.ts";
import { summary } from "../../../types/summary.ts";
import { isNullable, isOnly, type Type } from "../../../types/type.ts";
import type { SlotRequirement } from "../slot-kinds.ts";
import type { Availability } from "./availability.ts";

const unknown = (message: string, help?: string): Problem => ({ code: "unknown_reference", message, help });
const absent = (message: string, help: string): Problem => ({ code: "not_available", message, help });
const childMismatch = (message: string, help: string): Problem => ({ code: "child_mismatch", message, help });

function alwaysNull(message: string, help: string): Problem {
  return { code: "always_null", message, help };
}

export function unreachableTask(id: string, followers: number): Problem {
  const others = followers === 1 ? "the task" : `the ${followers} tasks`;
  return {
    code: "unreachable_task",
    message: `no path from the first task reaches ${quote(id)}${followers > 0 ? `, nor ${others} that it leads to` : ""}`,
    help: `route to it with ${quote(`$${id}`)}, or remove it`,
  };
}

export function outOfPhase(name: string, { reason, help }: Availability): Problem {
  return absent(`${name} is not available here: ${reason}`, help);
}

export function unknownSelfMember(name: string, known: readonly string[]): Problem {
  return { ...unknown(`self has no member ${quote(name)}`), ...suggestName(name, known, "here its members are") };
}

export function onlyOnFetch(name: string): Problem {
  return absent(`self.${name} exists only on a task whose action is a fetch`, "read self.result for the answer");
}

export function noOwnOutput(): Problem {
  return absent("self.output does not exist: this task has no output", "give the task an output, or read self.result");
}

export function noResult(isDelay: boolean): Problem {
  return absent(
    `self.result does not exist: ${isDelay ? "a delay gives no result" : "this task has no action"}`,
    "read what an earlier task published as outputs.<task id>",
  );
}

export function undeclaredResponses(): Problem {
  return {
    code: "untyped_result",
    message: "self.result has no type: no entry of responses covers an accepted status",
    help: "declare the body under responses, such as responses: { 200: { type: object, … } }, or 200: {} to pass it on",
  };
}

export function undeclaredResult(): Problem {
  return {
    code: "untyped_result",
    message: "self.result has no type: the action has no result_schema",
    help: "declare its type in result_schema, or write result_schema: {} to pass it on unread",
  };
}

export function undeclaredData(root: string): Problem {
  return {
    code: "unresolvable_path",
    message: `${root} has no field "data": no code that is caught here has a schema`,
    help: "declare one under the action's raises, or responses for a fetch, and check that the rule's code matches it",
  };
}

export function unknownVariable(name: string, known: readonly string[]): Problem {
  const problem = unknown(`config has no variable ${quote(name)}`, "declare it under config_schema.properties");
  return { ...problem, ...suggestName(name, known, "the variables are") };
}

export function unknownOutput(id: string, visible: readonly string[]): Problem {
  const problem = unknown(`there is no task ${quote(id)}`, "no task has published an output by this point");
  return { ...problem, ...suggestName(id, visible, "the outputs here are") };
}

export function publishesNothing(id: string): Problem {
  return unknown(`the task ${quote(id)} publishes nothing`, 'give it an output, such as output: "$: self.result"');
}

export function notPublishedYet(id: string, isOwn: boolean): Problem {
  return unknown(
    `${formatPath(["outputs", id])} is not published on any path that leads here`,
    isOwn
      ? "inside a task this is its output of an earlier turn; the new one is self.output, in the switch"
      : "a task publishes when its action succeeds, and only the tasks that follow can read it",
  );
}

export function previousAlwaysNull(): Problem {
  return alwaysNull(
    "self.previous is always null here: no path comes back to this task after it has published",
    "give the task an output and a route back to it, or drop the read",
  );
}

export function lastErrorAlwaysNull(): Problem {
  return alwaysNull(
    "last_error is always null here: no on_error rule leads straight to this point",
    "read it in the task that a rule goes to, and publish what is needed later",
  );
}

export function atEnding(message: string, address: string): string {
  return `${message}, when the process ends at ${shorten(address)}`;
}

export function conditionNotBoolean(type: Type): Problem {
  const isMaybe = isNullable(type) && isOnly(type, "boolean", "null");
  return {
    code: "condition_not_bool",
    message: `a case must be a boolean, but this is ${summary(type)}`,
    help: isMaybe ? "give it a fallback, as in x ?? false" : "there is no truthiness: compare it, as in x != null",
  };
}

export function breaksRequirement(name: string, { words, help }: SlotRequirement, mismatch: Mismatch): Problem {
  return slotMismatch(`${quote(name)} must be ${words}`, mismatch, help);
}

export function breaksDeclaration(name: string, mismatch: Mismatch): Problem {
  return slotMismatch(
    `${quote(name)} must fit its schema`,
    mismatch,
    "give what the schema declares, or change the schema",
  );
}

function slotMismatch(rule: string, { reason, onlyNull, help }: Mismatch, defaultHelp: string): Problem {
  return {
    code: onlyNull ? "nullable_value" : "type_mismatch",
    message: `${rule}: ${reason}`,
    help: help ?? defaultHelp,
  };
}

export function unknownChild(name: string, known: readonly string[]): Problem {
  return {
    code: "unknown_process",
    message: `the process ${quote(name)} is not among those loaded, so this call is not checked against it`,
    ...suggestName(name, known, "load its file too; the processes are"),
  };
}

export function childInputMismatch(child: string, { reason, help }: Mismatch): Problem {
  const defaultHelp = "send what the child's input_schema asks for";
  return childMismatch(`this does not fit the input_schema of ${quote(child)}: ${reason}`, help ?? defaultHelp);
}

export function childOutputMismatch(child: string, { reason }: Mismatch): Problem {
  return childMismatch(
    `the output of ${quote(child)} does not fit result_schema: ${reason}`,
    "declare only what the child's output always gives",
  );
}

export function childDataMismatch(child: string, code: string, { reason }: Mismatch): Problem {
  return childMismatch(
    `the data that ${quote(child)} raises with ${quote(code)} does not fit this schema: ${reason}`,
    "declare what each of its raises gives, or null to ignore the data",
  );
}

export function unraisable(pattern: string, known: readonly string[], isPanic: boolean): Problem {
  return {
    code: "unraisable_code",
    message: `no child of this task can fail with ${quote(pattern)}`,
    ...(isPanic
      ? { help: `that is a panic, which no parent can catch; the codes are ${listNames(known)}` }
      : suggestName(pattern, known, "the codes are")),
  };
}
