import { isError } from "../../source/diagnostic.ts";
import { type DefinitionFlags, findDefinition, withDefinitionOptions } from "../definitions.ts";
import { Exit } from "../exit.ts";
import { examples, type Subcommand } from "../session.ts";
import { printNote } from "../terminal.ts";

export const graph: Subcommand<DefinitionFlags> = {
  define: (command) =>
    withDefinitionOptions(command)
      .description("print a definition's tasks or nodes as a Mermaid flowchart")
      .argument("<name>", "a process's name or a Loop's meta.name")
      .addHelpText("after", examples("slotwise graph place-order > place-order.mmd")),

  async run(session, [name], flags) {
    const { io } = session;
    const definition = await findDefinition(session, flags, (workspace) => workspace.definition(name));
    const { draw } = await import("../graph/draw.ts");
    await io.stdout.write(draw(definition));
    if (definition.diagnostics.some(isError)) {
      await printNote(io, "warning", "this definition has errors, so routes may be missing", "run slotwise lint");
    }
    return Exit.fine;
  },
};
