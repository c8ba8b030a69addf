export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;

/** With its line break, if it has one. */
export function firstLine(lines: Uint8Array): Uint8Array {
  return lines.subarray(0, lines.indexOf(LINE_FEED) + 1 || lines.length);
}

export function withoutBreak(line: Uint8Array): Uint8Array {
  let end = line.length;
  if (line[end - 1] === LINE_FEED) end--;
  if (line[end - 1] === CARRIAGE_RETURN) end--;
  return line.subarray(0, end);
}

/** The same array, unless it starts with a UTF-8 byte-order mark. */
export function withoutMark(bytes: Uint8Array): Uint8Array {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}
