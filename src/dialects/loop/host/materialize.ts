import type { JsonObject } from "../../../value/value.ts";
import type { InputDefaults, Materialized } from "../loop.ts";
import type { HostCall } from "./call.ts";
import { effectiveInputs } from "./inputs.ts";

export function materialize(call: HostCall, values: unknown, defaults: InputDefaults | undefined): Materialized {
  const inputs = effectiveInputs(call, values, defaults);
  const contract = call.addresses.find(["contract"])?.entry;
  return {
    executed_definition: call.result(call.analysis.model.root.value()),
    materialized_contract: contract ? call.result(call.run(contract, { inputs })) : {},
  };
}

export function materializeNode(call: HostCall, id: string, context: unknown): JsonObject {
  return call.result(call.run(call.node(id).part, context));
}
