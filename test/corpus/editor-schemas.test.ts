import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { conform } from "../../src/index.ts";
import { editorSchema } from "../support/editor-schemas.ts";

const CORPUS = new URL("../../../shared/corpus/", import.meta.url);
const INVALID = "software-delivery.yaml";

const filesOf = (folder, dialect) =>
  readdirSync(new URL(folder, CORPUS), { recursive: true })
    .filter((name) => name.endsWith(".yaml") && name !== INVALID)
    .map((name) => [`${folder}/${name}`, dialect]);
const documentsIn = (name) =>
  parseAllDocuments(readFileSync(new URL(name, CORPUS), "utf8"), { merge: true }).map((document) => document.toJS());

test.each([...filesOf("genroc", "process"), ...filesOf("compozy", "loop")])("%s passes %s.json", (name, dialect) => {
  for (const document of documentsIn(name)) expect(() => conform(editorSchema(dialect), document)).not.toThrow();
});

test("the Loop that CompozyOS refuses does not", () => {
  expect(() => conform(editorSchema("loop"), documentsIn(`compozy/${INVALID}`)[0])).toThrow(/hash_fields/);
});
