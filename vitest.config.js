import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests that simulate import the built package: Node runs it at full speed, and worker threads can load it.
  resolve: { alias: { dissensus: fileURLToPath(new URL("dist/index.js", import.meta.url)) } },
  test: {
    include: ["test/**/*.test.ts"],
    isolate: false,
    maxWorkers: "100%",
    testTimeout: 120_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
