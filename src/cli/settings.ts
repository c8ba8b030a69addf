import { dirname } from "node:path";
import { SlotwiseError } from "../source/error.ts";
import type { Limits } from "../source/limits.ts";
import { findSettings } from "../workspace/find-settings.ts";
import { Disk } from "./disk.ts";
import type { Io } from "./io.ts";
import { type Session, startSession } from "./session.ts";

/** A session under the nearest settings file, if there is one. `limits` are those of the command line. */
export async function configuredSession(io: Io, limits: Partial<Limits> = {}): Promise<Session> {
  const plain = startSession(io, { overrides: limits });
  const disk = new Disk(startSession(io));
  const name = findSettings(disk, ".");
  if (name === undefined) return plain;
  const { readSettings } = await import("../workspace/settings.ts");
  const { settings, diagnostics } = readSettings(name, disk.asContent(await plain.files.bytes(name, disk.maxBytes)));
  if (!settings) throw new SlotwiseError("compile", diagnostics);
  const folder = dirname(plain.files.absolute(name));
  return startSession(
    io,
    { overrides: { ...settings.limits, ...limits }, settings: { ...settings, folder } },
    plain.files,
  );
}
