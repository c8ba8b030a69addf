import type { Ir, Node, Statement } from "./nodes.ts";

/** Gives what stands in place of a part. The children of `copy` have been rewritten already. */
export interface Rewrite {
  node(copy: Node, original: Node): Node;
  statement?(copy: Statement, original: Statement): Statement;
}

/** A copy of a program, rewritten from the leaves up. */
export function rewriteIr(ir: Ir, rewrite: Rewrite): Ir {
  const rewriter = new Rewriter(rewrite);
  const routines = ir.routines.map((routine) => ({ ...routine, body: rewriter.body(routine.body) }));
  return { ...ir, root: rewriter.node(ir.root), routines };
}

export function rewriteNode(node: Node, rewrite: Rewrite): Node {
  return new Rewriter(rewrite).node(node);
}

class Rewriter {
  constructor(readonly rewrite: Rewrite) {}

  readonly node = (node: Node): Node => this.rewrite.node(this.#copyNode(node), node);

  body(statements: readonly Statement[]): Statement[] {
    return statements.map((statement) => {
      const copy = this.#copyStatement(statement);
      return this.rewrite.statement?.(copy, statement) ?? copy;
    });
  }

  #copyNode(part: Node): Node {
    const { node } = this;
    switch (part.op) {
      case "array":
      case "celList":
        return { ...part, items: part.items.map(node) };
      case "object":
        return { ...part, entries: part.entries.map(([key, member]) => [key, node(member)]) };
      case "celMap":
        return { ...part, entries: part.entries.map(([key, member]) => [node(key), node(member)]) };
      case "text":
        return { ...part, body: this.body(part.body) };
      case "lookupOrNull":
      case "lookupOrError":
        return { ...part, object: node(part.object), key: node(part.key) };
      case "choose":
      case "celChoose":
        return { ...part, test: node(part.test), yes: node(part.yes), no: node(part.no) };
      case "call": {
        const { args, lambda } = part;
        return { ...part, args: args.map(node), lambda: lambda && { ...lambda, body: node(lambda.body) } };
      }
      case "all":
      case "exists":
      case "existsOne":
        return { ...part, source: node(part.source), test: node(part.test) };
      case "collect": {
        const { source, test, transform } = part;
        return { ...part, source: node(source), test: test && node(test), transform: transform && node(transform) };
      }
      case "celBind":
        return { ...part, value: node(part.value), body: node(part.body) };
      case "celOperator":
        return { ...part, args: part.args.map(node) };
      case "fieldOrFail":
      case "fieldOrNull":
      case "fieldOrError":
      case "hasField":
      case "elementOrNull":
        return { ...part, object: node(part.object) };
      case "not":
      case "negate":
      case "plus":
      case "asInt":
      case "conform":
      case "asOptional":
      case "celResult":
        return { ...part, operand: node(part.operand) };
      case "add":
      case "subtract":
      case "multiply":
      case "divide":
      case "remainder":
      case "equal":
      case "notEqual":
      case "less":
      case "lessOrEqual":
      case "greater":
      case "greaterOrEqual":
      case "and":
      case "or":
      case "coalesce":
      case "celAnd":
      case "celOr":
        return { ...part, left: node(part.left), right: node(part.right) };
      case "constant":
      case "context":
      case "variable":
      case "celLiteral":
      case "celUnknown":
        return part;
    }
  }

  #copyStatement(part: Statement): Statement {
    const { node } = this;
    switch (part.op) {
      case "printScalar":
      case "printAny":
        return { ...part, operand: node(part.operand) };
      case "bind":
      case "assign":
        return { ...part, value: node(part.value) };
      case "if": {
        const arms = part.arms.map(({ setup, test, body }) => ({
          setup: this.body(setup),
          test: node(test),
          body: this.body(body),
        }));
        return { ...part, arms, otherwise: this.body(part.otherwise) };
      }
      case "range":
        return { ...part, source: node(part.source), body: this.body(part.body), otherwise: this.body(part.otherwise) };
      case "invoke":
        return { ...part, argument: node(part.argument) };
      case "literal":
      case "break":
      case "continue":
        return part;
    }
  }
}
