// What tsc leaves undone in dist/.
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { publish } from "./publish.js";

const root = new URL("../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");

chmodSync(new URL("dist/src/cli/main.js", root), 0o755);

// Names such as i32 are global only in this project, so each declaration that may use them gets a copy of its own.
const portableTypes = read("bindings/portable.d.ts");
for (const name of readdirSync(new URL("dist/assembly/shared/", root))) {
  const path = `assembly/shared/${name}`;
  if (name.endsWith(".d.ts")) publish(path, portableTypes + read(`dist/${path}`));
}
