import { alternate, COMMAND, median, node, ratios } from "./programs.js";
import { comparison, figure } from "./table.js";

const PASSES = 21;
const TINY_RUN = ["run", "jury", "--replicates", "2", "--set", "tasks.count=10"];

const milliseconds =
  (...args) =>
  () => {
    const start = performance.now();
    node(...args);
    return performance.now() - start;
  };

export function start() {
  const [bare, help, tiny] = alternate(PASSES, [
    milliseconds("-e", "0"),
    milliseconds(COMMAND, "--help"),
    milliseconds(COMMAND, ...TINY_RUN),
  ]);
  const shown = (times) => `${figure(median(times))} ms`;
  const row = (what, times) =>
    comparison({
      what,
      ours: shown(times),
      against: "`node -e 0`",
      theirs: shown(bare),
      ratio: ratios(times, bare),
    });
  return [row("`--help`", help), row("a tiny run", tiny)];
}
