import { report } from "./report.js";

const cases = await (await fetch("cases.json")).json();
document.querySelector("output").textContent = JSON.stringify(await report(cases));
