import { fileURLToPath } from "node:url";

/** The esbuild options that make the playground's static files. */
export const bundling = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: [
    { in: "index.html", out: "index" },
    { in: "icon.svg", out: "icon" },
    { in: "styles/main.css", out: "style" },
    { in: "page/main.ts", out: "page" },
    { in: "worker/main.ts", out: "worker" },
  ],
  loader: { ".html": "copy", ".svg": "copy", ".yaml": "text" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
};
