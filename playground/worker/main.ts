import type { Answers, Draft, Job, Reply, Request } from "../protocol.ts";
import { analyse, isDefinition } from "./analyse.ts";
import { completeAt, hoverAt } from "./assist.ts";
import { race } from "./race.ts";

const JOBS: { [Name in Job]: (draft: Draft) => Answers[Name] } = {
  analyse,
  isDefinition,
  complete: completeAt,
  hover: hoverAt,
  race,
};

function replyTo({ job, draft }: Request): Reply<Answers[Job]> {
  try {
    return { answer: JOBS[job](draft) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => postMessage(replyTo(data)));
