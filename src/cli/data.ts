import { problemError, SlotwiseError } from "../source/error.ts";
import { limitExceeded } from "../source/limits.ts";
import { decodeUtf8 } from "../source/utf8.ts";
import { readJson } from "../value/json-reader.ts";
import { writeJson } from "../value/json-writer.ts";
import { isObject } from "../value/kind.ts";
import type { Value, ValueObject } from "../value/value.ts";
import { notAnObject } from "./messages.ts";
import type { Session } from "./session.ts";

const BYTE_ORDER_MARK_LENGTH = 3;
/** Unlike JSON, YAML data has a key or a dash near the start of some line. */
const YAML_LINE = /^(?:---|-\s|[^\s"#][^\n:]{0,200}:\s|"[^\n"]{0,200}": )/m;

export function isYamlName(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

export function isJsonName(path: string): boolean {
  return /\.json$/i.test(path);
}

/** A file's text, a byte-order mark included. */
export async function readText({ files, limits }: Session, path: string): Promise<string> {
  const maxBytes = limits.contextLength + BYTE_ORDER_MARK_LENGTH;
  const bytes = await files.bytes(path, maxBytes);
  return inFile(files.nameOf(path), () => {
    if (bytes.length > maxBytes) throw problemError("evaluate", limitExceeded("contextLength", limits, "this file"));
    return decodeUtf8(bytes);
  });
}

/**
 * Gives `use` a JSON or YAML file as data, its numbers exact and spelt as written, or nothing if the file was left out.
 * A fault that `use` finds at a path in the data is given its line in the file.
 */
export async function withData<Result>(
  session: Session,
  path: string | undefined,
  use: (value: Value | undefined) => Result,
): Promise<Result> {
  if (path === undefined) return use(undefined);
  const { files, limits } = session;
  const name = files.nameOf(path);
  const text = await readText(session, path);
  const value = holdsYaml(path, text)
    ? await readYaml(session, path, text)
    : inFile(name, () => readJson(text, limits));
  try {
    return await use(value);
  } catch (error) {
    if (!(error instanceof SlotwiseError && error.diagnostics.some(({ inData }) => inData))) throw error;
    const { placedInData } = await import("./yaml.ts");
    throw new SlotwiseError(error.phase, placedInData(error.diagnostics, text, name, limits));
  }
}

/** `what` completes "must hold an object". A file that was left out is an empty one. */
export function withObject<Result>(
  session: Session,
  path: string | undefined,
  what: string,
  use: (value: ValueObject) => Result,
): Promise<Result> {
  return withData(session, path, (value = {}) => {
    if (!isObject(value)) throw notAnObject(session.files.nameOf(path ?? "-"), what);
    return use(value);
  });
}

/** A JSON or YAML file as JSON text. JSON is passed on unread, for an engine to check. */
export async function readAsJson(session: Session, path: string): Promise<string> {
  const text = await readText(session, path);
  return holdsYaml(path, text) ? writeJson(await readYaml(session, path, text), session.limits) : text;
}

/** Runs `read`, and names the file in those of its diagnostics that `isAbout` it. */
export function inFile<Result>(file: string, read: () => Result, isAbout = (_error: SlotwiseError) => true): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SlotwiseError) || !isAbout(error)) throw error;
    throw new SlotwiseError(
      error.phase,
      error.diagnostics.map((diagnostic) => ({ ...diagnostic, file })),
    );
  }
}

/** Broken JSON is often sound YAML with another meaning, so what starts like JSON is never read as YAML. */
function holdsYaml(path: string, text: string): boolean {
  if (isYamlName(path) || isJsonName(path)) return isYamlName(path);
  const content = text.trimStart();
  return !/^[{[]/.test(content) && YAML_LINE.test(content);
}

async function readYaml({ files, limits }: Session, path: string, text: string): Promise<Value> {
  const { yamlData } = await import("./yaml.ts");
  return yamlData(text, files.nameOf(path), limits);
}
