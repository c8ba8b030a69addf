import type { Expr, ExprSlot } from "./tree.ts";

function expressionsOf(slot: ExprSlot): readonly Expr[] {
  if (slot.kind === "interpolation") return slot.parts.filter((part) => typeof part !== "string");
  return slot.kind === "expression" ? [slot.expr] : [];
}

/** The parser puts a `missing` node at the top of each expression in which it found a fault. */
export function hasSyntaxError(slot: ExprSlot | undefined): boolean {
  return slot !== undefined && expressionsOf(slot).some(({ kind }) => kind === "missing");
}

export function operandsOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "literal":
    case "name":
      return [];
    case "field":
    case "element":
      return [expr.object];
    case "missing":
      return expr.fieldOf ? [expr.fieldOf] : expr.parts;
    case "lookup":
      return [expr.object, expr.key];
    case "unary":
      return [expr.operand];
    case "binary":
      return [expr.left, expr.right];
    case "conditional":
      return [expr.test, expr.yes, expr.no];
    case "array":
      return expr.items;
    case "object":
      return expr.entries.map(([, member]) => member);
    case "call":
      return expr.args;
    case "lambda":
      return [expr.body];
  }
}

/** Measured level by level, since a tree that has not been measured is not safe to recurse over. */
export function heightOf(expr: Expr): number {
  let height = 0;
  for (let level: readonly Expr[] = [expr]; level.length > 0; level = level.flatMap(operandsOf)) height++;
  return height;
}

/** Each root that a slot reads, with the literal keys that follow it. */
export function pathsRead(slot: ExprSlot): string[][] {
  const paths: string[][] = [];
  const visit = (expr: Expr, parameters: readonly (string | undefined)[]): string[] | undefined => {
    if (expr.kind === "name" && !parameters.includes(expr.name)) {
      paths.push([expr.name]);
      return paths.at(-1);
    }
    if (expr.kind === "field") {
      const path = visit(expr.object, parameters);
      path?.push(expr.key);
      return path;
    }
    const inScope = expr.kind === "lambda" ? [...parameters, expr.element, expr.index] : parameters;
    for (const operand of operandsOf(expr)) visit(operand, inScope);
    return undefined;
  };
  for (const expr of expressionsOf(slot)) visit(expr, []);
  return paths;
}

/** A name, and any fields after it. */
export function isPlainPath(expr: Expr): boolean {
  return expr.kind === "name" || (expr.kind === "field" && isPlainPath(expr.object));
}
