import { spawnSync } from "node:child_process";
import { createProgram } from "../../dist/cli/program.js";
import { SMALL } from "./sizes.js";

const { commands } = createProgram();

export const commandsWith = (option) =>
  commands.filter(({ options }) => options.some(({ long }) => long === option)).map((command) => command.name());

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

/** Runs the command at a small size, in this process since a new one would cost more, and throws where it would print an error. */
export async function runSmall(words) {
  // The export of an experiment takes the size of the study that it logs.
  const experiment = words[0] === "export" && /^(death|certify)\//.test(words[1]);
  const { set = {}, ...options } = SMALL[experiment ? "experiment" : words[0]] ?? {};
  const smaller = [
    ...Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]),
    ...Object.entries(set).flatMap(([path, value]) => ["--set", `${path}=${value}`]),
  ];
  try {
    await createProgram().parseAsync([...words, ...smaller], { from: "user" });
  } catch (error) {
    if (error.exitCode !== 0) throw error;
  } finally {
    // `check` and `certify` exit with their verdict, which so small a study need not reach.
    process.exitCode = undefined;
  }
}
