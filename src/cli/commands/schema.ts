import { Argument } from "commander";
import type { AddressSummary, Definition, Question } from "../../dialects/definition.ts";
import { isError } from "../../source/diagnostic.ts";
import { printable } from "../../source/format.ts";
import { type DefinitionFlags, findDefinition, withDefinitionOptions } from "../definitions.ts";
import { Exit } from "../exit.ts";
import type { Io } from "../io.ts";
import { count, needsAddress } from "../messages.ts";
import { examples, type Subcommand } from "../session.ts";
import { printJson, printNote } from "../terminal.ts";

/** A cap on the column of addresses, so that one long address does not push every summary off the screen. */
const WIDEST_COLUMN = 48;

interface SchemaFlags extends DefinitionFlags {
  readonly expression?: string;
  readonly json?: boolean;
}

export const schema: Subcommand<SchemaFlags> = {
  define: (command) =>
    withDefinitionOptions(command)
      .description("say what a slot is (type) or what it may read (context), as JSON Schema")
      .addArgument(new Argument("<question>", "what to ask").choices(["type", "context"]))
      .argument("<name>", "a process's name or a Loop's meta.name")
      .argument("[address]", "such as tasks.pay.output; left out, every address is listed")
      .option("-e, --expression <expression>", "print the type of this bare expression at the address")
      .option("--json", "list the addresses as one object from address to schema")
      .addHelpText(
        "after",
        examples(
          "slotwise schema type welcome-user",
          "slotwise schema context welcome-user tasks.welcome.output",
          "slotwise schema type welcome-user tasks.welcome.output -e 'self.result.id'",
        ),
      ),

  async run(session, [asked, name, address], flags) {
    const { io } = session;
    const { expression, json } = flags;
    const question: Question = asked === "type" ? "type" : "context";
    if (expression !== undefined && address === undefined) throw needsAddress();
    const definition = await findDefinition(session, flags, (workspace) => workspace.definition(name));
    await warnOfErrors(io, definition);
    if (address !== undefined) await printJson(io, definition[`${question}At`](address, expression));
    else if (json) await printJson(io, definition.schemas(question));
    else await io.stdout.write(table(definition.summaries(question)));
    return Exit.fine;
  },
};

async function warnOfErrors(io: Io, { diagnostics, file }: Definition): Promise<void> {
  const errors = diagnostics.filter(isError).length;
  if (errors === 0) return;
  const message = `this definition has ${count(errors, "error")}, so some types may be unknown`;
  await printNote(io, "warning", message, `see them with: slotwise lint ${file}`);
}

function table(rows: readonly AddressSummary[]): string {
  const width = rows.reduce((widest, { address }) => Math.min(WIDEST_COLUMN, Math.max(widest, address.length)), 0);
  return rows.map(({ address, summary }) => `${printable(`${address.padEnd(width)}  ${summary}`)}\n`).join("");
}
