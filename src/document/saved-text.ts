/** At the start of the text, and on either side of the `---` between two files that were joined. */
const BYTE_ORDER_MARKS = /(?<=^|(?:^|\n)---\n)\ufeff|(?<=\n)\ufeff(?=---)/g;

/** Without byte-order marks, and with every line break a line feed. No line or column moves. */
export function cleanText(saved: string): string {
  const text = saved.replace(/\r\n?/g, "\n");
  return text.includes("\ufeff") ? text.replace(BYTE_ORDER_MARKS, "") : text;
}
