import type { Problem } from "../../../source/diagnostic.ts";
import { listNames, nearestName, quote, suggestName } from "../../../source/names.ts";

const invalid = (message: string, help?: string): Problem => ({ code: "invalid_definition", message, help });
const badRoute = (message: string, help?: string): Problem => ({ code: "invalid_route", message, help });
const badSchema = (message: string, help?: string): Problem => ({ code: "invalid_schema", message, help });
const unsafe = (message: string, help: string): Problem => ({ code: "unsafe_retry", message, help });

export function retiredKey(key: string, replacement: string, help = `write ${replacement}`): Problem {
  return {
    code: "unknown_key",
    message: `${quote(key)} is no longer taken here: it has been replaced by ${quote(replacement)}`,
    help,
  };
}

export function duplicateTask(id: string): Problem {
  return { code: "duplicate_id", message: `two tasks have the id ${quote(id)}`, help: "rename one of them" };
}

export function timeoutNotAllowed(): Problem {
  return invalid("only a fetch or an external action can have a timeout", "remove it");
}

export function timeoutTwice(): Problem {
  return invalid("the timeout is given both on the task and in its action", "keep the one in the action");
}

export function untilOnFetch(): Problem {
  return invalid('only an external action can time out "until" a moment', "give a duration, such as timeout: 30s");
}

export function badDuration(text: string): Problem {
  const help = "write digits and a unit, such as 30s or 1h 30m; the units are ms s m h d w mo y";
  const isBare = /^\d+$/.test(text);
  return invalid(`${quote(text)} is not a duration`, isBare ? `add a unit (${text}ms), or drop the quotes` : help);
}

export function badInstant(text: string): Problem {
  return invalid(
    `${quote(text)} is not a time that "until" takes`,
    'the forms are "2031-01-05T08:00:00Z", "2031-01-05 08:00", "+2d 08:00", "mon 09:00" and "*-*-01 *:0/15"',
  );
}

export function badTimeZone(text: string): Problem {
  return invalid(`${quote(text)} is not a time zone`, 'write UTC, an offset such as "+02:00", or Europe/Prague');
}

export function notANumber(name: string): Problem {
  return invalid(`${quote(name)} must be a number or a $: expression`, "write the number without quotes");
}

export function interpolatedNumber(name: string): Problem {
  return {
    code: "type_mismatch",
    message: `${quote(name)} cannot be interpolated: \${ } gives a string, and a number is needed`,
    help: 'compute the number with $:, such as "$: input.seconds * 1000"',
  };
}

export function badRetryLiteral(name: string, wanted: string): Problem {
  return invalid(`${quote(name)} must be ${wanted}`);
}

export function maxDelayBelowDelay(): Problem {
  return invalid('"max_delay" is below "delay"', 'raise it, or lower "delay", which is 1s when left out');
}

export function badStatusPattern(text: string): Problem {
  return invalid(`${quote(text)} is not a status pattern`, "write three digits, such as 404, or one of 1xx to 5xx");
}

export function mixedStatusKey(key: string): Problem {
  return invalid(`${quote(key)} mixes 2xx with other statuses`, "give successes and failures a key each");
}

export function repeatedStatus(pattern: string): Problem {
  return invalid(`the status ${pattern} appears twice in responses`, "keep one entry for it");
}

export function badFaultCode(code: string): Problem {
  return invalid(
    `${quote(code)} is not a fault code`,
    "write a literal of lower-case letters, digits and _ that starts with a letter, such as out_of_stock",
  );
}

export function raisedAndPanicked(code: string): Problem {
  return invalid(`the code ${quote(code)} is used by both a raise and a panic`, "give one of them another code");
}

export function malformedTarget(text: string, allowsNext: boolean, isTaskId: boolean): Problem {
  const forms = `write ${allowsNext ? "next, " : ""}end or $<task id>`;
  const meant = isTaskId ? `$${text}` : nearestName(text, allowsNext ? ["next", "end"] : ["end"]);
  return {
    ...badRoute(`${quote(text)} is not a route`, isTaskId ? `did you mean ${quote(`$${text}`)}?` : forms),
    meant,
  };
}

export function unknownTarget(id: string, known: readonly string[]): Problem {
  return { ...badRoute(`there is no task ${quote(id)} to go to`), ...suggestName(id, known, "the tasks are") };
}

export function nextInRule(): Problem {
  return badRoute("an on_error rule cannot go to next", "name the task, as in $<task id>, or write end");
}

export function nextOnLastTask(): Problem {
  return badRoute("the last task has no next", "write end, or $<task id>");
}

export function earlyCatchAllCase(): Problem {
  return badRoute('this case has no "case", so the ones after it are never tried', "move it last, or give it a case");
}

export function noCatchAllCase(): Problem {
  return badRoute('the last case of a switch must have no "case"', "add one that always applies, such as - goto: end");
}

export function earlyCatchAllRule(): Problem {
  return badRoute("this rule catches every error, so the ones after it are never tried", "move it last, or add a code");
}

export function retriesEverything(): Problem {
  return unsafe(
    "this rule retries any error of an only_once task, whose action may already have taken effect",
    'add code: ["pre.%"] to retry only what was never sent',
  );
}

export function retriesUnknowable(code: string): Problem {
  return unsafe(
    `an only_once task cannot retry ${code}: nobody knows whether the action took effect`,
    "use goto to reach a task that finds out",
  );
}

export function retriesReached(pattern: string): Problem {
  const help = pattern.includes("%")
    ? "list the exact codes and add not_reached: true, or retry only pre.%"
    : "add not_reached: true if this code proves that it did not";
  return unsafe(`an only_once task cannot retry ${quote(pattern)}: the action may have taken effect`, help);
}

export function configNotObject(): Problem {
  return badSchema("config_schema must have type: object", "list the variables under properties");
}

export function configKeyword(keyword: string): Problem {
  return badSchema(`config_schema cannot use ${keyword}`, "give each variable one type of its own");
}

export function badConfigType(name: string, types: readonly string[]): Problem {
  return badSchema(
    `the config variable ${quote(name)} must have exactly one scalar type`,
    `give one of ${listNames(types)}`,
  );
}

export function badConfigName(name: string): Problem {
  return badSchema(`${quote(name)} cannot name a config variable`, "use letters, digits and _, and no digit first");
}

export function undeclaredRequired(name: string, known: readonly string[]): Problem {
  return {
    ...badSchema(`${quote(name)} is required, but is not declared`),
    ...suggestName(name, known, "the variables are"),
  };
}

export function sameEnvName(first: string, second: string, shared: string): Problem {
  return badSchema(`${quote(first)} and ${quote(second)} are both read from ${quote(shared)}`, "rename one of them");
}
