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
      case "map":
        return { ...part, source: node(part.source), body: node(part.body) };
      case "all":
      case "exists":
      case "existsOne":
        return { ...part, source: node(part.source), test: node(part.test) };
      case "collect": {
        const { source, test, transform } = part;
        return { ...part, source: node(source), test: test && node(test), transform: transform && node(transform) };
      }
      case "celCall":
        return { ...part, args: part.args.map(node) };
      default:
        if ("object" in part) return { ...part, object: node(part.object) };
        if ("operand" in part) return { ...part, operand: node(part.operand) };
        return "left" in part ? { ...part, left: node(part.left), right: node(part.right) } : part;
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
      case "call":
        return { ...part, argument: node(part.argument) };
      default:
        return part;
    }
  }
}
