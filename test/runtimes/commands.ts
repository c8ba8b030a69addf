import { execFile } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../../", import.meta.url));

// `npm run` describes this checkout in npm_ variables, which a user's shell would not have.
const OF_THIS_RUN = /^npm_(package_|lifecycle_|config_local_prefix)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THIS_RUN.test(name)));

/** How a command ends, well or badly. */
export function attempt(cwd, command, args, input = "") {
  return new Promise((resolve) => {
    const child = execFile(command, args, { cwd, env, maxBuffer: Infinity }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
    if (input) child.stdin.write(input);
    child.stdin.end();
  });
}

/** What a command prints. It must succeed. */
export async function run(cwd, command, args, input) {
  const { status, stdout, stderr } = await attempt(cwd, command, args, input);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} ended with ${status}\n${stdout}${stderr}`);
  return stdout;
}

/** Makes a project of the programs in consumer/, with a tarball or a git URL as its one dependency. */
export async function installInto(folder, specifier) {
  cpSync(new URL("consumer/", import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(folder, "npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", specifier]);
}
