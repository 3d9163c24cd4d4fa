// Prints a made-up pilot log: five models on 600 four-option questions, with a latent correlation of 0.6.
import seedrandom from "seedrandom";

const OPTIONS = ["A", "B", "C", "D"];
const STRENGTHS = { large: 1.3, medium: 1.1, tuned: 1, small: 0.8, tiny: 0.7 };
const [ITEMS, CORRELATION, DIFFICULTY_SD] = [600, 0.6, 0.5];

const uniform = seedrandom.alea("pilot");
const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());

const rows = ["item,agent,answer,truth"];
for (let item = 1; item <= ITEMS; item++) {
  const truth = Math.floor(uniform() * OPTIONS.length);
  const ease = Math.exp(-DIFFICULTY_SD * normal());
  const traps = OPTIONS.map(() => Math.sqrt(CORRELATION) * normal());
  for (const [agent, strength] of Object.entries(STRENGTHS)) {
    const seen = traps.map((trap, k) => trap + Math.sqrt(1 - CORRELATION) * normal() + (k === truth) * strength * ease);
    rows.push(`q${item},${agent},${OPTIONS[seen.indexOf(Math.max(...seen))]},${OPTIONS[truth]}`);
  }
}
console.log(rows.join("\n"));
