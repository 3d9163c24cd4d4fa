// The main job in three calls: a sweep, a sample size and two half-lives.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const bin = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const STEPS = [
  ["How much does a larger jury help when its errors are alike?", "run", "jury-size"],
  ["How many questions does it take to tell a vote from one agent?", "power", "vote-or-single"],
  ["How long do a surface and an anchored gate last once members game them?", "half-life", "gamed-gates"],
];

for (const [question, ...args] of STEPS) {
  console.log(`\n${question}\n$ npx dissensus ${args.join(" ")}\n`);
  execFileSync(process.execPath, [bin, ...args], { stdio: "inherit" });
}
