import { type DefinitionFlags, findDefinition, withDefinitionOptions } from "../definitions.ts";
import { checkResultFlags, printResults, type ResultFlags, withResultOptions } from "../results.ts";
import { examples, type Subcommand } from "../session.ts";
import { valueProgram } from "../value-program.ts";

export const render: Subcommand<DefinitionFlags & ResultFlags> = {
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

  async run(session, [name, address, contextPath], flags) {
    checkResultFlags(flags);
    const definition = await findDefinition(session, flags, (workspace) => workspace.definition(name));
    const redacting =
      definition.dialect === "process" ? definition.masking(address, session.io.env) : definition.redacting?.(address);
    const compiled = definition.compileWithEnv?.(address, session.io.env) ?? definition.compile(address);
    const program = redacting ? valueProgram(redacting, compiled.references, session.limits) : compiled;
    return printResults(session, program, contextPath, flags);
  },
};
