import type { Value } from "../../../value/value.ts";
import { withLambda } from "./calling.ts";

export const map = withLambda((state, list, f) => {
  const results: Value[] = [];
  for (let at = 0; at < list.length; at++) results.push(f.call(state, list, at));
  return results;
});
