import { type Diagnostic, dataDiagnostic, fileDiagnostic } from "../../../source/diagnostic.ts";
import { problemError, SlotwiseError } from "../../../source/error.ts";
import { shorten } from "../../../source/names.ts";
import { checkOptions } from "../../../source/options.ts";
import { appendKey } from "../../../source/path.ts";
import { getOwn, isObject, keysOf } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { violationOf } from "../input-values.ts";
import type { InputDefaults } from "../loop.ts";
import { notAnObject } from "../messages/host.ts";
import * as messages from "../messages/inputs.ts";
import type { Input, NameTable } from "../model.ts";
import { Suggester } from "../suggester.ts";
import type { HostCall } from "./call.ts";

interface Layer {
  readonly values: ValueObject;
  /** Absent for the run's own values. */
  readonly origin?: keyof InputDefaults;
}

/** The numbers keep their spelling, so a default of `1.50` prints as it was written. */
export function effectiveInputs(call: HostCall, values: unknown, defaults: InputDefaults | undefined): ValueObject {
  checkOptions("the defaults", defaults, { workspace: "any", global: "any" });
  const { inputs } = call.analysis.model;
  const limit = call.budget.limits.diagnostics + 1;
  const layers = [layerOf(values), layerOf(defaults?.workspace, "workspace"), layerOf(defaults?.global, "global")];
  const faults = undeclared(layers, inputs, limit);
  const effective: [string, Value][] = [];
  for (const [name, input] of inputs.byName) {
    const layer = layers.find((candidate) => getOwn(candidate.values, name) !== undefined);
    const value = layer ? layer.values[name] : input.default;
    const violation = value === undefined ? input.isRequired && messages.required() : violationOf(input, value);
    if (violation) faults.push(atInput(input, name, violation, layer?.origin));
    else if (value !== undefined) effective.push([name, value]);
  }
  if (faults.length > 0) throw new SlotwiseError("evaluate", faults.slice(0, limit));
  return Object.fromEntries(effective);
}

function layerOf(given: unknown, origin?: Layer["origin"]): Layer {
  const values = given ?? {};
  if (isObject(values)) return { values, origin };
  throw problemError("evaluate", notAnObject(origin ? `the ${origin} defaults` : "the inputs", "input_validation"));
}

function undeclared(layers: readonly Layer[], { byName, names }: NameTable<Input>, limit: number): Diagnostic[] {
  const suggester = new Suggester();
  return layers.flatMap(({ values, origin }) => {
    const unknown = keysOf(values).filter((name) => !byName.has(name));
    return unknown.slice(0, limit).map((name) => {
      const problem = messages.inputInvalid(
        name,
        messages.undeclared(suggester.about(name, names, "the inputs are").help),
        origin,
      );
      return dataDiagnostic(problem, { path: [name], onKey: true }, appendKey("inputs", shorten(name)));
    });
  });
}

function atInput(
  { field }: Input,
  name: string,
  violation: messages.InputViolation,
  origin: string | undefined,
): Diagnostic {
  const span = field.entry?.keySpan ?? field.node.span;
  return fileDiagnostic(
    { ...messages.inputInvalid(name, violation, origin), span },
    field.reporter.file,
    field.address,
  );
}
