/** The compiled core. Throws where the runtime has no WebAssembly or forbids compiling it. */
export function compileCore(): WebAssembly.Module;
