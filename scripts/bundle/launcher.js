#!/usr/bin/env node
// Stands at dist/cli/main.js after `npm run build`, and starts a bundle of the command from its stored bytecode.
import { createRequire } from "node:module";
import * as faults from "../kernel/input-error.js";

const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require("node:fs");
const { Script } = require("node:vm");

// Either bundle can do any job. The small one fetches the library's modules if it needs them after all.
const asksForHelp = process.argv.slice(2).some((word) => /^(-h|--help|help|-V|--version)$/.test(word));
const name = asksForHelp ? "help" : "command";
const source = new URL(`../bundle/${name}.js`, import.meta.url);

/** Bytecode suits only the Node that made it. Any other compiles the source. */
export const bytecode = new URL(`../bundle/${name}-${process.version}-${process.arch}.bin`, import.meta.url);
export const script = new Script(readFileSync(source, "utf8"), {
  filename: source.href,
  cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
});

// Users' modules throw the library's InputError, so the bundles must have no other.
const requireShared = (id) => (id === "input-error" ? faults : require(id));
script.runInThisContext()(requireShared, (id) => import(id), import.meta.url);
