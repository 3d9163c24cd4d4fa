// Replaces the two entry points that tsc wrote, the command and the worker, with bundles: opening and compiling
// hundreds of small modules would be most of a short run. The library's modules stay as they are.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { lateBuiltins, sharedInputError, staticImportsOnly } from "./plugins.js";

const FOLDER = "dist/bundle";
const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  minify: true,
  legalComments: "none",
  metafile: true,
  // These start threads from files of their own, are optional, or are seldom needed.
  external: ["piscina", "bullmq", "ioredis", "arquero"],
};

/** Writes the command as the function that launcher.js calls, and stores its bytecode after a typical use. */
async function bundleCommand(name, plugins, typicalUse) {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    entryPoints: ["src/cli/main.ts"],
    format: "cjs",
    write: false,
    // The launcher lies as deep as the modules that find the scenarios, the worker and package.json by their address.
    define: { "import.meta.url": "launcherUrl" },
    plugins: [sharedInputError("input-error"), lateBuiltins, ...plugins],
  });
  // A script compiled from bytecode cannot import, so the launcher does it.
  const body = outputFiles[0].text.replace(/^#!.*/, "").replace(/\bimport\(/g, "importModule(");
  // esbuild leaves some characters of patterns unescaped, and one of them doubles the text in memory.
  const ascii = body.replace(/[\u0080-\uffff]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
  writeFileSync(join(FOLDER, `${name}.js`), `(function (require, importModule, launcherUrl) {"use strict";${ascii}})`);
  execFileSync(process.execPath, ["scripts/bundle/warm.js", ...typicalUse]);
  return metafile;
}

async function bundleWorker() {
  const { metafile } = await build({
    ...COMMON,
    entryPoints: ["src/worker.ts"],
    outfile: "dist/worker.js",
    format: "esm",
    banner: {
      js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
    },
    plugins: [sharedInputError("./kernel/input-error.js"), lateBuiltins],
  });
  return metafile;
}

function licencesOf(metafiles) {
  const files = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  return [...folders].sort().flatMap((folder) => {
    const { name, version, license = "see below" } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map((file) => readFileSync(join(folder, file), "utf8"))];
  });
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER);
copyFileSync("scripts/bundle/launcher.js", "dist/cli/main.js");
chmodSync("dist/cli/main.js", 0o755);
const metafiles = [
  await bundleWorker(),
  await bundleCommand("help", [staticImportsOnly], ["--help"]),
  await bundleCommand("command", [], ["run", "deliberation", "--replicates", "2", "--set", "tasks.count=10"]),
];
writeFileSync(join(FOLDER, "LICENSES.txt"), licencesOf(metafiles).join("\n\n"));
