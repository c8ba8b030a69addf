import type { Analysis } from "../protocol.ts";
import { answerOf, Background } from "./background.ts";
import { button, byId } from "./dom.ts";
import type { Panes } from "./editors/panes.ts";
import { showDiagnostics } from "./views/diagnostics.ts";
import { showNotice } from "./views/notice.ts";
import { showRace, showRaceIntroduction, showRaceRunning } from "./views/race.ts";
import { showNoResult, showResult, showResultAsStale } from "./views/result.ts";
import { showSlot } from "./views/slot.ts";

const TYPING_PAUSE_MS = 120;

const raceButton = byId("start-race", HTMLButtonElement);

/** Asks the workers about the draft in the editors, and shows what they say. */
export class Analyst {
  readonly #panes: Panes;
  readonly #analyses = new Background();
  readonly #races = new Background();
  #pause: number | undefined;

  constructor(panes: Panes) {
    this.#panes = panes;
    raceButton.addEventListener("click", () => this.#race());
  }

  /** Whatever is on show or under way is about an older draft. Only a paste may change the mode. */
  refresh({ isPaste = false } = {}): void {
    this.#analyses.cancel();
    this.#races.cancel();
    showResultAsStale();
    showRaceIntroduction();
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#analyse(isPaste), isPaste ? 0 : TYPING_PAUSE_MS);
  }

  async #analyse(isPaste: boolean): Promise<void> {
    const { draft } = this.#panes;
    if (isPaste && draft.mode !== "definition") {
      const reply = await this.#analyses.ask("isDefinition", draft);
      if (!reply) return;
      if (answerOf(reply)) return this.#readAsDefinition();
    }
    const reply = await this.#analyses.ask("analyse", draft);
    if (!reply) return;
    this.#show(answerOf(reply) ?? { diagnostics: [] });
    if ("failure" in reply) showNoResult(reply.failure);
  }

  #readAsDefinition(): void {
    const { mode } = this.#panes.draft;
    this.#panes.setMode("definition");
    showNotice(
      "news",
      "That is a definition, so it is read as one.",
      button("Undo", () => this.#panes.setMode(mode)),
    );
  }

  #show(analysis: Analysis): void {
    const { source } = this.#panes;
    source.outline(analysis.chosen?.position);
    showDiagnostics(analysis.diagnostics, this.#panes);
    showResult(analysis);
    showSlot(analysis, ({ position }) => source.moveTo(position));
    raceButton.disabled = analysis.result === undefined;
  }

  async #race(): Promise<void> {
    showRaceRunning();
    const reply = await this.#races.ask("race", this.#panes.draft);
    if (reply) showRace(reply);
  }
}
