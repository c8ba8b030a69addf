// Every key of a Loop, from the root.

import type { VariantsLayout } from "../../layout.ts";
import { checkNetwork } from "../rules/document.ts";
import { unpublishable } from "../rules/shared.ts";
import { INPUT_FORMS, REF_KINDS, START_KINDS } from "../tables/kinds.ts";
import { CONTRACT } from "./contract.ts";
import { graph } from "./node.ts";
import {
  any,
  boolean,
  choice,
  duration,
  integer,
  type LoopKeys,
  type LoopMapping,
  type LoopTraits,
  list,
  map,
  mapping,
  NEEDED,
  required,
  string,
  strings,
  usualChoice,
} from "./terms.ts";

const META = mapping(
  '"meta"',
  "What the Loop is called.",
  {
    name: string("The Loop's name.", {
      ...required(),
      pattern: /^[a-z][a-z0-9_-]*$/,
      wanted: "a lower-case letter, and then such letters, digits, _ and -",
      example: "repair-build",
      declares: "child",
    }),
    version: integer("The version of the definition."),
    description: string("What the Loop does."),
    catalog: mapping('"catalog"', "How the Loop is listed.", {
      use_when: string("When to pick this Loop."),
      keywords: strings("Words to find it by."),
      category: string("The group that it is listed in."),
    }),
  },
  { ...required(), example: "{ name: repair-build }" },
);

const STRICT_INPUT = { otherKeys: "input_field_unknown", ...NEEDED } as const;
const REF = mapping(
  '"ref"',
  "What an input of type ref names.",
  {
    kind: string("The kind of thing.", {
      values: REF_KINDS,
      ...required("input_ref_kind_invalid"),
      missingCode: "input_ref_required",
      ...NEEDED,
    }),
  },
  { ...STRICT_INPUT, ...required("input_ref_required"), example: "{ kind: secret }" },
);

function input(own: LoopKeys, refused?: LoopMapping["refused"]): LoopMapping {
  const keys = {
    type: string("The type of the value.", {
      values: Object.keys(INPUT_FORMS),
      ...required("input_type_invalid"),
      missingCode: "input_type_required",
      ...NEEDED,
    }),
    required: boolean("A run must have a value for it.", NEEDED),
    default: any("The value that a run gets if it gives none."),
    description: string("What the input is for.", NEEDED),
    enum: any("The values that an input of type string may have."),
    ...own,
  };
  return mapping("an input", "One value that a run is given.", keys, { ...STRICT_INPUT, refused });
}

const PLAIN_INPUT = input(
  {},
  { ref: unpublishable("input_field_unknown", 'only an input of type ref has "ref"', "remove it, or write type: ref") },
);

const INPUT: VariantsLayout<LoopTraits> = {
  type: "variants",
  doc: PLAIN_INPUT.doc,
  ...NEEDED,
  key: "type",
  variants: {
    ...Object.fromEntries(Object.keys(INPUT_FORMS).map((type) => [type, PLAIN_INPUT])),
    ref: input({ ref: REF }),
  },
  otherwise: input({ ref: any(REF.doc) }),
};

export const START = mapping(
  "a start",
  "One way to start a run.",
  {
    kind: string("What starts it.", { values: START_KINDS, ...required(), ...NEEDED }),
    inputs: map("Fixed values for inputs.", undefined, { ...NEEDED, keysReferTo: "input" }),
    input_mapping: map(
      "The inputs that are taken from the trigger's payload.",
      any("Exactly {{ .trigger.payload.<field> }}.", { slot: { surface: "typed", role: "inputMapping" } }),
      { ...NEEDED, keysReferTo: "input" },
    ),
  },
  { scope: "mapping", ...NEEDED },
);

const BAD_NETWORK = "network_participation_invalid";
const POSITIVE = { minimum: 1, code: BAD_NETWORK } as const;

const NETWORK = mapping(
  '"network_participation"',
  "Whether a run takes part in the agent network.",
  {
    mode: choice("Whether it does. The default is local.", "local live", { code: BAD_NETWORK }),
    channel_strategy: choice("How a live run gets its channel.", "named run loop_run", { code: BAD_NETWORK }),
    channel_id: string("The channel, for the strategy named.", {
      pattern: /^[a-z0-9][a-z0-9_-]{0,63}$/,
      wanted: "at most 64 lower-case letters, digits, _ and -, with a letter or digit first",
      code: BAD_NETWORK,
    }),
    bounds: mapping('"bounds"', "Limits on what the network may make a run do.", {
      max_wakes: integer("The most wakes.", POSITIVE),
      max_wake_depth: integer("The longest chain of wakes.", POSITIVE),
      max_input_tokens: integer("The most tokens read.", POSITIVE),
      max_output_tokens: integer("The most tokens written.", POSITIVE),
      max_wake_wall_time: duration("The longest that one wake may take.", BAD_NETWORK),
      max_total_wall_time: duration("The longest that all wakes may take.", BAD_NETWORK),
      coalesce_window: duration("How long messages are gathered into one wake.", BAD_NETWORK),
    }),
  },
  { reportsAtKey: true, check: checkNetwork },
);

export const GRAPH = graph("the graph", "The nodes, and the edges between them.", "nodes");

const HEADER = { ...NEEDED, nonEmpty: true };

export const LOOP = mapping("a Loop", "A CompozyOS Loop definition.", {
  apiVersion: choice("The version of the format.", "compozy.loop/v1", HEADER),
  kind: choice("Says that this is a Loop.", "Loop", HEADER),
  meta: META,
  concurrency: usualChoice("What happens when a run starts while another is going.", "forbid allow queue"),
  inputs: map("The values that a run is given.", INPUT, { ...NEEDED, keysDeclare: "input" }),
  contract: CONTRACT,
  graph: GRAPH,
  start: list("The ways to start a run.", START, NEEDED),
  network_participation: NETWORK,
});
