/** What a map holds for a key, made and stored on first use, even if it is undefined. */
export function cached<Key, Made>(store: Map<Key, Made>, key: Key, make: () => Made): Made {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Made;
  const made = make();
  store.set(key, made);
  return made;
}
