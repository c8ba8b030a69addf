import type { YamlField } from "../../field.ts";
import * as messages from "../messages/structure.ts";
import type { LoopModel, Start } from "../model.ts";
import { Suggester } from "../suggester.ts";
import { START_KINDS } from "../tables/kinds.ts";
import { oneOf } from "./fields.ts";
import { readGraph } from "./graph.ts";
import { readInputs } from "./inputs.ts";

const HEADER = { apiVersion: "compozy.loop/v1", kind: "Loop" };

/** Reads all of a Loop but its slots, and reports what is wrong with it. */
export function readLoop(root: YamlField, tools: ReadonlyMap<string, unknown>): LoopModel {
  for (const [key, wanted] of Object.entries(HEADER)) {
    const given = root.given(key);
    if (given && given.text !== wanted) given.report(messages.wrongHeader(key, wanted));
  }
  const name = root.given("meta")?.mapping()?.given("name")?.string() ?? "";
  const inputs = readInputs(root.given("inputs"));
  const graph = readGraph(root, "graph", { inputs, tools, suggester: new Suggester() });
  const starts = (root.given("start")?.list()?.items() ?? []).map(readStart);
  return { root, name, inputs, graph, starts };
}

function readStart(field: YamlField): Start {
  field.given("inputs")?.mapping();
  return { field, kind: oneOf(field.require("kind"), START_KINDS, "kind of start") };
}
