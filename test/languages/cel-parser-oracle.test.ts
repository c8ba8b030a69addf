// Holds the CEL parser to that of @marcbachmann/cel-js on valid CEL: both trees are printed as nested lists.
import { Environment } from "@marcbachmann/cel-js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { coreTokenizer } from "../../bindings/core.ts";
import { portableTokenizer } from "../../bindings/tokenizer.ts";
import { parseCel } from "../../src/languages/cel/parse.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";

const gap = fc.constantFrom("", "", " ", "\n", " // a 'comment'\n");
const name = fc.constantFrom("a", "b", "r", "rb", "inputs", "in_stock", "true_count", "_x1");
const piece = fc.constantFrom(
  "x",
  " ",
  "é",
  "😀",
  "//",
  ...String.raw`\n \\ \' \" \? \x41 \u00e9 \U0001F600 \101`.split(" "),
);
const string = fc
  .tuple(fc.constantFrom("'", '"', "'''", '"""'), fc.array(piece, { maxLength: 4 }))
  .map(([quote, pieces]) => quote + pieces.join("") + quote);
const scalar = fc.constantFrom(
  ...String.raw`0 7 0x1F 3u 0xFu 1.5 2e3 1.5E-2 9007199254740993 true false null r'\d+' R"a" b'a\xff\001' ''`.split(
    " ",
  ),
);

const spaced = (...parts) =>
  fc
    .tuple(...parts.flatMap((part) => [typeof part === "string" ? fc.constant(part) : part, gap]))
    .map((all) => all.join(""));
const listed = (item) => fc.array(item, { maxLength: 3 }).map((items) => items.join(","));
const chain = (operand, ...operators) =>
  fc
    .tuple(operand, fc.array(spaced(fc.constantFrom(...operators), operand), { maxLength: 2 }))
    .map(([first, rest]) => first + rest.join(""));

function expression(depth) {
  if (depth === 0) return fc.oneof(name, string, scalar);
  const inner = expression(depth - 1);
  const primary = fc.oneof(
    name,
    spaced("(", inner, ")"),
    spaced("[", listed(inner), "]"),
    spaced("{ ", listed(spaced(inner, ":", inner)), "}"),
    spaced(fc.constantFrom("size", "string", "dyn"), "(", inner, ")"),
    spaced("has", "(", name, ".", name, ")"),
  );
  const step = fc.oneof(
    spaced(".", name),
    spaced(".?", name),
    spaced(fc.constantFrom("[", "[?"), inner, "]"),
    spaced(".", "contains", "(", inner, ")"),
    spaced(".", fc.constantFrom("all", "exists", "exists_one", "filter", "map"), "(", name, ",", inner, ")"),
  );
  const member = fc.tuple(primary, fc.array(step, { maxLength: 2 })).map(([first, steps]) => first + steps.join(""));
  const unary = spaced(
    fc.constantFrom("", "", "!", "-", "!!"),
    fc.oneof({ arbitrary: expression(0), weight: 5 }, member),
  );
  const sum = fc.oneof(unary, chain(unary, "+", "-", "*", " / ", "%"));
  // The library binds `==` and `!=` more loosely than `<`, where CEL has one level, so no chain mixes them.
  const relation = fc.oneof(sum, chain(sum, "==", "!="), chain(sum, "<", "<=", ">", ">=", " in "));
  const logic = fc.oneof(relation, chain(relation, "&&", "||"));
  return fc.oneof(
    logic,
    spaced(unary, "?", unary, ":", logic),
    spaced(logic, "?", unary, ":", unary, "?", unary, ":", unary),
  );
}

const isNumber = (value) => typeof value === "bigint" || typeof value === "number";

function theirs({ op, args }) {
  if (op === "value")
    return args instanceof Uint8Array ? { bytes: [...args] } : args?.value ? { uint: args.value } : args;
  if (op === "id") return { name: args };
  if (op === "!_" || op === "-_") return negated(op[0], theirs(args));
  if (op === "." || op === ".?") return [op, theirs(args[0]), args[1]];
  if (op === "call") return [args[0], ...args[1].map(theirs)];
  if (op === "rcall") return [args[0], theirs(args[1]), ...args[2].map(theirs)];
  return [op, ...args.flat().map(theirs)];
}

/** The library keeps a number's sign as a node of its own. */
const negated = (operator, operand) => (operator === "-" && isNumber(operand) ? -operand : [operator, operand]);

function ours(tree, source) {
  const of = (...trees) => trees.filter(Boolean).map((part) => ours(part, source));
  const token = source.slice(tree.token.start, tree.token.end);
  const mark = tree.optional === true ? "?" : "";
  switch (tree.kind) {
    case "constant":
      return tree.value;
    case "literal": {
      const { type, value } = tree.literal;
      return type === "bytes" ? { bytes: [...value] } : type === "uint" ? { uint: value } : value;
    }
    case "root":
    case "variable":
      return { name: token };
    case "select":
      return [tree.bracketed ? `[${mark}]` : `.${mark}`, ...of(tree.object), tree.key];
    case "index":
      return [`[${mark}]`, ...of(tree.object, tree.key)];
    case "has":
      return ["has", ...of(tree.path)];
    case "call":
      return tree.args.length === 1 ? negated(token, ...of(...tree.args)) : [token, ...of(...tree.args)];
    case "list":
      return ["list", ...of(...tree.items)];
    case "map":
      return ["map", ...of(...tree.entries.flat())];
    case "and":
    case "or":
      return [token, ...of(tree.left, tree.right)];
    case "choose":
      return ["?:", ...of(tree.test, tree.yes, tree.no)];
    default:
      return [token, ...of(tree.source), { name: tree.binding.name }, ...of(tree.test, tree.transform)];
  }
}

const library = new Environment({ unlistedVariablesAreDyn: true, enableOptionalTypes: true });

test.each([
  ["the core's tokenizer", coreTokenizer],
  ["the tokenizer in JavaScript", portableTokenizer],
])("valid CEL has the library's tree, with %s", (_name, tokenizer) => {
  const holds = (source) => {
    const { tree, faults } = parseCel(source, { tokenizer, limits: DEFAULT_LIMITS });
    expect(faults).toEqual([]);
    expect(ours(tree, source)).toEqual(theirs(library.parse(source).ast));
  };
  fc.assert(fc.property(expression(2), holds), { seed: 13, numRuns: 300 });
});
