import type { Analysis, PaneDiagnostic } from "../../protocol.ts";
import { byId, element } from "../dom.ts";

export const ENGINE_NAMES = { wasm: "WASM", ts: "TypeScript" };

const output = byId("result", HTMLOutputElement);
const address = byId("result-of", HTMLParagraphElement);
const about = byId("about-result", HTMLParagraphElement);
const summary = byId("summary", HTMLSpanElement);
const engine = byId("engine", HTMLSpanElement);

export function showResult({ result, diagnostics, chosen }: Analysis): void {
  address.textContent = chosen ? `of ${chosen.address}` : "";
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (!result) {
    showNoResult(error ? reasonOf(error) : "there is no slot to evaluate");
    return;
  }
  output.replaceChildren(result.text);
  output.ariaBusy = "false";
  summary.textContent = result.summary;
  engine.textContent = `ran on ${ENGINE_NAMES[result.engine]}`;
  about.hidden = false;
}

function reasonOf({ pane, comesFromSchema, metAt }: PaneDiagnostic): string {
  if (pane === "context" && comesFromSchema) return "the context does not fit the schema";
  return metAt ? "the context does not have what the source needs" : `there is an error in the ${pane}`;
}

export function showNoResult(reason: string): void {
  output.replaceChildren(element("span", "note", `No result: ${reason}.`));
  output.ariaBusy = "false";
  about.hidden = true;
}

export function showResultAsStale(): void {
  output.ariaBusy = "true";
}
