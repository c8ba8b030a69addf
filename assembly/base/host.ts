// The functions that the core imports from JavaScript. bindings/instance.ts supplies them.

/** Never returns: the host throws. */
export declare function unwind(): void;

/** JavaScript's conversions, since AssemblyScript's own differ from them in the last digit. */
export declare function parseDouble(text: usize, length: i32): f64;

/** Writes the shortest text that reads back, or with `exact` every digit of a whole number. Gives the length. */
export declare function formatDouble(value: f64, exact: bool, to: usize): i32;

/** Runs an RE2 pattern over the body of a JSON string. */
export declare function matches(pattern: i32, text: usize, length: i32): bool;

/** CEL's `double` of the body of a JSON string. Stores it at `to`, and gives -1 or else a `FailureCode`. */
export declare function readDouble(text: usize, length: i32, to: usize): i32;

/** Makes a string's pattern the `COMPUTED_PATTERN`. Gives its size: negated if it was compiled before, 0 if refused. */
export declare function compilePattern(source: usize, length: i32): i32;

/** From the body of a JSON string to that of its upper or lower case. Gives the length. */
export declare function changeCase(text: usize, length: i32, toUpper: bool, to: usize): i32;

/** Whether Go would print a code point outside ASCII as it is: a letter, a mark, a number, punctuation or a symbol. */
export declare function isPrintable(point: i32): bool;

/** Memory that outlasts the call, for the parts of a rule set. */
export declare function allocateLasting(size: usize): usize;
