import { defineConfig } from "vitest/config";

const project = (name, include, exclude = [], globalSetup = []) => ({
  test: { name, include, exclude, globalSetup, testTimeout: 60_000 },
});

export default defineConfig({
  test: {
    projects: [
      project("unit", ["test/**/*.test.ts"], ["test/corpus/**", "test/runtimes/**", "test/stress/**"]),
      project("corpus", ["test/corpus/**/*.test.ts"]),
      project("runtimes", ["test/runtimes/**/*.test.ts"], [], ["test/runtimes/setup.ts"]),
      project("stress", ["test/stress/**/*.test.ts"]),
    ],
  },
});
