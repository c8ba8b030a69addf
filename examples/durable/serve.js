// Runs the worker on workerd, on this machine only. Runs are kept in STORAGE, and go on when it is started again.
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { Miniflare } from "miniflare";

const { TOKEN, PORT = "8787", STORAGE = ".durable" } = process.env;
if (!TOKEN) {
  console.error("Set TOKEN to the token that every request must carry.");
  process.exit(2);
}

const outdir = resolve(STORAGE, "worker");
await build({
  entryPoints: [fileURLToPath(new URL("worker.js", import.meta.url))],
  outdir,
  bundle: true,
  format: "esm",
  conditions: ["workerd"],
  external: ["cloudflare:workers"],
  loader: { ".wasm": "copy", ".yaml": "text" },
});

const config = Object.entries(process.env).filter(([name]) => name.startsWith("GENROC_"));
const worker = new Miniflare({
  host: "127.0.0.1",
  port: Number(PORT),
  // Or Miniflare fetches a sample `request.cf` from the network.
  cf: false,
  compatibilityDate: "2026-04-01",
  modules: true,
  modulesRoot: outdir,
  modulesRules: [{ type: "CompiledWasm", include: ["**/*.wasm"] }],
  scriptPath: join(outdir, "worker.js"),
  bindings: { TOKEN, ...Object.fromEntries(config) },
  durableObjects: { RUNS: { className: "DurableRun", useSQLite: true } },
  durableObjectsPersist: resolve(STORAGE, "runs"),
});
console.log(`Listening on ${await worker.ready}`);
