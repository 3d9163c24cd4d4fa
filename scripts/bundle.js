// Replaces the two entry points that tsc wrote, the command and the worker, with one bundle that they share: opening
// hundreds of small modules would be most of a short run. The library's modules stay as they are.
// Then bundles the explorer's page and engine for browsers, so that an installed package needs no bundler.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

/** Users' modules throw the library's InputError, so the bundle must have no other. package.json maps this name to it. */
const sharedInputError = {
  name: "shared InputError",
  setup(bundler) {
    bundler.onResolve({ filter: /\/input-error\.js$/ }, () => ({ path: "#input-error", external: true }));
  },
};

rmSync("dist/bundle", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/cli/main.ts", "src/worker.ts"],
  outdir: "dist",
  // The chunks lie as deep as the modules that find the scenarios, the worker and package.json by their address.
  chunkNames: "bundle/[name]-[hash]",
  bundle: true,
  splitting: true,
  // These start threads from files of their own, are optional, or serve few commands.
  external: ["piscina", "bullmq", "ioredis", "arquero", "@observablehq/plot", "linkedom", "hyparquet-writer"],
  // Packages written as CommonJS call `require`, which an ES module lacks.
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
  minify: true,
  metafile: true,
  format: "esm",
  platform: "node",
  target: "node20",
  plugins: [sharedInputError],
});
chmodSync("dist/cli/main.js", 0o755);

writeFileSync("dist/bundle/LICENSES.txt", licencesOf(Object.keys(metafile.inputs)));

/** What a browser has in place of the few things that the engine and the figures take from Node. */
const IN_BROWSERS = {
  "node:util": "util.ts",
  "node:zlib": "zlib.ts",
  "./sums-file.js": "sums-file.ts",
  linkedom: "document.ts",
};

/** Leaves out whatever the explorer does not call, and with it all the code that reads and writes files. */
const forBrowsers = {
  name: "for browsers",
  setup(bundler) {
    // Zod's messages in other languages would be a quarter of the engine.
    bundler.onResolve({ filter: /\/locales\/index\.js$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path, "../en.js"),
    }));
    bundler.onResolve({ filter: /^(node:|linkedom$|\.)/ }, ({ path, resolveDir }) => {
      if (!resolveDir.startsWith(resolve("src"))) return undefined;
      if (path in IN_BROWSERS) return { path: resolve("src/explorer/browser", IN_BROWSERS[path]) };
      if (path.startsWith("node:")) return { path, external: true, sideEffects: false };
      const file = resolve(resolveDir, path.replace(/\.js$/, ".ts"));
      return { path: file, sideEffects: file.startsWith(resolve("src/explorer")) };
    });
  },
};

const explorer = await build({
  entryPoints: [
    { in: "src/explorer/page/main.ts", out: "page" },
    { in: "src/explorer/page/style.css", out: "page" },
    { in: "src/explorer/engine/main.ts", out: "engine" },
  ],
  outdir: "dist/explorer",
  bundle: true,
  minify: true,
  metafile: true,
  legalComments: "none",
  target: "es2023",
  // Only modules that are left out ask for their own address.
  logOverride: { "empty-import-meta": "silent" },
  plugins: [forBrowsers],
});
const outputs = Object.values(explorer.metafile.outputs);
const missing = outputs.flatMap(({ imports }) => imports.map(({ path }) => path));
if (missing.length > 0)
  throw new Error(`The explorer calls code that needs ${missing.join(", ")}, which browsers lack`);
const used = outputs.flatMap(({ inputs }) => Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0));
writeFileSync("dist/explorer/LICENSES.txt", `dissensus\n\n${readFileSync("LICENSE", "utf8")}\n${licencesOf(used)}`);

function licencesOf(files) {
  const packages = files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const licences = [...new Set(packages)].sort().flatMap((folder) => {
    const { name, version, license = "see below" } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map((file) => readFileSync(join(folder, file), "utf8"))];
  });
  return licences.join("\n\n");
}
