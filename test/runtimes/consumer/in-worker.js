import { report } from "./report.js";

export default { fetch: async (request) => Response.json(await report(await request.json())) };
