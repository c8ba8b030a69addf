// The types that the dialect fixes, whatever the definition says.

import {
  arrayOf,
  BOOLEAN,
  type Field,
  INTEGER,
  mapOf,
  NUMBER,
  OPEN,
  objectOf,
  objectWith,
  orNull,
  STRING,
  type Type,
} from "../../../types/type.ts";
import type { KindName } from "./kinds.ts";

/** Each key is one or more names, and a name that ends in `?` may be absent. */
function object(groups: Readonly<Record<string, Type>>): Type {
  const fields = Object.entries(groups).flatMap(([names, type]) =>
    names.split(" ").map((name): [string, Field] => [name.replace("?", ""), { type, required: !name.endsWith("?") }]),
  );
  return objectWith(new Map(fields));
}

export const BARE_OBJECT = objectOf([]);
const OPEN_OBJECT = mapOf(OPEN);

export const RUNTIME = object({ "provider? model? reasoning? speed?": STRING });
export const TRIGGER = object({ payload: OPEN_OBJECT });
export const TEXT_FILE = object({ text: STRING });

export const PROGRESS = object({
  "total succeeded failed canceled running pending settled": INTEGER,
  "success_rate failure_rate": NUMBER,
});

export const VERDICT = object({ outcome: STRING, score: orNull(NUMBER), "blocking_issues criteria": arrayOf() });

export const EVENT = object({
  seq: INTEGER,
  "kind at stream workspace_id task_id run_id loop_run_id loop_name session_id channel work_id": STRING,
  payload: OPEN_OBJECT,
});

export const EFFECT = object({
  identity: object({
    "scope workspace_id loop_name loop_run_id": STRING,
    generation: INTEGER,
    "node_id?": STRING,
    item_index: INTEGER,
    trigger: STRING,
  }),
  attempt: object({ number: INTEGER, "next_attempt_at? disposition?": STRING }),
  "failure?": object({ "class code cause hint? target?": STRING, "retry_after?": INTEGER, retry_eligible: BOOLEAN }),
  "quarantine?": OPEN_OBJECT,
  links: object({ "run resume? approval?": STRING }),
});

/** The fields of `effect` that the contract's effects lack. */
export const NODE_EFFECT_FIELDS = ["node_id", "resume", "approval"];

export const FIXED_OUTPUTS: Readonly<Partial<Record<KindName, Type>>> = {
  "run-loop": object({ "loop_run_id status": STRING, outputs: BARE_OBJECT }),
  collect: object({ "total succeeded failed canceled": INTEGER, coverage_rate: NUMBER, partial: BOOLEAN }),
  "watch-events": object({ events: arrayOf(EVENT), cursors: BARE_OBJECT }),
};
