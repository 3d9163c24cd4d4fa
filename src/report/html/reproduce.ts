import { type StoredRun, scenarioFile } from "../../runner/read-folder.js";

/** For a POSIX shell. */
function quoted(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function flag(name: string, values: unknown): string[] {
  return [values ?? []].flat().flatMap((value) => [`--${name}`, `${value}`]);
}

/** The command that gives the result again, and what it needs beside the scenarios. */
export function reproduction({ manifest, scenarioTexts }: StoredRun): { command: string; needs: string[] } {
  const { command, modules, options = {} } = manifest;
  // The manifest knows these two files by their hashes alone.
  const files = [
    { option: "judge", name: "judge.js" },
    { option: "estimates", name: "estimates.csv" },
  ].filter(({ option }) => options[option] !== undefined);
  const words = [
    ...scenarioTexts.map((_, k) => scenarioFile(k)),
    ...["studies", "limit"].flatMap((name) => (options[name] === 1 ? [] : flag(name, options[name]))),
    ...flag("detector", options.detectors),
    ...files.flatMap(({ option, name }) => flag(option, name)),
    ...flag(
      "module",
      modules.map(({ name }) => name),
    ),
  ];
  return {
    command: ["dissensus", command, ...words].map(quoted).join(" "),
    needs: [
      scenarioTexts.length > 1 ? "the scenarios above" : "the scenario above",
      ...modules.map(({ name }) => `the module ${name}`),
      ...files.map(({ option, name }) => `the run's ${option} as ${name}`),
    ],
  };
}
