import type { Answers, Reply, Request } from "../protocol.ts";
import { analyse } from "./analyse.ts";
import { race } from "./race.ts";

function replyTo({ job, draft }: Request): Reply<Answers[keyof Answers]> {
  try {
    return { answer: job === "race" ? race(draft) : analyse(draft) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => postMessage(replyTo(data)));
