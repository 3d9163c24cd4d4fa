// Runs the built command with this script's arguments, and stores the bytecode of all that it compiled on the way.
import { writeFileSync } from "node:fs";
import { bytecode, script } from "../../dist/cli/main.js";

process.on("exit", () => writeFileSync(bytecode, script.createCachedData()));
