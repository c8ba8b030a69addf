import type { YamlField } from "../../field.ts";
import { idMalformed, idReserved } from "../messages/structure.ts";
import { NAME } from "../read/fields.ts";

const RESERVED_IDS = ["budget", "contract"];

export function checkId(field: YamlField): void {
  const { text = "" } = field;
  if (!NAME.test(text)) field.report(idMalformed(text));
  else if (RESERVED_IDS.includes(text)) field.report(idReserved(text));
}
