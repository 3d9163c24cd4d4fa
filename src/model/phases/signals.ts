import { Purpose, TaskDraw } from "../purpose.js";
import type { Task } from "../task.js";

/** An agent at chance weighs its signal this little, so that the signal still breaks its ties. */
const FAINT = 1e-9;

/** ℓ is this times the signal. */
export function signalWeight(mean: number): number {
  return mean === 0 ? FAINT : Math.abs(mean);
}

/** Draws the truth, domain and difficulty, and each agent's private log-likelihood ℓ. */
export function drawTask(task: Task): void {
  const { plan, record, item } = task;
  record.truth = item.below(plan.options, Purpose.task, 0, TaskDraw.truth);
  if (plan.meansVary) drawConditions(task);
  plan.noise.draw(item);
  task.response.fillNormals(Purpose.ownNoise, 0, task.likelihoods);
  shapeSignals(task);
}

/** Sets each agent's signal mean for the record's domain and difficulty. */
function setMeans({ state, record, means }: Task): void {
  const ease = Math.exp(-record.difficulty);
  const row = record.domain * means.length;
  for (let agent = 0; agent < means.length; agent++) means[agent] = state.strength[row + agent] * ease;
}

function drawConditions(task: Task): void {
  const { plan, record, item } = task;
  const place = item.uniform(Purpose.task, 0, TaskDraw.domain);
  record.domain = 0;
  while (place > plan.domainShares[record.domain]) record.domain++;
  if (plan.difficultySd > 0) record.difficulty = plan.difficultySd * item.normal(Purpose.task, 0, TaskDraw.difficulty);
  setMeans(task);
}

/** Turns the independent normals in `likelihoods` into ℓ. */
function shapeSignals({ plan, record, means, likelihoods }: Task): void {
  const { shared, rowOf, ownScale } = plan.noise;
  const options = plan.options | 0;
  const { truth } = record;
  for (let row = 0, agent = 0; agent < means.length; agent++, row = (row + options) | 0) {
    const mean = means[agent];
    const weight = signalWeight(mean);
    for (let at = row, from = rowOf[agent], end = (row + options) | 0; at < end; at++, from = (from + 1) | 0) {
      likelihoods[at] = weight * (shared[from] + ownScale * likelihoods[at]);
    }
    likelihoods[(row + truth) | 0] += weight * mean;
  }
}

/** Gives one agent's signal another mean, and keeps its noise. */
export function setSignalMean({ plan, record, means, likelihoods }: Task, agent: number, mean: number): void {
  const [before, after] = [signalWeight(means[agent]), signalWeight(mean)];
  const row = agent * plan.options;
  for (let at = row; at < row + plan.options; at++) likelihoods[at] *= after / before;
  likelihoods[row + record.truth] += after * (mean - means[agent]);
  means[agent] = mean;
}
