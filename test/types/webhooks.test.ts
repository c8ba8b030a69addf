import examples from "@octokit/webhooks-examples" with { type: "json" };
import schemas from "@octokit/webhooks-schemas" with { type: "json" };
import { describe, expect, test } from "vitest";
import { environment } from "../../src/index.ts";
import { engines, failureOf } from "../support/cases.ts";

const { definitions } = schemas;
const schemaOf = (name) => ({ ...(definitions[`${name}_event`] ?? definitions[`${name}$event`]), definitions });
const bodiesOf = (name) => examples.find((event) => event.name === name).examples;

function withNewFields(value) {
  if (Array.isArray(value)) return value.map(withNewFields);
  if (value === null || typeof value !== "object") return value;
  return {
    added_later: { by: "GitHub" },
    ...Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withNewFields(member)])),
  };
}

describe.each(engines)("GitHub's webhooks on the %s engine", (engine) => {
  test("each body gives its sender's login under its event's schema, also with a field added at every level", () => {
    const logins = [];
    for (const { name, examples: bodies } of examples) {
      const sent = bodies.filter((body) => body.sender);
      if (sent.length === 0) continue;
      const github = environment({ schema: schemaOf(name), root: "event", engine });
      const programs = [
        github.compile("$: event.sender.login"),
        github.compile("event.sender.login", { syntax: "cel" }),
        github.compile("{{ .event.sender.login }}", { syntax: "template" }),
      ];
      expect(programs.map((program) => program.engine)).toEqual([engine, engine, engine]);
      for (const body of sent) {
        const found = programs.flatMap((program) =>
          [body, withNewFields(body)].map((one) => JSON.parse(program.evaluateJson(JSON.stringify(one)))),
        );
        expect(new Set(found), name).toEqual(new Set([body.sender.login]));
        logins.push(body.sender.login);
      }
    }
    expect(logins.length).toBe(325);
  });

  const github = environment({ schema: schemaOf("pull_request"), root: "event", syntax: "cel", engine });
  const run = (source, body) => JSON.parse(github.compile(source).evaluateJson(JSON.stringify(body)));
  const labeled = bodiesOf("pull_request").find(({ action }) => action === "labeled");

  test.each([
    ["event.action == 'opened'", false],
    ["event.action.startsWith('re')", true],
    ["event.action in ['opened', 'closed']", false],
    ["event.pull_request.state == 'open' && !event.pull_request.draft", true],
    ["has(event.label) && event.label.name == 'bug'", true],
    ["event.pull_request.labels.exists(l, l.name == 'bug')", true],
    ["event.action == 'labeled' ? event.label.name : event.pull_request.title", labeled.pull_request.title],
  ])("a new action does not fail %s", (source, result) => {
    expect(run(source, withNewFields({ ...labeled, action: "reticulated" }))).toBe(result);
  });

  test("a field of one action is checked under that action, whatever else the body lacks", () => {
    const { repository: _, ...body } = labeled;
    expect(run("event.label.name", body)).toBe("bug");
    expect(failureOf(() => run("event.label.name", { ...body, label: {} })).message).toContain(
      "event.label.name is required",
    );
  });

  test("a body that breaks the union is told which field is at fault", () => {
    const body = { ...labeled, number: "2" };
    expect(failureOf(() => run("event", body)).message).toContain("event.number must be integer, but is string");
  });
});
