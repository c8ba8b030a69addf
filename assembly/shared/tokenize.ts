import { tokenizeCel } from "./cel-tokenizer.ts";
import { tokenizeExpr } from "./expr-tokenizer.ts";
import { tokenizeTemplate } from "./template-tokenizer.ts";
import * as io from "./token-io.ts";

export function tokenize(grammar: io.Grammar, unitAt: io.UnitReader, emit: io.TokenSink): void {
  if (grammar === io.Grammar.Cel) tokenizeCel(unitAt, emit);
  else if (grammar === io.Grammar.Template) tokenizeTemplate(unitAt, emit);
  else tokenizeExpr(unitAt, emit, grammar === io.Grammar.ExprBare);
}
