/** The milliseconds that importing, compiling and evaluating each take, in a process that has loaded nothing else. */
export async function coldStart({ source, engine, record }) {
  const started = performance.now();
  const { compile } = await import("slotwise");
  const imported = performance.now();
  const program = compile(source, { engine });
  const compiled = performance.now();
  program.evaluateJson(record);
  return [imported - started, compiled - imported, performance.now() - compiled];
}
