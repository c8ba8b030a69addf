import { TemplateToken } from "../../../assembly/shared/template-tokenizer.ts";
import { type FunctionRow, takesCount } from "../../ir/functions/row.ts";
import { maxTreeHeight } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";
import type { Value } from "../../value/value.ts";
import { SourceOverLimit } from "../faults.ts";
import { functionNamed } from "./functions.ts";
import { characterValue, numberValue, type Report, stringValue } from "./literals.ts";
import * as messages from "./syntax-messages.ts";
import type { TemplateTokens } from "./tokens.ts";
import type { CallOperand, Name, Operand, Range, VariableName } from "./tree.ts";
import { Variables } from "./variables.ts";

const CONSTANTS: Readonly<Record<string, Value>> = { true: true, false: false, nil: null };

/** Parses what stands inside the actions of one template or sub-template. */
export class PipelineParser {
  readonly variables: Variables;
  readonly #tokens: TemplateTokens;
  readonly #heights = new Map<Operand, number>();
  #assignments = 0;

  constructor(tokens: TemplateTokens) {
    this.#tokens = tokens;
    this.variables = new Variables(() => tokens.start);
  }

  pipeline(): Operand {
    const [first, second] = this.#targets();
    if (!first) return this.#stages();
    if (second) this.#tokens.report(() => messages.twoVariables(second.span));
    const declares = this.#operator();
    const value = this.#stages();
    this.#assignments++;
    const target = this.#bind(first, declares);
    if (second) this.#bind(second, declares);
    const span = this.#tokens.since(first.span.start);
    return this.#above([value], 1, { kind: "assignment", target, declares, value, span });
  }

  rangeHead(): Pick<Range, "source" | "key" | "element" | "declares"> {
    const targets = this.#targets();
    const declares = targets.length === 0 || this.#operator();
    const source = this.#stages();
    const bound = targets.map((target) => this.#bind(target, declares));
    return { source, element: bound.at(-1), key: bound.at(-2), declares };
  }

  /** A word that is no function, no constant, and not the start of a path that lacks its dot. */
  atUnknownWord(): boolean {
    const tokens = this.#tokens;
    return this.#atFunction() && !functionNamed(tokens.text()) && tokens.source[tokens.end] !== ".";
  }

  /** The one or two variables before `:=` or `=`, if there are any. */
  #targets(): Name[] {
    const tokens = this.#tokens;
    if (!tokens.is(TemplateToken.Variable)) return [];
    const next = tokens.kindAhead(1);
    if (next !== TemplateToken.Declare && next !== TemplateToken.Assign && next !== TemplateToken.Comma) return [];
    const first = this.#variableName();
    if (!tokens.accept(TemplateToken.Comma)) return [first];
    if (tokens.is(TemplateToken.Variable)) return [first, this.#variableName()];
    tokens.abandon(tokens.unexpected("a variable"));
    return [first];
  }

  /** Whether the operator declares. */
  #operator(): boolean {
    const tokens = this.#tokens;
    if (tokens.accept(TemplateToken.Assign)) return false;
    if (!tokens.accept(TemplateToken.Declare)) tokens.abandon(tokens.unexpected(":="));
    return true;
  }

  #variableName(): Name {
    const tokens = this.#tokens;
    const name = tokens.text();
    // With the `$` read as `_`, a digit may follow it.
    tokens.checkName(`_${name.slice(1)}`, tokens.start);
    return { name, span: tokens.take() };
  }

  #bind(target: Name, declares: boolean): VariableName {
    if (declares) return { binding: this.variables.declare(target.name, target.span), span: target.span };
    const resolved = this.#resolve(target);
    resolved.binding.isAssigned = true;
    return resolved;
  }

  #resolve({ name, span }: Name): VariableName {
    const tokens = this.#tokens;
    const binding = this.variables.find(name);
    if (binding) return { binding, span };
    if (!tokens.hasSkippedDeclaration) {
      tokens.report(() => messages.undefinedVariable(span, name, this.variables.names()));
    }
    // Declared all the same, so that its other uses are not reported too.
    return { binding: this.variables.declare(name, span), span };
  }

  #stages(): Operand {
    const tokens = this.#tokens;
    let value = this.#atFunction() ? this.#call() : this.#loneOperand();
    while (tokens.accept(TemplateToken.Pipe)) {
      if (this.#atFunction()) value = this.#call(value);
      else if (!this.#atOperand()) return this.#unfinished(value, "a function");
      else {
        const stage = this.#operand();
        tokens.abandon(() => messages.stageNotFunction(stage.span));
        return this.#missing(value.span.start, [value, stage]);
      }
    }
    return this.#atCommandEnd() ? value : this.#unfinished(value, "}}");
  }

  #unfinished(value: Operand, expected: string): Operand {
    const tokens = this.#tokens;
    tokens.abandon(tokens.unexpected(expected));
    return this.#missing(value.span.start, [value]);
  }

  #loneOperand(): Operand {
    const tokens = this.#tokens;
    const value = this.#operand();
    if (value.kind === "literal" && value.value === null) {
      tokens.report(() => messages.nilAlone(value.span));
      return this.#missing(value.span.start);
    }
    if (!this.#atArgument()) return value;
    const extra = this.#operand();
    tokens.abandon(() => messages.argumentWithoutFunction(extra.span));
    return this.#missing(value.span.start, [value, extra]);
  }

  #call(piped?: Operand): Operand {
    const tokens = this.#tokens;
    const nameSpan = tokens.span();
    const callee = this.#callee();
    const args: Operand[] = [];
    while (this.#atArgument()) {
      const before = this.#assignments;
      const argument = this.#operand();
      const maySetLate = args.push(argument) > 1 && this.#assignments > before;
      if (callee?.shortCircuits && maySetLate)
        tokens.report(() => messages.skippedAssignment(argument.span, callee.name));
    }
    if (piped) args.push(piped);
    const { start } = piped?.span ?? nameSpan;
    const isPiped = piped !== undefined;
    // In `join(a, b)` and `len -}}` the count is wrong only because of what follows.
    if (!this.#atCommandEnd() || tokens.is(TemplateToken.End)) {
      tokens.abandon(tokens.unexpected(callee && takesCount(callee, args.length) ? "}}" : "a space and an argument"));
    }
    if (!callee) return this.#missing(start, args);
    if (!takesCount(callee, args.length)) {
      tokens.report(() => messages.wrongArgumentCount(nameSpan, callee, args.length, isPiped));
    }
    const call: CallOperand = { kind: "call", callee, args, isPiped, nameSpan, span: tokens.since(start) };
    return tokens.isActionFaulty
      ? this.#missing(start, args, call)
      : this.#above(args, Math.max(1, args.length - 1), call);
  }

  /** Reads the name of a function. Nothing if there is no such function here. */
  #callee(): FunctionRow | undefined {
    const tokens = this.#tokens;
    const name = tokens.text();
    const span = tokens.take();
    if (!tokens.checkName(name, span.start)) return undefined;
    if (this.#fields().length > 0) {
      const path = tokens.since(span.start);
      tokens.report(() => messages.pathWithoutDot(path, tokens.source.slice(path.start, path.end)));
      return undefined;
    }
    const callee = functionNamed(name);
    if (callee?.allowed.includes(tokens.setting)) return callee;
    tokens.report(() =>
      callee ? messages.notInLoop(span, name) : messages.unknownFunction(span, name, tokens.setting),
    );
    return undefined;
  }

  #operand(): Operand {
    const tokens = this.#tokens;
    const { start } = tokens;
    switch (tokens.kind) {
      case TemplateToken.Dot:
        return { kind: "dot", span: tokens.take() };
      case TemplateToken.Field:
        return this.#path({ kind: "dot", span: { start, end: start + 1 } }, start, [this.#field()]);
      case TemplateToken.Variable:
        return this.#path({ kind: "variable", ...this.#resolve(this.#variableName()) }, start);
      case TemplateToken.LeftParen: {
        const inner = tokens.nested(tokens.take(), () => this.pipeline());
        return tokens.accept(TemplateToken.RightParen) ? this.#path(inner, start) : this.#unfinished(inner, ")");
      }
      default:
        return this.#atFunction() ? this.#misplacedFunction() : this.#literal();
    }
  }

  #misplacedFunction(): Operand {
    const span = this.#tokens.span();
    const callee = this.#callee();
    if (callee) this.#tokens.report(() => messages.functionAsArgument(span, callee));
    return this.#missing(span.start);
  }

  #literal(): Operand {
    const tokens = this.#tokens;
    const { takenEnd } = tokens;
    if (!this.#atOperand()) {
      tokens.abandon(tokens.unexpected("a value"));
      return this.#missing(takenEnd);
    }
    const value = this.#literalValue(tokens.text(), tokens.span());
    const span = tokens.take();
    return value === undefined ? this.#missing(span.start) : { kind: "literal", value, span };
  }

  #literalValue(text: string, span: Span): Value | undefined {
    const report: Report = (fault) => this.#tokens.report(() => fault);
    switch (this.#tokens.kind) {
      case TemplateToken.Word:
        return CONSTANTS[text];
      case TemplateToken.Number:
        return numberValue(text, span, report);
      case TemplateToken.Character:
        return characterValue(text, span, report);
      default:
        return stringValue(text, span, report);
    }
  }

  #path(base: Operand, start: number, first: Name[] = []): Operand {
    const tokens = this.#tokens;
    const fields = first.concat(this.#fields());
    if (tokens.is(TemplateToken.Dot) && tokens.touches()) {
      tokens.report(tokens.unexpected("a field name"));
      const { end } = tokens.take();
      fields.push({ name: "", span: { start: end, end } });
    }
    if (fields.length === 0) return base;
    return this.#above([base], fields.length, { kind: "path", base, fields, span: tokens.since(start) });
  }

  #fields(): Name[] {
    const fields: Name[] = [];
    while (this.#tokens.is(TemplateToken.Field) && this.#tokens.touches()) fields.push(this.#field());
    return fields;
  }

  #field(): Name {
    const tokens = this.#tokens;
    const name = tokens.text().slice(1);
    const { start, end } = tokens.take();
    // In `.content-type`, the part before the hyphen is not the key that was meant.
    const isCut =
      tokens.source[end] === "-" && tokens.is(TemplateToken.Stray) && tokens.kindAhead(1) === TemplateToken.Word;
    return { name: tokens.checkName(name, start + 1) && !isCut ? name : "", span: { start: start + 1, end } };
  }

  /** It reaches to the next token, so that it takes in a caret that rests in the white space before that. */
  #missing(start: number, parts: readonly Operand[] = [], call?: CallOperand): Operand {
    const span = { start, end: this.#tokens.start };
    return this.#above(parts, 1, { kind: "missing", parts, call, span });
  }

  /** Paths, pipelines and sums are flat as written but nest once lowered, so their height is bounded here. */
  #above(children: readonly Operand[], levels: number, operand: Operand): Operand {
    const { depth, limits } = this.#tokens;
    const height = levels + children.reduce((tallest, child) => Math.max(tallest, this.#heights.get(child) ?? 0), 0);
    if (depth + height > maxTreeHeight(limits)) throw new SourceOverLimit(messages.chainTooLong(operand.span, limits));
    this.#heights.set(operand, height);
    return operand;
  }

  #atFunction(): boolean {
    return this.#tokens.is(TemplateToken.Word) && !Object.hasOwn(CONSTANTS, this.#tokens.text());
  }

  #atArgument(): boolean {
    return this.#atOperand() && !this.#tokens.touches();
  }

  #atOperand(): boolean {
    const { kind } = this.#tokens;
    return kind >= TemplateToken.Dot && kind <= TemplateToken.LeftParen;
  }

  #atCommandEnd(): boolean {
    const tokens = this.#tokens;
    return tokens.atActionEnd() || tokens.is(TemplateToken.Pipe) || tokens.is(TemplateToken.RightParen);
  }
}
