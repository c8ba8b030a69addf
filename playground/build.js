// Writes the playground to playground/dist/, as files that any static host can serve.
import { build } from "esbuild";
import { bundling } from "./bundling.js";

await build({ ...bundling, logLevel: "info" });
