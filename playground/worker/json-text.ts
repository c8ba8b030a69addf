// JSON is laid out as text, since parsing it would respell numbers such as 1.50.

const SHOWN_LENGTH = 20_000;
const STRING_OR_PUNCTUATION = /"(?:[^"\\]|\\.)*"?|\{\}|\[\]|[{}[\],:]/g;

/** A result as the page shows it: a string as its text, anything else indented, and a long one cut short. */
export function displayed(json: string): string {
  const isText = json.startsWith('"') && json !== '""';
  const text: string = isText ? JSON.parse(json) : indented(json.slice(0, SHOWN_LENGTH + 1));
  if (text.length <= SHOWN_LENGTH) return text;
  return `${text.slice(0, SHOWN_LENGTH)}\n… cut short: the whole is ${json.length.toLocaleString("en")} characters of JSON`;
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
