import type { Clause, ErrorRule, ProcessModel, Route, Task } from "../../dialects/process/model.ts";

/** A case of a task's switch, or one of its `on_error` rules. */
export interface TaskRoute {
  readonly task: Task;
  readonly clause: Clause;
  /** The codes and the condition that lead this way, as they are written. */
  readonly label?: string;
  readonly isErrorRoute: boolean;
  readonly retries: boolean;
}

export function routesOf(task: Task): TaskRoute[] {
  return [
    ...task.cases.map((clause) => {
      const label = conditionOf(clause) ?? (task.cases.length > 1 ? "otherwise" : undefined);
      return { task, clause, label, isErrorRoute: false, retries: false };
    }),
    ...task.rules.map((rule) => {
      const retries = rule.retry !== undefined && rule.retry.retries !== 0;
      return { task, clause: rule, label: ruleLabel(rule), isErrorRoute: true, retries };
    }),
  ];
}

/** Such as `$pay`, `end` or `raise declined`. A rule with no route leaves its error to fail the run. */
export function targetName(route: Route | undefined, { tasks }: ProcessModel): string {
  if (!route) return "fail";
  if (route.kind === "task") return `$${tasks[route.task].id}`;
  return route.kind === "end" ? "end" : `${route.kind} ${route.code}`;
}

function conditionOf({ test }: Clause): string | undefined {
  return test && String(test.field.value());
}

function ruleLabel(rule: ErrorRule): string {
  const codes = rule.patterns.map(({ text }) => text).join(", ") || "any error";
  return rule.test ? `${codes} if ${conditionOf(rule)}` : codes;
}
