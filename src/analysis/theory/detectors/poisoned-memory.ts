import { offsets, SIGNED } from "../../measures/measure.js";
import { detector, type Reading } from "./detector.js";
import { KNOWN } from "./filed.js";

const [FRESH, CITED] = [0, 2];
const [ORIGINS, REFUTED] = offsets();

export const poisonedMemory = detector("poisoned-memory", {
  failure: "the shared memory is worse than looking afresh",
  signs: [
    {
      name: "refuted",
      title: "excess error of memory",
      about: "how much more often the truth refutes a source cited from memory than a fresh one",
      margin: 0.05,
      range: SIGNED,
    },
  ],
  wants: `${KNOWN}, with both fresh readings and citations of a shared \`memory\``,
  watch({ readings, twins, rounds }) {
    const rows = readings - 2 * twins;
    if (rows === 0) return "it needs readings";
    if (rounds < 2) return "it needs two or more rounds";
    return {
      size: 4,
      add({ truth, claims: { origin, source, option, weight }, standing: { cited } }, sums): void {
        if (truth === undefined) return;
        for (let row = 0; row < rows; row++) {
          if (origin[row] !== row || source[row] < 0) continue;
          const at = cited[row] ? CITED : FRESH;
          sums[at + ORIGINS]++;
          sums[at + REFUTED] += +(weight[row] > 0 !== (option[row] === truth));
        }
      },
      read(sums): Reading[] {
        const refuted = (at: number): number => sums[at + REFUTED] / sums[at + ORIGINS];
        const cases = Math.min(sums[FRESH + ORIGINS], sums[CITED + ORIGINS]);
        return [{ value: refuted(CITED) - refuted(FRESH), cases }];
      },
    };
  },
});
