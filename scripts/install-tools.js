// Installing globally from git, as pre-commit does, runs `prepare` in a clone without the tools that the build needs: npm hands
// its own --global on to the install that should have fetched them.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const root = new URL("../", import.meta.url);

const { npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;

// Without --install-links npm would link to its temporary clone, and report a success that leaves no command.
if (isGlobal === "true" && copies === "true" && !existsSync(new URL("node_modules/assemblyscript", root))) {
  execSync("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund", {
    cwd: root,
    stdio: ["ignore", 2, 2],
  });
}
