import { Option } from "commander";
import { formatDiagnostic, printable } from "../../source/format.ts";
import { annotation } from "../annotations.ts";
import { type DefinitionFlags, withDefinitionOptions } from "../definitions.ts";
import { Exit } from "../exit.ts";
import { count } from "../messages.ts";
import { noScenarios } from "../scenarios/messages.ts";
import { examples, type Subcommand } from "../session.ts";
import { painter } from "../terminal.ts";

const FORMATS = ["pretty", "github"] as const;

interface TestFlags extends DefinitionFlags {
  readonly format: (typeof FORMATS)[number];
}

const ABOUT_SCENARIOS = `
A scenario is a file named *.scenario.yaml:
  definition: place-order
  input: { sku: tea-100, quantity: 3 }
  env: { GENROC_GLOBAL_SHOP_URL: "https://shop.example" }
  answers:
    reserve: [{ status: 409, result: { reason: sold out } }]
  expect:
    status: raised
    fault: { code: out_of_stock }
    actions:
      reserve: [{ method: POST, body: { quantity: 3 } }]`;

export const test: Subcommand<TestFlags> = {
  define: (command) =>
    withDefinitionOptions(command)
      .description("run scenarios against their definitions, and list the routes that none took")
      .argument("[path...]", "scenario files, or folders of them (default: .)")
      .addOption(new Option("--format <format>", "how to print the failures").choices(FORMATS).default("pretty"))
      .addHelpText("after", ABOUT_SCENARIOS)
      .addHelpText("after", examples("slotwise test", "slotwise test flows --format github")),

  async run(session, given, flags) {
    const { io, files } = session;
    const [{ definitionFinder, findScenarios }, { Suite }] = await Promise.all([
      import("../scenarios/find.ts"),
      import("../scenarios/suite.ts"),
    ]);
    const paths = given.length > 0 ? given : ["."];
    const scenarios = findScenarios(session, paths, flags.exclude ?? []);
    if (scenarios.length === 0) throw noScenarios(given);
    const suite = new Suite(session, definitionFinder(session, paths, flags));
    const paint = painter(io, io.stdout);
    const print = (line: string): Promise<void> => io.stdout.write(`${line}\n`);
    let failed = 0;
    for (const path of scenarios) {
      const faults = await suite.faultsOf(path);
      if (faults.length > 0) failed++;
      await print(
        `${faults.length > 0 ? paint("error", "FAIL") : paint("help", "ok  ")} ${printable(files.nameOf(path))}`,
      );
      for (const fault of faults) {
        await print(flags.format === "github" ? annotation(fault, io) : formatDiagnostic(fault, paint));
      }
    }
    const untaken = suite.untakenRoutes();
    await print(`\n${count(scenarios.length, "scenario")}: ${scenarios.length - failed} passed, ${failed} failed`);
    if (untaken.length > 0) await print(`${count(untaken.length, "route")} that no scenario took:`);
    for (const route of untaken) await print(`- ${printable(route)}`);
    return failed > 0 ? Exit.badInput : Exit.fine;
  },
};
