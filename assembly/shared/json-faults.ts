/** Why a text is not JSON. Both scanners report one of these, with the offset of the unit they stopped at. */
export const enum JsonFault {
  ExpectedValue,
  ExpectedKey,
  ExpectedColon,
  ExpectedCommaOrClose,
  TrailingText,
  /** At the raw control character, or at the end of the text. */
  UnclosedString,
  /** At the backslash. */
  BadEscape,
  /** Where a digit is missing. */
  BadNumber,
  NotUtf8,
}
