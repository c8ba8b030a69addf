import { EXAMPLES, type Example } from "../examples/examples.ts";
import type { Analysis, Draft, Mode, Pane, Reply } from "../protocol.ts";
import { Background } from "./background.ts";
import { byId } from "./dom.ts";
import { Editor } from "./editor.ts";
import { showFaults } from "./faults-view.ts";
import { JSON_LANGUAGE, LANGUAGES } from "./languages.ts";
import { showRace, showRaceIntroduction, showRaceRunning } from "./race-view.ts";
import { showNoResult, showResult, showResultAsStale } from "./result-view.ts";
import { showSlot } from "./slot-view.ts";

const TYPING_PAUSE_MS = 120;

const HINTS: Record<Mode, string> = {
  expr: "Start with $: for a value, or write ${…} inside text. Anything else is plain text.",
  template: "Text, with actions such as {{ .name }}, {{ if … }} and {{ range … }}.",
  cel: "A condition, which gives true or false.",
  definition: "YAML. The slot at the cursor is highlighted, and evaluated on the context.",
};

const examplePicker = byId("example", HTMLSelectElement);
const modePicker = byId("mode", HTMLSelectElement);
const hint = byId("hint", HTMLParagraphElement);
const schemaCard = byId("schema-card", HTMLElement);
const raceButton = byId("start-race", HTMLButtonElement);

const editors: Record<Pane, Editor> = {
  source: new Editor(byId("source", HTMLDivElement), "Source", (isEdit) => {
    if (isEdit || mode() === "definition") refresh();
  }),
  context: new Editor(byId("context", HTMLDivElement), "Context", (isEdit) => isEdit && refresh()),
  schema: new Editor(byId("schema", HTMLDivElement), "Schema", (isEdit) => isEdit && refresh()),
};

const analyst = new Background("analyse", showReply);
const racer = new Background("race", showRace);
let pause: number | undefined;

function mode(): Mode {
  return modePicker.value as Mode;
}

function draft(): Draft {
  const { source, context, schema } = editors;
  return { mode: mode(), source: source.text, cursor: source.cursor, context: context.text, schema: schema.text };
}

/** Whatever is on show or under way is about an older draft. */
function refresh(): void {
  analyst.cancel();
  racer.cancel();
  showResultAsStale();
  showRaceIntroduction();
  hint.textContent = HINTS[mode()];
  schemaCard.hidden = mode() === "definition";
  clearTimeout(pause);
  pause = setTimeout(() => analyst.ask(draft()), TYPING_PAUSE_MS);
}

function showReply(reply: Reply<Analysis>): void {
  showAnalysis("answer" in reply ? reply.answer : { faults: [] });
  if ("failure" in reply) showNoResult(reply.failure);
}

function showAnalysis(analysis: Analysis): void {
  for (const [pane, editor] of Object.entries(editors)) {
    editor.underline(analysis.faults.filter((fault) => fault.pane === pane));
  }
  editors.source.outline(analysis.chosen?.position);
  showFaults(analysis.faults, (fault) => {
    editors[fault.pane].moveTo(fault);
    editors[fault.pane].focus();
  });
  showResult(analysis);
  showSlot(analysis, ({ position }) => editors.source.moveTo(position));
  raceButton.disabled = analysis.result === undefined;
}

function open(example: Example): void {
  modePicker.value = example.mode;
  editors.source.open(example.source, LANGUAGES[example.mode], example.cursorAt);
  editors.context.open(example.context, JSON_LANGUAGE);
  editors.schema.open(example.schema ?? "", JSON_LANGUAGE);
  refresh();
}

examplePicker.append(...EXAMPLES.map(({ title }) => new Option(title)));
examplePicker.addEventListener("change", () => open(EXAMPLES[examplePicker.selectedIndex]));
modePicker.addEventListener("change", () => {
  editors.source.setLanguage(LANGUAGES[mode()]);
  refresh();
});
raceButton.addEventListener("click", () => {
  showRaceRunning();
  racer.ask(draft());
});
open(EXAMPLES[0]);
