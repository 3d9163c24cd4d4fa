import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { ROOT } from "../support.ts";
import { SMALL } from "./sizes.js";

// The entry point runs as it loads, and a process for each example would cost more than the examples. So the commands
// that it registers are put together here.
const main = readFileSync(join(ROOT, "src/cli/main.ts"), "utf8");
const registrations = await Promise.all(
  [...main.matchAll(/import \{ (add.*) \} from "\.\/(.+)"/g)].map(async ([, names, file]) => {
    const module = await import(join(ROOT, "dist/cli", file));
    return names.split(", ").map((name) => module[name]);
  }),
);

function program() {
  const made = new Command("dissensus").exitOverride();
  for (const register of registrations.flat()) register(made);
  return made;
}

const { commands } = program();

/** The words of `dissensus COMMAND …` that name no command, or no option of it. */
export function unknownWords(line) {
  const [, name] = line.split(/\s+/);
  if (["--help", "--version", "help", "COMMAND"].includes(name)) return [];
  const command = commands.find((candidate) => candidate.name() === name);
  if (!command) return [name];
  const known = ["--help", ...command.options.map(({ long }) => long)];
  return (line.match(/(?<=\s)--[\w-]+/g) ?? []).filter((option) => !known.includes(option));
}

/** The arguments as a shell hands them over, with quotes, variables and patterns worked out. */
export function argumentsOf(line, variables = {}) {
  const { output } = spawnSync("sh", ["-c", `dissensus() { printf '%s\\0' "$@" >&3; }; ${line}`], {
    env: { ...process.env, ...variables },
    stdio: ["ignore", "ignore", "inherit", "pipe"],
    encoding: "utf8",
  });
  return output[3].split("\0").slice(0, -1);
}

/** Runs the command at a small size, and throws where it would print an error. */
export async function runSmall(words) {
  const { set = {}, ...options } = SMALL[words[0]] ?? {};
  const smaller = [
    ...Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]),
    ...Object.entries(set).flatMap(([path, value]) => ["--set", `${path}=${value}`]),
  ];
  try {
    await program().parseAsync([...words, ...smaller], { from: "user" });
  } catch (error) {
    if (error.exitCode !== 0) throw error;
  } finally {
    // `check` and `certify` exit with their verdict, which so small a study need not reach.
    process.exitCode = undefined;
  }
}
