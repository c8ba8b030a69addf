import { Translator } from "../../program/translator.ts";
import { type DefinitionFlags, findDefinition, withDefinitionOptions } from "../definitions.ts";
import type { RecordCommand } from "../records/options.ts";
import {
  checkResultFlags,
  conditionOf,
  type Printable,
  printResults,
  type ResultFlags,
  withResultOptions,
} from "../results.ts";
import { examples } from "../session.ts";
import { valueProgram } from "../value-program.ts";

export const render: RecordCommand<DefinitionFlags & ResultFlags, Printable> = {
  define(command) {
    command
      .description("evaluate a slot of a definition, or a mapping of slots, and print JSON")
      .argument("<name>", "a process's name or a Loop's meta.name")
      .argument("<address>", "such as tasks.pay.action.body or nodes.review.params.prompt")
      .addHelpText(
        "after",
        examples(
          "slotwise render place-order tasks.charge.action.body context.json",
          "slotwise render review-and-fix nodes.review.params.prompt context.yaml --raw",
        ),
      );
    return withDefinitionOptions(withResultOptions(command));
  },

  async build(session, [name, address], flags) {
    const definition = await findDefinition(session, flags, (workspace) => workspace.definition(name));
    const masked = definition.masking(address, session.io.env);
    const compiled = definition.compileWithEnv?.(address, session.io.env) ?? definition.compile(address);
    const condition = conditionOf(flags, new Translator({ engine: flags.engine, limits: session.overrides }));
    if (masked) return valueProgram(masked, compiled.references, session.limits, condition);
    return condition ? compiled.where(condition) : compiled;
  },

  async run(session, args, flags) {
    const paths = args.slice(2);
    checkResultFlags(paths, flags);
    return printResults(session, await this.build(session, args, flags), paths, { name: "render", args, flags });
  },
};
