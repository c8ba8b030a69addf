import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The browser that CHROMIUM names, or else the `chromium` on PATH. */
export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("no chromium on PATH: install it, or set CHROMIUM to a browser's path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Serves files by name on loopback until the test ends, under a Content-Security-Policy if one is given. */
export async function serveFiles(files, policy) {
  const server = createServer((request, response) => {
    const name = request.url.slice(1) || "index.html";
    if (!Object.hasOwn(files, name)) return response.writeHead(404).end();
    if (policy) response.setHeader("content-security-policy", policy);
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(files[name]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}
