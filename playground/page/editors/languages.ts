// Colouring only. What is wrong with a slot is for slotwise to say.
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { StreamLanguage, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import type { Mode } from "../../protocol.ts";

const TOKENS: readonly [RegExp, string][] = [
  [/^(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)/, "string"],
  [/^(?:\d[\d.]*|(?:true|false|null|nil)\b)/, "number"],
  [/^(?:if|else|end|range|with|define|template|in)\b/, "keyword"],
  [/^[.$]?\w+/, "variableName"],
];

function codeToken(stream: StringStream): string | null {
  const known = TOKENS.find(([pattern]) => stream.match(pattern));
  if (!known) stream.next();
  return known?.[1] ?? null;
}

/** Plain text, with code between two markers. Braces inside the code nest. */
function embedded(opener: RegExp, closer: RegExp): Extension {
  return StreamLanguage.define({
    startState: () => ({ depth: 0 }),
    token(stream, state) {
      const marker = state.depth === 0 ? opener : closer;
      if (state.depth <= 1 && stream.match(marker)) {
        state.depth = 1 - state.depth;
        return "keyword";
      }
      if (state.depth === 0) stream.next();
      else if (stream.eat("{")) state.depth++;
      else if (state.depth > 1 && stream.eat("}")) state.depth--;
      else return codeToken(stream);
      return null;
    },
  });
}

export const JSON_LANGUAGE: Extension = json();

export const LANGUAGES: Record<Mode, Extension> = {
  expr: embedded(/^\$[:{]/, /^\}/),
  template: embedded(/^\{\{-?/, /^-?\}\}/),
  cel: StreamLanguage.define({ token: codeToken }),
  definition: yaml(),
  rules: yaml(),
};
