// Through `$ref` and YAML's aliases, a short draft can say a great deal. The page gets only as much as it can show at once.
import type { Analysis } from "../protocol.ts";

const MAX_TEXT_LENGTH = 300;
const SLOTS_EACH_WAY = 500;

export function abridged({ slots, chosen, facts, ...rest }: Analysis): Analysis {
  const at = chosen ? (slots?.indexOf(chosen) ?? 0) : 0;
  const near = slots
    ?.slice(Math.max(0, at - SLOTS_EACH_WAY), at + SLOTS_EACH_WAY)
    .map(({ address, position }) => ({ address: clipped(address), position }));
  const mayRead = facts?.mayRead && {
    ...facts.mayRead,
    paths: facts.mayRead.paths.map(({ path, type, description, isRead }) => ({
      path: clipped(path),
      type: clipped(type),
      description: description && clipped(description),
      isRead,
    })),
  };
  return {
    ...rest,
    slots: near,
    chosen: near?.[Math.min(at, SLOTS_EACH_WAY)],
    facts: facts && { ...facts, reads: facts.reads?.map(clipped), mayRead },
  };
}

function clipped(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
}
