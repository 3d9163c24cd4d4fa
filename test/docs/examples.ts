/** Lines and blocks that are not run. The commands, options, scripts and imports that they name must still exist. */
const NOT_RUN = [
  [/^(PYTHON=\S+ )?npm |^npx (tsc|vitest) /, "installs, builds, tests or times the package itself"],
  [/QUEUE|redis:|--queue/, "needs a queue's server; the queue's own tests start one"],
  [/^# \.github\/workflows/, "is a workflow for the reader's CI"],
];

export const runs = (code) => !NOT_RUN.some(([pattern]) => pattern.test(code));

export const linesOf = (code) =>
  code
    .replaceAll("\\\n", "")
    .split("\n")
    .map((line) => line.replace(/(^|\s+)#.*/, "").replace(/^npx (?=dissensus )/, ""))
    .filter(Boolean);

/** The environment variables of each job that Slurm would start for a block. Without an array there is one job. */
export function jobsOf(code) {
  const length = Number(/^#SBATCH --array=1-(\d+)/m.exec(code)?.[1] ?? 1);
  return Array.from({ length }, (_, job) => ({ SLURM_ARRAY_TASK_ID: String(job + 1) }));
}
