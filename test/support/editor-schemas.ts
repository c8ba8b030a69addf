import { createRequire } from "node:module";

/** The JSON Schema that the build wrote for a dialect, found as a user of the package finds it. */
export const editorSchema = (dialect) => createRequire(import.meta.url)(`slotwise/schemas/${dialect}.json`);
