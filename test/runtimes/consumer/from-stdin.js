import { json } from "node:stream/consumers";
import { report } from "./report.js";

console.log(JSON.stringify(await report(await json(process.stdin))));
