import { fileDiagnostic } from "../../../source/diagnostic.ts";
import { SlotwiseError } from "../../../source/error.ts";
import type { Span } from "../../../source/span.ts";
import type { ProcessModel } from "../model.ts";
import { unresolvedDirective } from "./messages.ts";

/** Throws if a directive's value is needed and not known. Without a span, a whole run is to be evaluated. */
export function refuseIfUnresolved({ field, unresolved }: ProcessModel, span: Span | undefined = unresolved): void {
  if (span)
    throw new SlotwiseError("compile", [fileDiagnostic({ ...unresolvedDirective(), span }, field.reporter.file)]);
}
