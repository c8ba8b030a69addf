import { TemplateToken } from "../../../assembly/shared/template-tokenizer.ts";
import { takesCount } from "../../ir/functions/row.ts";
import { maxTreeHeight } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";
import type { Value } from "../../value/value.ts";
import { functionNamed } from "./functions.ts";
import { characterValue, numberValue, stringValue } from "./literals.ts";
import * as messages from "./messages.ts";
import { checkName, Refusal, type Tokens } from "./tokens.ts";
import type { Binding, Field, Operand, Range } from "./tree.ts";
import { Variables } from "./variables.ts";

const CONSTANTS: Readonly<Record<string, Value>> = { true: true, false: false, nil: null };

interface Name {
  readonly name: string;
  readonly span: Span;
}

/** Parses what stands inside the actions of one template or sub-template. */
export class PipelineParser {
  readonly variables = new Variables();
  readonly #heights = new Map<Operand, number>();

  constructor(private readonly tokens: Tokens) {}

  pipeline(): Operand {
    const [target, second] = this.#targets();
    if (second) throw new Refusal(messages.twoVariables(second.span));
    if (!target) return this.#stages();
    const declares = this.#operator();
    const value = this.#stages();
    const binding = this.#bind(target, declares);
    const span = this.tokens.since(target.span.start);
    return this.#above([value], 1, { kind: "assignment", binding, declares, value, span });
  }

  rangeHead(): Pick<Range, "source" | "key" | "element" | "declares"> {
    const targets = this.#targets();
    const declares = targets.length === 0 || this.#operator();
    const source = this.#stages();
    const bindings = targets.map((target) => this.#bind(target, declares));
    return { source, element: bindings.at(-1), key: bindings.at(-2), declares };
  }

  /** A word that is no function, no constant, and not the start of a path that lacks its dot. */
  atUnknownWord(): boolean {
    const { tokens } = this;
    return this.#atFunction() && !functionNamed(tokens.text()) && tokens.source[tokens.span().end] !== ".";
  }

  /** The one or two variables before `:=` or `=`, if there are any. */
  #targets(): Name[] {
    const { tokens } = this;
    if (tokens.kind() !== TemplateToken.Variable) return [];
    const next = tokens.kind(1);
    if (next !== TemplateToken.Declare && next !== TemplateToken.Assign && next !== TemplateToken.Comma) return [];
    const first = this.#variableName();
    return tokens.accept(TemplateToken.Comma) ? [first, this.#variableName()] : [first];
  }

  /** Whether the operator declares. */
  #operator(): boolean {
    if (this.tokens.accept(TemplateToken.Assign)) return false;
    this.tokens.expect(TemplateToken.Declare, ":=");
    return true;
  }

  #variableName(): Name {
    const { tokens } = this;
    if (tokens.kind() !== TemplateToken.Variable) throw tokens.unexpected("a variable");
    const name = tokens.text();
    // With the `$` read as `_`, a digit may follow it.
    checkName(`_${name.slice(1)}`, tokens.span().start);
    return { name, span: tokens.take() };
  }

  #bind(target: Name, declares: boolean): Binding {
    if (declares) return this.variables.declare(target.name);
    const binding = this.#resolve(target);
    binding.isAssigned = true;
    return binding;
  }

  #resolve({ name, span }: Name): Binding {
    const binding = this.variables.find(name);
    if (binding) return binding;
    this.tokens.report(() => messages.undefinedVariable(span, name, this.variables.names()));
    // Declared all the same, so that its other uses are not reported too.
    return this.variables.declare(name);
  }

  #stages(): Operand {
    const { tokens } = this;
    let value = this.#atFunction() ? this.#call() : this.#loneOperand();
    while (tokens.accept(TemplateToken.Pipe)) {
      if (this.#atFunction()) value = this.#call(value);
      else if (this.#atOperand()) throw new Refusal(messages.stageNotFunction(this.#operand().span));
      else throw tokens.unexpected("a function");
    }
    return value;
  }

  #loneOperand(): Operand {
    const value = this.#operand();
    if (value.kind === "literal" && value.value === null) this.tokens.report(() => messages.nilAlone(value.span));
    if (this.#atArgument()) throw new Refusal(messages.argumentWithoutFunction(this.#operand().span));
    return value;
  }

  #call(piped?: Operand): Operand {
    const { tokens } = this;
    const { name, span: nameSpan } = this.#functionName();
    const args: Operand[] = [];
    while (this.#atArgument()) args.push(this.#operand());
    if (piped) args.push(piped);
    const span = tokens.since(piped?.span.start ?? nameSpan.start);
    const callee = functionNamed(name);
    if (!callee) return standIn(span);
    const isPiped = piped !== undefined;
    if (!takesCount(callee, args.length)) {
      // In `join(a, b)` and `len -}}` the count is wrong only because of what follows.
      if (!this.#atCommandEnd()) throw tokens.unexpected("a space and an argument");
      tokens.report(() => messages.wrongArgumentCount(nameSpan, callee, args.length, isPiped));
    }
    return this.#above(args, 1, { kind: "call", callee, args, isPiped, nameSpan, span });
  }

  #functionName(): Name {
    const { tokens } = this;
    const name = tokens.text();
    const span = tokens.take();
    checkName(name, span.start);
    if (this.#fields().length > 0) {
      const path = tokens.since(span.start);
      tokens.report(() => messages.pathWithoutDot(path, tokens.source.slice(path.start, path.end)));
    } else if (!functionNamed(name)) tokens.report(() => messages.unknownFunction(span, name));
    return { name, span };
  }

  #operand(): Operand {
    const { tokens } = this;
    const { start } = tokens.span();
    switch (tokens.kind()) {
      case TemplateToken.Dot:
        return { kind: "dot", span: tokens.take() };
      case TemplateToken.Field:
        return this.#path({ kind: "dot", span: { start, end: start + 1 } }, start, [this.#field()]);
      case TemplateToken.Variable: {
        const name = this.#variableName();
        return this.#path({ kind: "variable", binding: this.#resolve(name), span: name.span }, start);
      }
      case TemplateToken.LeftParen: {
        const inner = tokens.nested(tokens.take(), () => this.pipeline());
        tokens.expect(TemplateToken.RightParen, ")");
        return this.#path(inner, start);
      }
      default:
        return this.#atFunction() ? this.#misplacedFunction() : this.#literal();
    }
  }

  #misplacedFunction(): Operand {
    const { name, span } = this.#functionName();
    const callee = functionNamed(name);
    if (callee) this.tokens.report(() => messages.functionAsArgument(span, callee));
    return standIn(span);
  }

  #literal(): Operand {
    const value = this.#literalValue(this.tokens.text(), this.tokens.span());
    return { kind: "literal", value, span: this.tokens.take() };
  }

  #literalValue(text: string, span: Span): Value {
    switch (this.tokens.kind()) {
      case TemplateToken.Word:
        return CONSTANTS[text];
      case TemplateToken.Number:
        return numberValue(text, span);
      case TemplateToken.Character:
        return characterValue(text, span);
      case TemplateToken.String:
      case TemplateToken.RawString:
        return stringValue(text, span);
      default:
        throw this.tokens.unexpected("a value");
    }
  }

  #path(base: Operand, start: number, first: Field[] = []): Operand {
    const fields = first.concat(this.#fields());
    if (fields.length === 0) return base;
    return this.#above([base], fields.length, { kind: "path", base, fields, span: this.tokens.since(start) });
  }

  #fields(): Field[] {
    const fields: Field[] = [];
    while (this.tokens.kind() === TemplateToken.Field && this.tokens.touches()) fields.push(this.#field());
    return fields;
  }

  #field(): Field {
    const name = this.tokens.text().slice(1);
    const { start, end } = this.tokens.take();
    checkName(name, start + 1);
    return { name, span: { start: start + 1, end } };
  }

  /** Paths and pipelines are flat as written but nest once lowered, so their height is bounded here. */
  #above(children: readonly Operand[], levels: number, operand: Operand): Operand {
    const { depth, limits } = this.tokens;
    const height = levels + children.reduce((tallest, child) => Math.max(tallest, this.#heights.get(child) ?? 0), 0);
    if (depth + height > maxTreeHeight(limits)) throw new Refusal(messages.chainTooLong(operand.span, limits));
    this.#heights.set(operand, height);
    return operand;
  }

  #atFunction(): boolean {
    return this.tokens.kind() === TemplateToken.Word && !Object.hasOwn(CONSTANTS, this.tokens.text());
  }

  #atArgument(): boolean {
    return this.#atOperand() && !this.tokens.touches();
  }

  #atOperand(): boolean {
    const kind = this.tokens.kind();
    return kind >= TemplateToken.Dot && kind <= TemplateToken.LeftParen;
  }

  #atCommandEnd(): boolean {
    const kind = this.tokens.kind();
    return kind === TemplateToken.Close || kind === TemplateToken.Pipe || kind === TemplateToken.RightParen;
  }
}

/** Takes the place of a faulty operand, so that the rest of the template can be read. */
function standIn(span: Span): Operand {
  return { kind: "dot", span };
}
