// `slotwise.config.yaml`. It is read from text, so that the command and an editor read it alike.

import { checkLayout } from "../dialects/check-layout.ts";
import type { YamlField } from "../dialects/field.ts";
import { layoutBuilders } from "../dialects/layout.ts";
import { allowProblem } from "../source/allow.ts";
import { warningCodes } from "../source/codes.ts";
import type { Diagnostic, Problem } from "../source/diagnostic.ts";
import { DEFAULT_LIMITS, type Limits } from "../source/limits.ts";
import { toJson } from "../value/json.ts";
import { openFile } from "./documents.ts";
import type { FileContent } from "./file-source.ts";
import { NO_SETTINGS, type Settings } from "./find-settings.ts";

const { boolean, string, number, list, either, mapping } = layoutBuilders<object>("error");

const path = (doc: string) => string(doc, { nonEmpty: true });

const WARNING = string("The code of a warning.", {
  values: warningCodes(),
  takesOthers: true,
  check: (field) => {
    const problem = allowProblem(field.text ?? "");
    if (problem) field.report({ ...problem, code: "invalid_option" });
  },
});

const LIMITS = Object.fromEntries(
  Object.entries(DEFAULT_LIMITS).map(([name, value]) => [name, number(`${value} by default.`, { minimum: 0 })]),
);

export const SETTINGS_LAYOUT = mapping("the settings file", "What the command and the editor use for this folder.", {
  include: list("Where the definitions are.", path("A file, a folder or a glob."), { example: "[flows]" }),
  exclude: list("What to pass over.", path("A pattern, as a line of .gitignore."), { example: "[drafts]" }),
  tools: either("The tools that Loops call.", [
    path("A catalog, or an extension.json."),
    list("Several such files.", path("A catalog, or an extension.json.")),
  ]),
  strict: boolean("Whether lint fails on a warning too."),
  limits: mapping("limits", "Changes to the default limits.", LIMITS, { example: "{ steps: 100000000 }" }),
  allow: list("The warnings to leave out.", WARNING, { example: "[unknown_process]" }),
});

const SECOND_DOCUMENT: Problem = { code: "invalid_option", message: "the settings must be one YAML document" };

/** There are settings exactly when there are no diagnostics. */
export function readSettings(
  name: string,
  content: FileContent,
): { settings?: Settings; diagnostics: readonly Diagnostic[] } {
  const { report, documents } = openFile(name, content, DEFAULT_LIMITS, "data");
  const [root, second] = documents.map((document) => document.root);
  second?.reportAtKey(SECOND_DOCUMENT);
  if (root) {
    checkLayout(root, SETTINGS_LAYOUT, {
      isUnset: (field) => field.isNull,
      amend: (problem) => (problem.code === "invalid_definition" ? { ...problem, code: "invalid_option" } : problem),
    });
  }
  const { diagnostics } = report;
  if (diagnostics.length > 0) return { diagnostics };
  return { settings: root ? settingsOf(root) : NO_SETTINGS, diagnostics };
}

function settingsOf(root: YamlField): Settings {
  const texts = (key: string): string[] => {
    const field = root.given(key);
    return (field?.text === undefined ? (field?.items() ?? []) : [field]).map(({ text = "" }) => text);
  };
  const limits: { -readonly [Name in keyof Limits]?: number } = {};
  for (const name of Object.keys(DEFAULT_LIMITS) as (keyof Limits)[]) {
    const field = root.given("limits")?.given(name);
    if (field) limits[name] = Number(String(toJson(field.value())));
  }
  const strict = root.given("strict")?.value() === true;
  return {
    include: texts("include"),
    exclude: texts("exclude"),
    tools: texts("tools"),
    strict,
    limits,
    allow: texts("allow"),
  };
}
