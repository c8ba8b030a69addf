import type { Analysis } from "../protocol.ts";
import { byId, element } from "./dom.ts";

export const ENGINE_NAMES = { wasm: "WASM", ts: "TypeScript" };

const output = byId("result", HTMLOutputElement);
const address = byId("result-of", HTMLSpanElement);
const badge = byId("engine", HTMLParagraphElement);

export function showResult({ result, faults, chosen }: Analysis): void {
  address.textContent = result && chosen ? `of ${chosen.address}` : "";
  const error = faults.find(({ severity }) => severity === "error");
  if (!result) {
    showNoResult(error ? `there is an error in the ${error.pane}` : "there is no slot to evaluate");
    return;
  }
  output.replaceChildren(result.text);
  output.ariaBusy = "false";
  badge.textContent = `ran on ${ENGINE_NAMES[result.engine]}`;
  badge.hidden = false;
}

export function showNoResult(reason: string): void {
  output.replaceChildren(element("span", "note", `No result: ${reason}.`));
  output.ariaBusy = "false";
  badge.hidden = true;
}

export function showResultAsStale(): void {
  output.ariaBusy = "true";
}
