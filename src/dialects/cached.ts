/** What a map holds for a key, made and stored on first use. */
export function cached<Key, Made>(store: Map<Key, Made>, key: Key, make: () => Made): Made {
  const known = store.get(key);
  if (known !== undefined) return known;
  const made = make();
  store.set(key, made);
  return made;
}
