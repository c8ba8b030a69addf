// From an edit to an editor's answer, beside one load of the file.
import { load } from "slotwise";
import { languageService } from "slotwise/editor";
import { processText } from "../definitions.js";
import { atMost, figure } from "../report.js";
import { timeInTurns } from "../timing.js";

const TASKS = 200;
const FOLDER = 1000;
const FILE = "edited.genroc.yaml";
const TEXT = processText(TASKS);
const IN_A_PATH = TEXT.indexOf("outputs.t100.") + "outputs.t100.".length;

const QUESTIONS = {
  diagnostics: (service) => service.changedFiles().map((file) => service.diagnostics(file)),
  completion: (service) => service.complete(FILE, IN_A_PATH).items,
};

/** A service that has checked the file and some others once. @param {number} others */
function warmService(others) {
  const service = languageService();
  const small = processText(3);
  for (let at = 0; at < others; at++)
    service.setFile(`flows/${at}.genroc.yaml`, small.replace("generated", `other-${at}`));
  service.setFile(FILE, TEXT);
  if (QUESTIONS.diagnostics(service).flat().length > 0) throw new Error("the definitions have faults");
  if (QUESTIONS.completion(service).length === 0) throw new Error("nothing is offered");
  return service;
}

/** @param {import("../run.js").Options} options @returns {Promise<import("../report.js").Findings>} */
export async function measure({ time }) {
  let edits = 0;
  const afterEdit = (service, ask) => ({
    run() {
      service.setFile(FILE, `${TEXT}# ${edits++}\n`);
      return ask(service);
    },
  });
  const services = [warmService(0), warmService(FOLDER - 1)];
  const data = [];
  for (const [answer, ask] of Object.entries(QUESTIONS)) {
    const tasks = [{ run: () => load({ [FILE]: TEXT }) }, ...services.map((service) => afterEdit(service, ask))];
    const [loading, alone, inFolder] = await timeInTurns(tasks, time);
    data.push({ answer, loading, alone, inFolder });
  }
  const table = {
    title: `From an edit of a process of ${TASKS} tasks to an answer, in milliseconds`,
    head: ["Answer", "One load", "The file alone", `Among ${FOLDER} definitions`],
    rows: data.map(({ answer, loading, alone, inFolder }) => [answer, ...[loading, alone, inFolder].map(figure)]),
  };
  const targets = data.flatMap(({ answer, loading, alone, inFolder }) => [
    atMost(`${answer} after an edit, against one load`, alone / loading, 1.5),
    atMost(`${answer} among ${FOLDER} definitions, against the file alone`, inFolder / alone, 2),
  ]);
  return { data, tables: [table], targets };
}
