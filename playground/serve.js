// Serves the playground on loopback, rebuilt at each reload. PORT picks the port; otherwise a free one is taken.
import { context } from "esbuild";
import { bundling } from "./bundling.js";

const host = "127.0.0.1";
const builder = await context({ ...bundling, write: false });
const { port } = await builder.serve({ host, ...(process.env.PORT && { port: Number(process.env.PORT) }) });
console.log(`The playground is at http://${host}:${port}/ (Ctrl+C stops it)`);
