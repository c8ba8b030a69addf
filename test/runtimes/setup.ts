// Packs a copy of the working tree, so that `prepare` really runs and the checkout's dist/ is left alone, and installs
// the tarball in an empty project. Every test here uses what a user would get.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { CHECKOUT, installInto, run } from "./commands.ts";

const NOT_SOURCE = [".git", "node_modules", "dist"];

async function copyAsRepository(folder) {
  cpSync(CHECKOUT, folder, { recursive: true, filter: (path) => !NOT_SOURCE.includes(basename(path)) });
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  await run(folder, "git", ["init", "--quiet"]);
  await run(folder, "git", ["add", "."]);
  await run(folder, "git", [...author, "commit", "--quiet", "--no-gpg-sign", "--message", "Copy"]);
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"), "junction");
}

async function pack(repository, destination) {
  mkdirSync(join(repository, "dist"));
  writeFileSync(join(repository, "dist/left-by-an-older-build.js"), "");
  await run(repository, "npm", ["pack", "--pack-destination", destination]);
  return join(
    destination,
    readdirSync(destination).find((name) => name.endsWith(".tgz")),
  );
}

export default async function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "slotwise-runtimes-"));
  const removeScratch = () => rmSync(scratch, { recursive: true });
  const folders = { scratch, repository: join(scratch, "repository"), consumer: join(scratch, "consumer") };
  try {
    await copyAsRepository(folders.repository);
    await installInto(folders.consumer, await pack(folders.repository, scratch));
    cpSync(join(CHECKOUT, "examples"), join(folders.consumer, "examples"), { recursive: true });
  } catch (error) {
    removeScratch();
    throw error;
  }
  provide("folders", folders);
  return removeScratch;
}
