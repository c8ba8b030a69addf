/** Without a byte-order mark, and with every line break a line feed. No line or column moves. */
export function cleanText(saved: string): string {
  return saved.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}
