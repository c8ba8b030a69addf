// Bundles the client and the server, and packs them as slotwise.vsix. The library must have been built first.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

const { metafile } = await build({
  absWorkingDir: process.cwd(),
  entryPoints: ["extension.js", "server.js"],
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

// The licences of the packages in a bundle have to travel with it.
const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const notices = [...packages].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^(?:licen[cs]e|notice)/i.test(name))
    .map((name) => `${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync("dist/NOTICES", notices.join("\n\n"));
copyFileSync("../../LICENSE", "LICENSE");

const { version } = JSON.parse(readFileSync("../../package.json", "utf8"));
await createVSIX({
  packagePath: "slotwise.vsix",
  version,
  updatePackageJson: false,
  dependencies: false,
  allowMissingRepository: true,
});
