import type { Problem } from "../source/diagnostic.ts";
import { listNames, nearestName, quote, shorten, suggestName } from "../source/names.ts";
import { getOwn } from "../value/kind.ts";
import { STRICT_KEYWORDS, TYPE_NAMES } from "./keywords.ts";
import { type Violation, violationProblem } from "./violation.ts";

function invalid(message: string, help?: string): Problem {
  return { code: "invalid_schema", message, help };
}

export function notASchema(found: string, strict: boolean): Problem {
  const help =
    strict && found === "boolean"
      ? "write {} for any value; undeclared keys are dropped anyway"
      : "write one such as {type: string}";
  return invalid(`a schema must be ${strict ? "a mapping" : "an object or a boolean"}, but this is ${found}`, help);
}

export function wrongValue(keyword: string, wanted: string): Problem {
  return invalid(`${keyword} must be ${wanted}`);
}

export function notInProcess(keyword: string): Problem {
  const nearest = keyword === "const" ? "enum" : nearestName(keyword, STRICT_KEYWORDS);
  const all = `the keywords are ${STRICT_KEYWORDS.join(", ")}, and any that starts with x-`;
  const help = nearest ? `did you mean ${quote(nearest)}? ${all}` : all;
  return { ...invalid(`a process schema cannot use ${quote(keyword)}`, help), meant: nearest };
}

export function dynamicRef(keyword: string): Problem {
  return invalid(`${keyword} is not supported`, "write $ref to the schema that it stands for");
}

/** By the first word of zod's reason. */
const ZOD_CHANGES: Readonly<Record<string, string>> = {
  BigInt: "write z.number(), which here takes a bigint and keeps every digit",
  Date: "write z.iso.datetime() or z.iso.date(), and pass the text",
};

export function noJsonSchema(vendor: string, reason?: string): Problem {
  const calls: Readonly<Record<string, string>> = {
    zod: 'z.toJSONSchema(schema, { io: "input" }), from zod 4',
    valibot: "toStandardJsonSchema(schema), from @valibot/to-json-schema",
    arktype: "schema.toJsonSchema()",
    effect: "JSONSchema.make(schema)",
  };
  const call = getOwn(calls, vendor) ?? "what its library's converter to JSON Schema returns";
  const change = (vendor === "zod" && getOwn(ZOD_CHANGES, reason?.split(" ")[0] ?? "")) || "change that part";
  const help = reason === undefined ? `pass ${call}` : `${change}, or convert it with options of your own: ${call}`;
  return invalid(`this ${shorten(vendor)} validator cannot give its JSON Schema${reason ? `: ${reason}` : ""}`, help);
}

export function nestedValidator(): Problem {
  return invalid(
    "a validator's object is not a JSON Schema",
    "pass one validator for the whole value, such as z.object({ … }), or convert this one to JSON Schema",
  );
}

export function notPlain(): Problem {
  return invalid("this is an instance of a class, not a JSON Schema", "convert it to JSON Schema, and pass the result");
}

export function unknownType(name: unknown): Problem {
  if (name === null) return invalid("a type name must be a string", 'write "null" in quotes');
  if (typeof name !== "string")
    return invalid("a type name must be a string", `the types are ${listNames(TYPE_NAMES)}`);
  return { ...invalid(`there is no type ${quote(name)}`), ...suggestName(name, TYPE_NAMES, "the types are") };
}

export function badPattern(reason: string): Problem {
  return invalid(
    `the pattern is not a regular expression: ${reason}`,
    "write it as in JavaScript, without the slashes",
  );
}

export function unsupportedPattern(reason: string): Problem {
  return invalid(
    `the pattern cannot run in linear time: ${reason}`,
    "rewrite the pattern, or remove it and check the value elsewhere",
  );
}

export function crossedBounds(lower: string, upper: string): Problem {
  return invalid(`${lower} is above ${upper}, so no value conforms`, "swap them, or remove one");
}

export function foreignRef(ref: string, strict: boolean): Problem {
  const help = strict ? "write #/$defs/<name>" : "copy the schema into $defs, and write #/$defs/<name>";
  return invalid(`$ref cannot reach ${quote(ref)}`, help);
}

export function danglingRef(ref: string, name: string, known: readonly string[]): Problem {
  const { help = "define it under $defs", meant } = suggestName(name, known, "the definitions are");
  const isSpelt = meant !== undefined && ref.endsWith(`/${name}`);
  return {
    ...invalid(`$ref ${quote(ref)} names nothing`, help),
    meant: isSpelt ? ref.slice(0, -name.length) + meant : undefined,
  };
}

export function refCycle(): Problem {
  return invalid(
    "this $ref leads back to itself",
    "a schema may only recur under properties, items or additionalProperties",
  );
}

export function requiredDefault(key: string): Problem {
  return invalid(
    `${quote(key)} is required, so its default would never be used`,
    "remove it from required, or remove the default",
  );
}

export function badDefault(violation: Violation): Problem {
  const { message } = violationProblem({ ...violation, path: ["default", ...violation.path] });
  return invalid(`the default does not conform: ${message}`, "change the default, or the schema beside it");
}

export function endlessDefault(): Problem {
  return invalid("this default holds itself, so filling it in would never end", "remove it, or make it null");
}

export function misplacedSecret(): Problem {
  return invalid("only a config variable can be secret", "declare the value under config_schema, or remove secret");
}
