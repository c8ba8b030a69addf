/** For each node, the nodes that it leads to. */
export type Adjacency = readonly (readonly number[])[];

/** The nodes that `start` leads to and that are not yet `seen`, each after those it leads to (cycles aside). */
export function postorder(next: Adjacency, start: number, seen: Uint8Array): number[] {
  if (seen[start]) return [];
  const finished: number[] = [];
  const trail = [{ node: start, tried: 0 }];
  seen[start] = 1;
  for (let top = trail.at(-1); top; top = trail.at(-1)) {
    const node = next[top.node].at(top.tried++);
    if (node === undefined) {
      finished.push(top.node);
      trail.pop();
    } else if (!seen[node]) {
      seen[node] = 1;
      trail.push({ node, tried: 0 });
    }
  }
  return finished;
}

/** The strongly connected components, each before those that it leads to. */
export function components(next: Adjacency): number[][] {
  const previous = next.map((): number[] => []);
  for (const [node, targets] of next.entries()) for (const target of targets) previous[target].push(node);
  const visited = new Uint8Array(next.length);
  const order = next.flatMap((_, node) => postorder(next, node, visited)).reverse();
  const grouped = new Uint8Array(next.length);
  return order.map((node) => postorder(previous, node, grouped)).filter((group) => group.length > 0);
}
