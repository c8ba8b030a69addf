import { type Command, Option } from "commander";
import { examples } from "../session.ts";

export function lsp(command: Command): void {
  command
    .description("run the language server for an editor, on standard input and output")
    .option("--stdio", "changes nothing: many editors pass it")
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .addHelpText("after", examples("slotwise lsp --stdio"))
    .action(async () => (await import("../lsp/server.ts")).serve());
}
