import { defineConfig } from "vitest/config";

// Files share their worker's modules: importing the library afresh for each would take a third of the run.
const project = (name, include, exclude = [], globalSetup = []) => ({
  test: {
    name,
    include,
    exclude,
    globalSetup,
    testTimeout: 60_000,
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Keeps transformed sources between runs, which otherwise take longer than a single test file does.
    experimental: { fsModuleCache: true },
  },
});

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      project("unit", ["test/**/*.test.ts"], ["test/corpus/**", "test/runtimes/**", "test/stress/**"]),
      project("corpus", ["test/corpus/**/*.test.ts"]),
      project("runtimes", ["test/runtimes/**/*.test.ts"], [], ["test/runtimes/setup.ts"]),
      project("stress", ["test/stress/**/*.test.ts"]),
    ],
  },
});
