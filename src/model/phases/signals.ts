import { Purpose, TaskDraw } from "../purpose.js";
import type { Task } from "../task.js";

/** An agent at chance weighs its signal this little, so that the signal still breaks its ties. */
const FAINT = 1e-9;

/** Draws the truth, domain and difficulty, and each agent's signal s and private log-likelihood ℓ. */
export function drawTask({ plan, record, item, response, signals, likelihoods }: Task): void {
  const { options, domainShares, difficultySd } = plan;
  const { count, strength } = plan.agents;
  const truth = item.below(options, Purpose.task, 0, TaskDraw.truth);
  let domain = 0;
  if (domainShares.length > 1) {
    const place = item.uniform(Purpose.task, 0, TaskDraw.domain);
    while (place > domainShares[domain]) domain++;
  }
  const difficulty = difficultySd > 0 ? difficultySd * item.normal(Purpose.task, 0, TaskDraw.difficulty) : 0;
  const ease = difficultySd > 0 ? Math.exp(-difficulty) : 1;
  record.truth = truth;
  record.domain = domain;
  record.difficulty = difficulty;

  plan.noise.draw(item, response, signals);
  for (let at = 0, agent = 0; agent < count; agent++) {
    const mean = strength[domain * count + agent] * ease;
    const weight = mean === 0 ? FAINT : Math.abs(mean);
    signals[at + truth] += mean;
    for (let option = 0; option < options; option++, at++) likelihoods[at] = weight * signals[at];
  }
}
