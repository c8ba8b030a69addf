import { isFormula } from "../../ir/formula.ts";
import type { Ir, Node } from "../../ir/nodes.ts";
import { OWN_COSTS } from "../../ir/weight.ts";
import type { Limits } from "../../source/limits.ts";
import type { Value } from "../../value/value.ts";
import { compileCel } from "./cel/compile.ts";
import { compileArray, compileObject } from "./containers.ts";
import { compileFormula } from "./formula.ts";
import { compileCall } from "./functions/index.ts";
import type { InlineCaches } from "./inline-caches.ts";
import {
  compileChoice,
  compileCoalesce,
  compileConnective,
  compileEquality,
  compileNot,
  compileOrdering,
} from "./logic.ts";
import { compileConform } from "./members.ts";
import { compileElement, compileLookup } from "./navigation.ts";
import { compilePath, type PathCompiler, sharedPathsOf } from "./paths.ts";
import type { Closure } from "./state.ts";
import { StatementCompiler } from "./statements.ts";

/** Turns the nodes of one program into closures. */
export class NodeCompiler implements PathCompiler {
  /** How many a call needs, those of shared paths included. */
  readonly variables: number;
  readonly sharedPaths: PathCompiler["sharedPaths"];
  readonly #statements: StatementCompiler;

  constructor(
    ir: Ir,
    readonly limits: Limits,
    readonly caches: InlineCaches | undefined,
    readonly costs = OWN_COSTS,
  ) {
    const { variableOf, variables } = sharedPathsOf(ir);
    this.variables = variables;
    this.sharedPaths = variableOf;
    this.#statements = new StatementCompiler(this, ir.routines);
  }

  node(node: Node): Closure {
    if (isFormula(node)) return compileFormula(node, this);
    switch (node.op) {
      case "constant":
        return constant(node.value);
      case "context":
        return (state) => state.context;
      case "conform":
        return compileConform(node, this);
      case "variable":
        return variable(node.variable);
      case "array":
        return compileArray(node, this);
      case "object":
        return compileObject(node, this);
      case "call":
        return compileCall(node, this);
      case "text":
        return this.#statements.text(node);
      case "fieldOrFail":
      case "fieldOrNull":
      case "fieldOrError":
        return compilePath(node, this);
      case "elementOrNull":
        return compileElement(node, this);
      case "lookupOrNull":
        return compileLookup(node, this);
      case "less":
      case "lessOrEqual":
      case "greater":
      case "greaterOrEqual":
        return compileOrdering(node, this);
      case "equal":
      case "notEqual":
        return compileEquality(node, this);
      case "and":
      case "or":
        return compileConnective(node, this);
      case "not":
        return compileNot(node, this);
      case "coalesce":
        return compileCoalesce(node, this);
      case "choose":
        return compileChoice(node, this);
      default:
        // Values of CEL's own kinds pass only between CEL nodes, and the root of a condition gives JSON.
        return compileCel(node, this) as Closure;
    }
  }
}

function constant(value: Value): Closure {
  return () => value;
}

function variable(number: number): Closure {
  return (state) => state.variables[number] as Value;
}
