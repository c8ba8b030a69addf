import { withObject } from "../data.ts";
import { type DefinitionFlags, findDefinition, withDefinitionOptions } from "../definitions.ts";
import { Exit } from "../exit.ts";
import { examples, onlyOnce, type Subcommand } from "../session.ts";
import { printJson } from "../terminal.ts";

interface MaterializeFlags extends DefinitionFlags {
  readonly inputs?: string;
}

export const materialize: Subcommand<MaterializeFlags> = {
  define: (command) =>
    withDefinitionOptions(command)
      .description("print a Loop as authored, beside its contract with the inputs filled in")
      .argument("<loop>", "a Loop's meta.name")
      .option("--inputs <file>", "the run's values, as JSON or YAML, or - for standard input", onlyOnce)
      .addHelpText("after", examples("slotwise materialize review-and-fix --inputs inputs.yaml")),

  async run(session, [name], flags) {
    const loop = await findDefinition(session, flags, (workspace) => workspace.loop(name));
    const materialized = await withObject(session, flags.inputs, "from each input's name to its value", (values) =>
      loop.materialize(values),
    );
    await printJson(session.io, materialized);
    return Exit.fine;
  },
};
