/** A function that does its work on the first call only. */
export function once<Result>(make: () => Result): () => Result {
  let made: { readonly result: Result } | undefined;
  return () => {
    made ??= { result: make() };
    return made.result;
  };
}

/** A function whose result for an object is worked out once, and kept for as long as that object lives. */
export function memoized<Key extends object, Made>(make: (key: Key) => Made): (key: Key) => Made {
  const results = new WeakMap<Key, Made>();
  return (key) => {
    if (!results.has(key)) results.set(key, make(key));
    return results.get(key) as Made;
  };
}
