// JSON is laid out as text, since parsing it would respell numbers such as 1.50.

const SHOWN_LENGTH = 20_000;
const KINDS: Record<string, string> = {
  '"': "string",
  "{": "object",
  "[": "array",
  t: "boolean",
  f: "boolean",
  n: "null",
};
const STRING_OR_PUNCTUATION = /"(?:[^"\\]|\\.)*"?|\{\}|\[\]|[{}[\],:]/g;

/** A result as the page shows it: indented JSON, but a string of several lines as its text. A long one is cut short. */
export function displayed(json: string): string {
  const string: string | undefined = json.startsWith('"') ? JSON.parse(json) : undefined;
  return cutShort(string?.includes("\n") ? string : indented(json.slice(0, SHOWN_LENGTH + 1)));
}

export function cutShort(text: string): string {
  if (text.length <= SHOWN_LENGTH) return text;
  return `${text.slice(0, SHOWN_LENGTH)}\n… cut short after ${SHOWN_LENGTH.toLocaleString("en")} characters`;
}

export function kindOf(json: string): string {
  return KINDS[json[0]] ?? "number";
}

function indented(compact: string): string {
  let depth = 0;
  const lineBreak = (change: number): string => {
    depth += change;
    return `\n${"  ".repeat(depth)}`;
  };
  return compact.replace(STRING_OR_PUNCTUATION, (token) => {
    if (token === "{" || token === "[") return token + lineBreak(1);
    if (token === "}" || token === "]") return lineBreak(-1) + token;
    if (token === ",") return token + lineBreak(0);
    return token === ":" ? ": " : token;
  });
}

/** Valid JSON on one line, as an NDJSON record is written. */
export function compacted(json: string): string {
  return json.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|\s+/g, "$1");
}
